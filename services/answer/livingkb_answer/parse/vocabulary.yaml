# The questions that every property answers, beside its own `asks`.
plain_asks:
  - "What is the {property} of {name}?"
  - "What are the {property} of {name}?"
  - "What is {name}'s {property}?"
  - "What are {name}'s {property}?"
  - "Who is the {property} of {name}?"
  - "Who are the {property} of {name}?"
  - "Who is {name}'s {property}?"
  - "Who are {name}'s {property}?"
# Not for a property that changes over time: there, "was" asks for an earlier value.
plain_asks_in_the_past:
  - "What was the {property} of {name}?"
  - "What were the {property} of {name}?"
  - "What was {name}'s {property}?"
  - "Who was the {property} of {name}?"
  - "Who were the {property} of {name}?"

# These ask for every holder: "Who was CEO in 2015?".
nameless_asks: ["Who is {property}?", "Who is the {property}?"]

# The phrases that give a question its time, as regular expressions. They are tried in this order.
times:
  from_to: ["from {date} (?:to|until|till) {date}"]
  during: ["(?:back in|in|on|during|as of|as at) {date}"]
  between: ["between {date} and {date}"]
  before: ["(?:before|prior to) {date}"]
  after: ["after {date}"]
  since: ["since {date}"]
  until: ["(?:up until|until|till) {date}"]
  now: ["(?:(?<=the )|(?<=['’]s ))(?:current|present)", "currently|presently|still",
        "(?:right now|now|today|at present|at the moment|these days)(?=[\\s?.!]*$)"]
  former: ["(?:(?<=the )|(?<=a )|(?<=['’]s ))former", "formerly"]
  asked: ["^(?:(?:since |from )?when|(?:in|during) (?:what|which) years)(?= (?:was|were|did|has|have) )"]
# The date beside one of these verbs is when something began, unless the question has one of the `states`.
events: [marry, wed, win, receive, award, join, become, became, found, acquire, buy, appoint, elect, hire, start, begin]
states: [married to]

# Questions that are about more than one property.
topics:
  overview:
    - "What do you know about {name}?"
    - "What do we know about {name}?"
    - "What is known about {name}?"
    - "What does the KB know about {name}?"
    - "What facts do you have about {name}?"
    - "What can you tell me about {name}?"
    - "Tell me everything about {name}"
    - "Tell me about {name}"
    - "List facts about {name}"
    - "List the facts about {name}"
    - "List all facts about {name}"
    - "List everything about {name}"
  why_consensus:
    - "Why is {name} {level}?"
    - "Why is {name} considered {level}?"
    - "Why is {name} rated {level}?"
    - "Why is {name} marked {level}?"
    - "Why is {name} marked as {level}?"
    - "Why does {name} have {level}?"
    - "Why is there {level} on {name}?"
    - "Why is there {level} about {name}?"
    - "Why is the consensus on {name} {degree}?"
    - "Why is the consensus for {name} {degree}?"
    - "Why is the consensus about {name} {degree}?"
    - "Why is the consensus level of {name} {degree}?"
    - "Why is the consensus level for {name} {degree}?"
    - "Why is {name}'s consensus {degree}?"
    - "Why is {name}'s consensus level {degree}?"
    - "Why is the consensus {degree} for {name}?"
    - "Why is the consensus {degree} on {name}?"
    - "Why is consensus {degree} for {name}?"
    - "Why does {name} have its consensus level?"
    - "Why does {name} have that consensus level?"
    - "Why does {name} have this consensus level?"
    - "Why do we believe {name}?"
    - "What is the consensus on {name}?"
    - "What is the consensus about {name}?"
    - "What is the evidence for {name}?"
    - "What evidence supports {name}?"
    - "How certain is {name}?"
    - "How sure are we about {name}?"
    - "How well established is {name}?"
  zoom_in:
    - "Zoom in on {name}"
    - "Zoom in to {name}"
    - "Zoom into {name}"
    - "Break down {name}"
    - "Break {name} down"
    - "What are the steps of {name}?"
    - "What are the steps in {name}?"
    - "What are the stages of {name}?"
    - "What are the subprocesses of {name}?"
    - "What are the sub-processes of {name}?"
    - "What does {name} consist of?"
  zoom_out:
    - "Zoom out from {name}"
    - "Zoom out of {name}"
    - "Zoom out on {name}"
    - "What larger process is {name} part of?"
    - "What process is {name} part of?"
    - "Which process is {name} part of?"
  members:
    - "What kinds of {name} are there?"
    - "What types of {name} are there?"
    - "What are the kinds of {name}?"
    - "What are the types of {name}?"
    - "What are examples of {name}?"
    - "What {name} are there?"
    - "Which {name} are there?"
    - "What {name} do you know?"
    - "Which {name} do you know?"
    - "List {name}"
    - "List all {name}"
    - "List every {name}"
    - "List the kinds of {name}"
    - "Name all {name}"
  member_count:
    - "How many {name} are there?"
    - "How many {name} do you know?"
    - "How many {name} are in the KB?"
    - "How many kinds of {name} are there?"
    - "How many types of {name} are there?"
fills:
  level: [consensus high, high consensus, a high consensus, consensus mixed, mixed consensus, historical record,
          a historical record, frontier early, early frontier, controversial, consensus]
  degree: [high, mixed, low, consensus high, consensus mixed, historical record, frontier early, controversial,
           what it is]

# More ways to state a bundled property. Its `says`, `asks` and name give the rest.
clauses:
  causes: ["{subject} leads to {object}", "{subject} results in {object}", "{object} results from {subject}",
           "{object} is due to {subject}"]
  prerequisite_of: ["{subject} is a prerequisite for {object}"]
  employer: ["{subject} works or worked at {object}"]
  education: ["{subject} attended {object}"]
  located_in: ["{subject} is in {object}", "{subject} lies in {object}"]
  country: ["{subject} is in {object}"]
  region: ["{subject} is in {object}"]
  residence: ["{subject} resides in {object}"]
  awards: ["{subject} won {object}"]
  inputs: ["{subject} takes in {object}", "{subject} consumes {object}", "{subject} uses {object}"]
  outputs: ["{subject} produces {object}"]
# More nouns for a property's object ("the owner of X"), and nouns for its subject.
nouns:
  spouse: [husband, wife]
  children: [kid]
  part_of: [whole]
  causes: [effect]
inverse_nouns:
  children: [parent]
  part_of: [part, component]
  causes: [cause]
  prerequisite_of: [prerequisite]
  member_of: [member]
# What "Is X a Y?" and "Is X Y?" may ask, beside `is_a`.
kind_properties: [occupations, place_type, event_type]
quality_properties: [has_property, nationalities]

# The nouns that may stand for a type in "Which … ?", beside the type's own name.
type_nouns: {thing: Thing, one: Thing, entity: Thing, individual: Person, location: Place, organisation: Organization}
# These may too, but the type does not prove them: a school is an organisation, and no company.
narrower_nouns: {company: Organization, firm: Organization}
# These name only some of a type, so they cannot choose from a list, but they may stand for a value asked for.
value_nouns:
  {city: Place, town: Place, village: Place, university: Organization, college: Organization,
   school: Organization, year: date, day: date}

# What may stand before a number that is still a count: "more than 300".
approximations: >-
  $approximators ca c some nearly almost over under above below more fewer less than at least most up to just only
  an estimated

courtesies: $courtesies
challenges: [is it true that, is it the case that, true or false, whether, if]
commands: [list all of, list all, list, name all, name, show me all, show me, show all, show, give me all, give me]
prepositions: $simple_prepositions
# Words that join a name to something else. Beside a known name, they show that more is being asked.
function_words: >-
  $articles $simple_prepositions $finite_be $forms_of_do $question_words -whom -whose
  's and or not before after first last it i me
pronouns: $personal_pronouns this that there
