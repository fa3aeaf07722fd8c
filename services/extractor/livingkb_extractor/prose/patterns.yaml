# A verb, what links it to its object, and the property that a date or a name there gives.
# "via" is a preposition, or "object" for none. "inverse" makes the verb's object the claim's subject.
verbs:
  - {lemmas: [bear], passive: true, via: [in, "on", object], date: date_of_birth}
  - {lemmas: [bear], passive: true, via: [in], name: place_of_birth}
  - {lemmas: [die], via: [in, "on", object], date: date_of_death}
  - {lemmas: [die], via: [in], name: place_of_death}
  - {lemmas: [found, establish], passive: true, via: [in, "on"], date: founded}
  - {lemmas: [found, establish], passive: true, via: [by], name: founded_by}
  - {lemmas: [found], via: [object], name: founded_by, inverse: true}
  - {lemmas: [headquarter], passive: true, via: [in], name: headquarters, present: true}
  - {lemmas: [locate, situate], passive: true, via: [in], name: located_in, present: true}
  - {lemmas: [live, reside], via: [in], name: residence}
  - {lemmas: [work], via: [at, for], name: employer}
  - {lemmas: [study, graduate], via: [at, from], name: education}
  - {lemmas: [educate], passive: true, via: [at], name: education}
  - {lemmas: [marry], via: [object], name: spouse}
  - {lemmas: [marry], passive: true, via: [to], name: spouse}
  - {lemmas: [write], passive: true, via: [by], name: author}
  - {lemmas: [publish], passive: true, via: [in, "on"], date: publication_date}
  - {lemmas: [cause], via: [object], noun: causes}
  - {lemmas: [cause], passive: true, via: [by], noun: causes, inverse: true}

# "X is a NOUN of Y"
roles:
  member: {name: member_of}
  part: {name: part_of, present: true}
  subsidiary: {name: parent_organization, present: true}
  capital: {name: capital, inverse: true, present: true}
  founder: {name: founded_by, inverse: true}

# A sentence with one of these reports, supposes or wishes rather than asserts.
doubts: [according, allegedly, apparently, assuming, could, either, falsely, if, maybe, myth, neither, nor,
         perhaps, possibly, presumably, probably, purportedly, reportedly, rumor, rumored, rumour, rumoured,
         suppose, supposedly, unless, whether, wrongly]
# These weaken a claim, and are kept as its qualifier. Any other modal verb gives no claim.
hedges: [may, might, can, sometimes, often, rarely, seldom, usually, once, formerly, previously, originally,
         briefly, partly, largely, almost, nearly]
# "X is a NOUN" says nothing of what X is when the noun or its adjective is one of these.
vague_nouns: [one, example, lot, number, result, way, thing, piece, form, matter, sign]
disowning_adjectives: [former, alleged, fake, "false", fictional, future, planned, possible, potential, proposed,
                       prospective, purported, supposed, suspected, aspiring, retired]
kind_nouns: [kind, type, sort, species]
calling_endings: [ist, er, or, ian, ess, ant, ent, man, ect, et]
