# How English says the default properties. See `syntax/frames.py` for the roles.
#   verbs, nouns  the lemmas that the phrasing hangs on
#                 NAME stands for any name, and EFFECT for any of the vocabulary's `effects`
#   subject       the roles that the claim's subject may fill
#   value         the roles that its value may fill
#   wide          the value may also hang on a noun below the word
#   telling       the phrasing itself shows the ends' types, so the name finder's guess may be overruled
#   present       the property speaks of now, so the past tense does not give it
#   intransitive  the verb must have no object
#   passive       the verb must be passive, with "by"
#   bare          the noun must have no adjective: a "financial capital" is none
#   implies       the words say more than the property, so their denial is not its denial: "not the CEO of X"
#   loose         the words have other uses in a handbook or a contract, and are not read there
#   among         the value's name must hold one of these words
#   beside        the frame must also hold one of these words
date_of_birth:
  - {verbs: bear, subject: object, value: in on when around circa, wide: true, telling: true}
  - {nouns: date, beside: birth, subject: of, value: self, telling: true}
  - {nouns: birth birthday birthdate, subject: of, value: in on self, telling: true}
place_of_birth:
  - {verbs: bear, subject: object, value: in at on, wide: true, telling: true}
  - {nouns: birthplace, subject: of, value: self, telling: true}
  - {nouns: native, subject: self, value: of named}
date_of_death:
  - {verbs: die perish, subject: subject, value: in on when around, wide: true, telling: true}
  - {verbs: pass, beside: away, subject: subject, value: in on when, wide: true, telling: true}
  - {verbs: kill murder assassinate execute hang behead, subject: object, value: in on when}
  - {verbs: commit, beside: suicide, subject: subject, value: in on, wide: true}
  - {nouns: death assassination murder execution suicide, subject: of, value: in on, wide: true}
place_of_death:
  - {verbs: die perish drown, subject: subject, value: in at on, wide: true, telling: true}
  - {verbs: pass, beside: away, subject: subject, value: in at, wide: true, telling: true}
  - {verbs: kill murder assassinate execute hang behead, subject: object, value: in at, wide: true}
  - {verbs: commit, beside: suicide, subject: subject, value: in at, wide: true}
  - {nouns: death, subject: of, value: in at, wide: true}
nationalities:
  - {nouns: citizen national, subject: self, value: of named, telling: true}
  - {nouns: citizenship nationality, subject: holder of, value: named of self}
education:
  - {verbs: study, subject: subject, value: at, wide: true, telling: true}
  - {verbs: graduate matriculate, subject: subject object, value: from at, wide: true, telling: true}
  - {verbs: educate train school, subject: object, value: at, wide: true, telling: true}
  - {verbs: enroll enrol train read major, subject: subject, value: at in, among: schools, wide: true, telling: true}
  - {verbs: attend enter, subject: subject, value: object, among: schools}
  - {verbs: go transfer, subject: subject, value: to, among: schools}
  - {verbs: admit accept, subject: object, value: to at into, among: schools}
  - {nouns: graduate alumnus alumna student undergraduate, subject: self, value: of at from named}
  - nouns: habilitation degree doctorate phd ph.d. diploma education bachelor master mba study ba ma b.a. m.a. b.s. m.s. bsc msc
    subject: holder of
    value: from at
    wide: true
employer:
  - {verbs: work, subject: subject, value: at for, wide: true, telling: true}
  - {verbs: teach lecture coach, subject: subject, value: at, wide: true, implies: true}
  - {nouns: faculty staff, subject: holder, value: of at}
  - {verbs: employ hire, subject: object, value: subject at, telling: true}
  - {nouns: employer, subject: of, value: self, telling: true}
  - {nouns: employee, subject: self, value: of at, telling: true}
  - nouns: >
      professor lecturer researcher scientist engineer editor journalist reporter correspondent analyst
      curator teacher instructor manager executive director ceo dean
    subject: self
    value: at for
    wide: true
    implies: true
  - {nouns: professorship, subject: holder, value: at, implies: true}
  - {nouns: ceo columnist, subject: self, value: of named, implies: true}
  - {nouns: correspondent, subject: self, value: of, implies: true}
  - {nouns: position job post, subject: holder, value: at with}
member_of:
  - {nouns: member fellow, subject: self, value: of, telling: true}
  - {nouns: member, subject: self, value: named}
  - {nouns: NAME, subject: self, value: of from, among: bands}
  - {verbs: form found, subject: subject, value: object, among: bands}
  - {verbs: belong, subject: subject, value: to, among: societies}
  - {verbs: sit serve, subject: subject, value: "on", among: societies}
  - {verbs: join rejoin leave quit front, subject: subject, value: object, among: societies}
  - {verbs: elect admit, subject: object, value: to, among: societies}
  - nouns: songwriter guitarist bassist drummer vocalist singer frontman keyboardist
    subject: self
    value: of for with named
    telling: true
  - {nouns: guitarist bassist drummer vocalist singer frontman keyboardist, subject: self, value: in}
spouse:
  - {verbs: marry wed remarry divorce, subject: subject, value: object, telling: true}
  - {verbs: marry wed, subject: first, value: second, telling: true}
  - {verbs: marry married wed, subject: object subject, value: to, telling: true}
  - {nouns: wife husband spouse widow widower consort, subject: of, value: self, telling: true}
  - {nouns: marriage, subject: of holder, value: to with}
children:
  - {nouns: son daughter child, subject: of, value: self}
  - {nouns: father mother, subject: self, value: of}
  - {verbs: bear, subject: to, value: object}
residence:
  - {verbs: live reside settle, subject: subject, value: in, telling: true}
  - {nouns: resident, subject: self, value: of}
awards:
  - {verbs: win receive earn, subject: subject, value: object, among: prizes}
  - {verbs: award, subject: object to, value: kept object, among: prizes}
  - {nouns: winner recipient, subject: self, value: of, among: prizes}
located_in:
  - {verbs: locate situate, subject: object, value: in, present: true, telling: true}
  - {verbs: lie be, subject: subject, value: in, present: true, intransitive: true, loose: true}
  - nouns: >
      city town village hamlet borough municipality commune township suburb county district province country
      river lake mountain island
    subject: self
    value: in
    present: true
    telling: true
capital:
  - {nouns: capital, subject: of, value: self, present: true, telling: true, bare: true}
  - {nouns: city, beside: capital, subject: of, value: self, present: true, telling: true}
population_estimate:
  - {nouns: population, subject: of holder, value: self of, present: true, telling: true}
founded:
  - {verbs: found establish incorporate, subject: object, value: in on when, wide: true, telling: true}
  - {verbs: form charter, subject: object, value: in on, wide: true, telling: true}
  - {verbs: create, subject: object, value: in on, wide: true, loose: true}
  - {verbs: form launch open start, subject: subject, value: in on when, wide: true, intransitive: true, loose: true}
  - {verbs: begin commence start, beside: operation broadcast trade publication, subject: subject, value: in on when, wide: true}
  - {verbs: set, beside: up, subject: object, value: in on, wide: true}
  - {verbs: open inaugurate, subject: object, value: in on, telling: true}
  - {verbs: start launch open inaugurate organize organise constitute, subject: object, value: in on when, wide: true, loose: true}
  - {nouns: founding foundation establishment formation inception creation, subject: of, value: in on, telling: true}
founded_by:
  - {verbs: found, subject: object, value: subject, telling: true}
  - {verbs: establish, subject: object, value: subject}
  - {verbs: form start, subject: object, value: subject, passive: true, loose: true}
  - {verbs: set, beside: up, subject: object, value: subject}
  - {nouns: founder, subject: of named, value: self, telling: true}
headquarters:
  - {verbs: headquarter, subject: object, value: in at, present: true, telling: true}
  - {verbs: base, subject: object, value: in, present: true}
  - {nouns: headquarters headquarter hq, subject: of holder, value: in at self, present: true, telling: true}
  - {nouns: office, beside: head, subject: of holder, value: in at, present: true, telling: true}
parent_organization:
  - {nouns: subsidiary division, subject: self, value: of, present: true, telling: true}
  - {nouns: company, beside: parent, subject: of, value: self, present: true, telling: true}
ceo:
  - {nouns: ceo, subject: of named at, value: self, present: true, telling: true, bare: true}
  - {nouns: executive, beside: chief, subject: of named at, value: self, present: true, telling: true, bare: true}
  - {nouns: officer, beside: executive, subject: of named at, value: self, present: true, telling: true}
key_people:
  - {nouns: ceo chairman chairwoman, subject: of named, value: self, present: true, implies: true}
products:
  - {verbs: manufacture, subject: subject, value: object, present: true}
  - {verbs: make produce, subject: subject, value: object, present: true, loose: true}
author:
  - {verbs: write author, subject: object, value: subject, telling: true}
  - {nouns: author, subject: of, value: self, telling: true}
  - {nouns: novel book play poem essay memoir, subject: self, value: by}
publication_date:
  - {verbs: publish, subject: object, value: in on, wide: true, telling: true}
part_of:
  - {nouns: part component, subject: self, value: of, present: true}
prerequisite_of:
  - {nouns: prerequisite, subject: self, value: of for, present: true}
participants:
  - {verbs: participate, subject: in, value: subject}
causes:
  - {verbs: cause trigger induce provoke spark precipitate elicit, subject: subject, value: object}
  - {verbs: lead contribute, subject: subject, value: to, intransitive: true}
  - {verbs: result, subject: subject, value: in}
  - {verbs: result stem arise, subject: from, value: subject}
  - {verbs: bring, beside: about on, subject: subject, value: object}
  - {verbs: give, beside: rise, subject: subject, value: to}
  - {verbs: due, subject: to, value: subject}
  - {nouns: cause trigger, subject: self, value: of for}
  - {nouns: result consequence effect, subject: of, value: self}
  - {verbs: ensue, subject: from, value: subject}
  - {verbs: instigate engender, subject: subject, value: object}
  - {verbs: set, beside: "off", subject: subject, value: object}
  - {verbs: give, beside: "off", subject: subject, value: object, among: effects}
  - {verbs: responsible, subject: subject, value: for, among: effects}
  - {verbs: produce generate create make emit inflict, subject: subject, value: object, among: effects}
  - {verbs: come originate suffer emanate radiate derive get, subject: from, value: subject object, among: effects}
  - {nouns: source, subject: self, value: of, among: effects}
  - {nouns: EFFECT, subject: from, value: itself}
