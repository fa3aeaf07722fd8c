# The grammar of questions. A word that is not listed here is a content word and must be accounted for.
# `$name` is a list of `livingkb_english`.

asking: {what: what, which: what, who: who, whom: who, where: where, when: when, why: why, how: how,
         howmany: amount, howmuch: amount}
forms_of_be: $forms_of_be -am
forms_of_do: $forms_of_do
forms_of_have: $forms_of_have
past_auxiliaries: $past_auxiliaries
articles: $articles
relatives: $relative_pronouns -whose where when
# These add nothing to what is asked.
fillers: $third_person_subjects $third_person_possessives this that exactly precisely actually specifically please
prepositions: $simple_prepositions as into under about
# A question may leave these out ("What does X depend?") and still mean the same.
weak_prepositions: in on to of

# Each makes a question harder than the one without it. They bind the LLM, and are never taken for a typo, a
# synonym or a place. A property's own wording may use them (`first_name`).
qualifiers: >-
  $negations -nothing nowhere non cant dont doesnt didnt isnt wasnt arent werent hasnt havent hadnt wont
  except besides apart aside excluding other others else instead rather only also
  $conjunctions if unless whether because while although than versus vs both either whose
  first second third fourth fifth last next latest earliest final initial initially original originally
  former $past_adverbs previous prior ex past earlier later early late old new future once
  before after during since until till between ago now currently current today yesterday tomorrow recent
  recently still yet already then anymore
  most least more less fewer best worst oldest youngest eldest largest biggest smallest longest shortest
  main primary secondary top favourite favorite average total half twice
  going getting $modals almost nearly allegedly supposedly reportedly rumoured
  rumored falsely wrongly $probability_adverbs -perhaps want wanted wish hope hoped plan planned fake fictional
  near outside around beyond against
  $one_to_ten -one $months

# Events of a life that an LLM is tempted to take for one another.
near_misses: born die bury kill raise live marry divorce study teach work retire visit move cause

# Courtesies around a question. One that asks (`Tell me …`) stands for "what is" if no question word follows.
opening: "(?:(?:hey|hi|hello|ok|okay|so|please|quick question) )*\
  (?:(?:can|could|would|will) (?:you|someone|anyone) (?:please )?)?\
  (?P<request>(?:tell|give|show|remind) (?:me|us) |(?:do you|does anyone) (?:happen to )?know |any idea \
  |i (?:want|need|would like|wish) to know |id like to know |i wonder |i was wondering \
  |(?:name|list|identify|find|look up) (?!of |an? [{]))?"
closing: " (?:please|thanks|thank you)$"

# Applied in order to a question's words, and to every wording alike.
rewrites:
  - ['\b(what|who|where|when)(?: ''s|s)\b', '\1 is']
  - ['\bwhereabouts\b|\bwhere (?:in the world|on earth|on the map)\b', where]
  - ['^(is|was|did) (\{name\} (?:\w+ in|come from|from)) ([\w ]+ or [\w ]+)$', 'where in \3 \1 \2']
  - ['^(?!.*\b(?:wh|how))(\{name\} .* (?:in|from)) this (\w+)$', '\1 what \2']
  - ['\bhow (many|much)\b', 'how\1']
  - ['^what is the (?:number|amount) of\b', howmany is the]
  - ['\b(is|are|was|were) (?:the |a )?names? of (?=the |a |an |one |\{name\} ''s \w)', '\1 ']
  - ['(''s \w+) ''s names?$', '\1']
  - ['\b(?:one|some|all) of (?=the |\{name\} ''s)|(?<=who )all |(?<=are )all ', '']
  - ['\b(?:someone|somebody|anyone|everyone)\b', a person]
  - ['\b(?:his or her|he or she)\b', their]
  - ['\b(?:city|town|village) (?:and|or) (?:state|country|town|province|county)\b', city]
  # After the name, "do" is the verb itself.
  - ['\{name\} (?:do|does|did|done)\b', '{name} to_do']
  - ['\b(?:does|do) \{name\} get (?=\w+ed\b)', 'is {name} ']
  - ['\bhow frequently\b', how often]
  - ['\b(did|does) \{name\} found\b', '\1 {name} founded']
  - ['\b(?:kind|sort)(s?) of\b', 'type\1 of']
  - ['^(what|which) types? of (?!thing\b|place\b|event\b|music\b|government\b)', '\1 ']
  - ['\bapart of\b', a part of]
  - ['\bbirth(place|date)\b', 'birth \1']
  - ['\bdeath(place|date)\b', 'death \1']
  - ['\bhome town\b', hometown]
  - ['\bhead ?quarters?\b|\bhq\b|\b(?:head|main) office\b', headquarters]
  - ['\bpass(?:ed|es|ing)? away\b|\bkick(?:ed)? the bucket\b|\bbite? the dust\b|\blos[et] (?:his|her|their) life\b', die]
  - ['\b(?:take|took|draw|drew|breathed?) (?:his|her|their) (?:last|final)(?: breath)?\b', die]
  - ['\b(?:meet|met) (?:his|her|their) (?:end|death|demise|maker)\b|\bshuffled? off (?:the|this) mortal coil\b', die]
  - ['\b(?:come|came) into (?:the|this) world\b', born]
  - ['\blaid to rest\b', buried]
  - ['\b(?:grow|grew|grown) up\b|\bbrought up\b', raised]
  - ['\b(?:take|takes|taken) place\b', happen]
  - ['\btook place\b', happened]
  - ['\b(?:take|takes|taken) part\b', participate]
  - ['\btook part\b', participated]
  - ['\b(?:set|started) up\b', established]
  - ['\b(?:is|are) (?:in charge of|responsible for|accountable for)\b|\blooks? after\b|\btakes? care of\b', oversees]
  - ['\b(is|are) \{name\} (?:in charge of|responsible for|accountable for)\b', 'does {name} oversee']
  - ['\b(?:go|goes|went) live\b', launch]
  - ['\b(?:come|comes|came) out\b', appear]
  - ['\bdependenc(?:y|ies) of \{name\}|\{name\} ''s dependenc(?:y|ies)$', '{name} depends on']
  - ['\bdependencies does \{name\} have$', 'does {name} depend on']
  - ['\be ?mail(?: address)?\b', email]
  - ['^whose (\w+) (is|was) \{name\}$', 'who \2 {name} the \1 of']
  - ['\b(?:tele)?phone number\b', phone]
  - ['\bweb (site|page)\b', 'web\1']
  - ['\b(?:zip|postal|post) code\b', postcode]
  - ['\btime zone\b', timezone]
  - ['\bupon\b', 'on']
  - ['\b(?:within|inside)\b', in]

# Applied after those, where a question is compared with a template's patterns.
template_rewrites:
  - ['^(?:what is )?(?:explain|describe|say)(?: to (?:me|us))? (?=(?:wh(?:at|ich|o|om|ere|en|y)|how\w*)\b)', '']
  - ['^(?:what is )?(?:if|whether) (\{name\}) (is|are|was|were|has|have|can)\b', '\2 \1']
  - ['^how (?:would|do|can) (?:you|i|we) (?=explain |describe )', '']
  - ['^(?:explain|describe) (.+) (?:to|for) (?:a )?(?:kids?|child|children)$', 'explain \1 to a child']
  - ['^(?:summari[sz]e|what is an? (?:overview|summary) of|what can you tell (?:me|us) about) ', 'what is about ']
  - ['^what do (?:you|we) know about\b', what is known about]
  - ['^(?:what|which) (?:people|persons|individuals) (?=are |were |\w+ed\b)', 'who ']
  - ['^(?:about|roughly|approximately) (?=howm)', '']
  - ['^what makes (.+) (special|notable|important|significant|famous|unique|popular|useful)$', 'why is \1 \2']
  - ['^what (is|was) (?:so )?(special|notable|important|significant|famous|unique|popular|useful) about (.+)$',
     'why \1 \3 \2']
  - ['^(why .+) so (\w+)$', '\1 \2']
  - ['^where (is|are) ((?:the )?\{name\}) (?:located|situated|on (?:the|a) map)$', 'where \1 \2']
  - ['^where (?:can|do) (?:i|we|you|one) find (?=(?:the )?\{name\}$)', 'where is ']
  - ['^what (happened|occurred) (?:in|at)\b', 'what \1 during']
  - ['^why (?:may|could)\b', why might]
  - ['^(is|are) ((?:the )?\{name\}) still\b', '\1 \2']
  - ['^(is|are) \{name\} living$', '\1 {name} alive']
  - ['\b(?:right now|currently|nowadays|these days|at the moment|at present)$', now]
  - ['\b(?:main|principal) (?=\w+s\b)', 'key ']
  - ['\b(key \w+s) in (?=(?:the )?\{name\}$)', '\1 of ']
# These ask to hear about something, and not for its name, which for a figure or a text comes to the same.
descriptions:
  - ['^(?:what|how) (is|are|was|were) (.+) like( (?:in|at|for|of) (?:the )?\{name\})?$', 'what \1 \2\3']
  - ['^what (.+) (is|are|was|were) like$', 'what \2 \1']
  - ['^(?:what is(?: known)?|what|how) about ', 'what is ']
  - ['^(?:describe|explain|outline)(?: to (?:me|us))? ', 'what is ']

keyboard: [qwertyuiop, asdfghjkl, zxcvbnm]
# Typos of these are mended, though no other list has them.
spelled: news series status
# Real words that are often a slip for another.
slips: {form: from, were: where, wear: where, witch: which, dose: does, bourn: born, borne: born, dye: die}

# Nouns that name a kind of answer or of entity. Those under `any` restrict nothing; the others name only some
# members of the type, so they cannot pick subjects ("Which cities are in X?").
sorts:
  Thing: {any: thing entity item}
  Person: {any: person individual human, some: man woman}
  Place:
    any: place location
    some: >-
      city town village municipality state province county region area district locality commune borough suburb
      prefecture metropolis
  Organization: {any: organization organisation company firm business, some: institution group corporation}
  Event: {any: event}
  Concept: {any: concept}
  Work: {any: work, some: book novel paper article story poem}
  date: {any: date year month day}

# How a noun for the entity's own type may stand beside its name.
appositions: ["the {noun} {name}", "the {name} {noun}", "the {noun} of {name}", "the {noun} called {name}",
              "the {noun} named {name}", "a {noun} named {name}", "an {noun} named {name}"]

# A place may narrow the kind of answer: "Where in Ohio …", "Which northern Italian city …". Countries come from
# the shared name lists; the model judges other words by whether they are nearer to `places` or to `not_places`.
# What holds places, so that a stored place may lie in one and not be one.
territories: state province county region district prefecture
# "What is X called?" and "What is X like?" are about no property named `calls` or `likes`.
idioms: called named like
continents: >-
  europe european asia asian africa african america american americas oceania scandinavia scandinavian nordic
  caribbean balkan balkans baltic pacific latin
geography: >-
  north south east west northern southern eastern western central northeast northwest southeast southwest
  greater upper lower middle coast coastal island united states kingdom us usa uk
  capital major great big large small little historic port
places: >-
  texas california ohio virginia ontario queensland bavaria tuscany normandy andalusia siberia punjab yorkshire
  sichuan oaxaca scandinavia caribbean balkans midwest london chicago tokyo moscow cairo sydney mumbai bogota
  scottish welsh sicilian californian england seattle houston miami manchester munich milan
not_places: >-
  film movie book story novel series legend bible dream theory life childhood youth war battle winter summer night
  morning history century time school college hospital prison house building church exile secret fact general
  famous beautiful poor rich wrong false different same imaginary ancient rival enemy neighbouring
  twin sister mother father friend john mary smith peter poet king holiday wedding burial home second relation
  native tropical football music company army accident order code
