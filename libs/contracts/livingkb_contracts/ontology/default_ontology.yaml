# Every property here has `usual_types`: its `of` and `value` are what is usual, and never all that is possible.
# Towns and religions are founded too, horses have a date of birth, and committees write reports. So these types
# help to read a source or a question, and neither prove an entity's type nor keep another type from the property.
types:
  Thing: {}
  Person: {distinct: true}
  Place: {}
  Organization: {}
  Event: {}
  Concept: {}
  Process: {is_a: Concept}
  Work: {}
  SourceDocument: {}

properties:
  # Parts of a card other than its slots
  alias:
    field: labels
    columns: [aliases, also known as, aka, other names, alternative names, alternate names, alt names, alt spellings, synonyms]
    says: ["{subject} is also known as {object}."]
    asks: ["What is {name} also known as?", "What else is {name} called?"]
  short_answer: {field: summary_variants.short_answer, says: ["{object}"]}
  kid_friendly: {field: summary_variants.kid_friendly, says: ["{object}"]}
  standard_summary: {field: summary_variants.standard, says: ["{object}"]}
  expert_notes: {field: summary_variants.expert_notes, says: ["{object}"]}
  frontier_notes: {field: frontier_notes}
  consensus_level:
    field: consensus_level
    one: true
    choices: [consensus_high, historical_record, consensus_mixed, frontier_early, controversial, unassessed]
  epistemic_type:
    field: epistemic_type
    one: true
    choices: [empirical_science, empirical_historical, expert_opinion, lived_experience, value_judgment,
              mixed_empirical_hypothesis, emerging_research]

  # Any type
  is_a:
    value: Thing
    transitive: true
    says: ["{subject} is a {object}."]
    asks: ["What kind of thing is {name}?", "What is {name} a kind of?"]
    wikidata: P31
  part_of:
    value: Thing
    transitive: true
    says: ["{subject} is part of {object}."]
    asks: ["What is {name} part of?", "What is {name} a part of?"]
    asks_inverse: ["What are the parts of {name}?"]
    wikidata: P361
  causes:
    value: Thing
    says: ["{subject} causes {object}."]
    asks: ["What does {name} cause?", "What do {name} cause?", "What are the effects of {name}?"]
    asks_inverse: ["What causes {name}?"]
  disjoint_with:
    value: Thing
    symmetric: true
    says: ["{subject} is disjoint with {object}."]
    asks: ["What is {name} disjoint with?"]
  has_property:
    inherited: true
    says: ["{subject} has the property {object}."]
    asks: ["What properties does {name} have?", "What are the properties of {name}?"]
  prerequisite_of:
    value: Thing
    transitive: true
    says: ["{subject} is a prerequisite of {object}."]
    asks: ["What is {name} a prerequisite of?"]
    asks_inverse: ["What are the prerequisites of {name}?"]
  related_concepts:
    value: Thing
    says: ["{subject} is related to {object}."]
    asks: ["What is {name} related to?", "What is related to {name}?"]

  # Person
  full_name: {of: Person}
  date_of_birth:
    of: Person
    value: date
    one: true
    identifies: true
    wikidata: P569
    columns: [birth date, birthdate, birthday, dob, born, date born, birth year, year of birth, year born]
    asks: ["When was {name} born?", "What is {name}'s birthday?", "What is {name}'s birth date?"]
  date_of_death:
    of: Person
    value: date
    one: true
    wikidata: P570
    columns: [death date, died, date died, death year, year of death]
    asks: ["When did {name} die?"]
  place_of_birth:
    of: Person
    value: Place
    within: [located_in, country]
    one: true
    wikidata: P19
    columns: [birthplace, birth place, born, born in]
    says: ["{subject} was born in {object}."]
    asks: ["Where was {name} born?", "What is the birthplace of {name}?", "What is {name}'s birthplace?"]
    asks_inverse: ["Who was born in {name}?"]
  place_of_death:
    of: Person
    value: Place
    within: [located_in, country]
    one: true
    wikidata: P20
    columns: [death place, died, died in]
    says: ["{subject} died in {object}."]
    asks: ["Where did {name} die?"]
    asks_inverse: ["Who died in {name}?"]
  nationalities:
    of: Person
    label: nationality
    wikidata: P27
    columns: [citizenship]
    asks: ["What nationality is {name}?", "What nationality was {name}?"]
  occupations:
    of: Person
    label: occupation
    wikidata: P106
    columns: [profession]
    asks: ["What does {name} do for a living?", "What is {name}'s profession?"]
  education:
    of: Person
    value: Organization
    wikidata: P69
    columns: [alma mater, educated at]
    says: ["{subject} was educated at {object}."]
    asks: ["Where did {name} study?", "Where was {name} educated?"]
  employer:
    of: Person
    value: Organization
    changes_over_time: true
    wikidata: P108
    columns: [works for, works at, employed by]
    says: ["{subject} works or worked for {object}."]
    asks: ["Where does {name} work?", "Where did {name} work?", "Who does {name} work for?", "Who employs {name}?"]
    asks_inverse: ["Who works for {name}?"]
  member_of:
    of: [Person, Organization, Place]
    value: Organization
    changes_over_time: true
    wikidata: P463
    says: ["{subject} is or was a member of {object}."]
    asks: ["What is {name} a member of?"]
    asks_inverse: ["Who is a member of {name}?"]
  spouse:
    of: Person
    value: Person
    symmetric: true
    changes_over_time: true
    wikidata: P26
    columns: [married to]
    says: ["{subject} married {object}."]
    asks: ["Who is {name} married to?", "Who was {name} married to?", "Who did {name} marry?"]
  children:
    of: Person
    value: Person
    wikidata: P40
    says: ["{subject} is a parent of {object}."]
  residence:
    of: Person
    value: Place
    within: [located_in, country]
    changes_over_time: true
    wikidata: P551
    columns: [lives in, place of residence]
    says: ["{subject} lives or lived in {object}."]
    asks: ["Where does {name} live?", "Where did {name} live?"]
  awards:
    of: [Person, Organization, Work]
    wikidata: P166
    says: ["{subject} received {object}."]
    asks: ["What awards did {name} win?", "What awards did {name} receive?"]
  roles_offices:
    of: Person
    label: roles and offices
    says: ["The roles and offices of {subject}: {object}."]
    asks: ["What roles did {name} hold?", "What offices did {name} hold?"]
  notable_actions:
    of: Person
    columns: [known for]
    says: ["{subject} is known for: {object}."]
    asks: ["What is {name} known for?", "What is {name} famous for?", "What did {name} do?"]
  current_status: {of: Person}

  # Place
  place_type: {of: Place, asks: ["What kind of place is {name}?"]}
  located_in:
    of: [Place, Organization]
    value: Place
    within: [located_in, country]
    transitive: true
    wikidata: P131
    says: ["{subject} is located in {object}."]
    asks: ["Where is {name}?", "Where is {name} located?"]
    asks_inverse: ["What is located in {name}?"]
  country:
    of: [Place, Organization]
    value: Place
    wikidata: P17
    asks: ["What country is {name} in?", "Which country is {name} in?", "In which country is {name}?"]
  region: {of: Place, asks: ["What region is {name} in?", "Which region is {name} in?"]}
  capital:
    of: Place
    value: Place
    one: true
    changes_over_time: true
    wikidata: P36
    columns: [capital city]
    asks: ["What is the capital city of {name}?"]
  coordinates:
    of: Place
    value: coordinates
    one: true
    columns: [latlng, latlon, lat lng, lat lon, lat long]
    says: ["The coordinates of {subject} are {object}."]
    wikidata: P625
  population_estimate:
    of: Place
    value: quantity
    label: population
    columns: [inhabitants, total population, population total]
    one: true
    changes_over_time: true
    asks: ["How many people live in {name}?"]
    wikidata: P1082
  founded_or_incorporated:
    of: Place
    value: date
    says: ["{subject} was founded or incorporated in {object}."]
    asks: ["When was {name} founded?", "When was {name} incorporated?"]
    wikidata: P571
  notable_features:
    of: Place
    says: ["{subject} is known for: {object}."]
    asks: ["What is {name} known for?", "What is {name} famous for?"]
  economic_roles: {of: Place, says: ["The economic roles of {subject}: {object}."]}
  governance: {of: Place, asks: ["How is {name} governed?"]}

  # Organization
  legal_name: {of: Organization}
  founded:
    of: Organization
    value: date
    label: founding date
    one: true
    wikidata: P571
    columns: [year founded, date founded, founding year, established, founded in, founded on, year established, inception, formation]
    says: ["{subject} was founded in {object}."]
    asks: ["When was {name} founded?", "When was {name} established?"]
  founded_by:
    of: Organization
    value: Thing
    label: founder
    wikidata: P112
    columns: [founders]
    says: ["{subject} was founded by {object}."]
    asks: ["Who founded {name}?", "Who are the founders of {name}?"]
    asks_inverse: ["What did {name} found?"]
  headquarters:
    of: Organization
    value: Place
    within: [located_in, country]
    one: true
    changes_over_time: true
    wikidata: P159
    columns: [headquarters location, hq, head office, hq location, headquartered in]
    says: ["{subject} is headquartered in {object}."]
    asks:
      - "Where is {name} headquartered?"
      - "Where is {name} based?"
      - "Where is the headquarters of {name}?"
      - "Where are the headquarters of {name}?"
      - "Where is {name}'s headquarters?"
      - "Where are {name}'s headquarters?"
  parent_organization:
    of: Organization
    value: Organization
    changes_over_time: true
    wikidata: P749
    columns: [parent company, parent organisation]
    asks: ["What is the parent company of {name}?"]
  ceo:
    of: Organization
    value: Person
    label: CEO
    one: true
    changes_over_time: true
    wikidata: P169
    columns: [chief executive, chief executive officer]
    asks: ["Who is the CEO at {name}?", "Who is CEO at {name}?"]
  industry: {of: Organization, asks: ["What industry is {name} in?"], wikidata: P452}
  key_people:
    of: Organization
    value: Person
    changes_over_time: true
    says: ["The key people of {subject}: {object}."]
    asks: ["Who are the key people at {name}?"]
  products:
    of: Organization
    says: ["{subject} makes {object}."]
    asks: ["What does {name} make?", "What does {name} produce?"]
  mission: {of: Organization}

  # Event
  date:
    of: Event
    value: date
    asks: ["When was {name}?", "When did {name} happen?", "When did {name} take place?"]
    wikidata: P585
  location:
    of: Event
    value: Place
    within: [located_in, country]
    asks: ["Where did {name} happen?", "Where did {name} take place?"]
    wikidata: P276
  event_type: {of: Event, asks: ["What kind of event was {name}?"]}
  participants:
    of: Event
    value: Thing
    says: ["{object} took part in {subject}."]
    asks: ["Who took part in {name}?", "Who participated in {name}?"]
  outcomes:
    of: Event
    says: ["The outcomes of {subject}: {object}."]
    asks: ["What was the outcome of {name}?", "What was the result of {name}?"]
  significance:
    of: Event
    says: ["The significance of {subject}: {object}."]
    asks: ["Why is {name} important?", "Why was {name} important?"]

  # Concept and Process
  definition:
    of: Concept
    says: ["{object}"]
    asks: ["What is {name}?", "What are {name}?", "What does {name} mean?", "Define {name}"]
  key_characteristics: {of: Concept, says: ["The key characteristics of {subject}: {object}."]}
  applications:
    of: Concept
    says: ["The applications of {subject}: {object}."]
    asks: ["What is {name} used for?"]
  limitations: {of: Concept, says: ["The limitations of {subject}: {object}."]}
  history: {of: Concept, says: ["The history of {subject}: {object}."]}
  inputs: {of: Process, says: ["The inputs of {subject}: {object}."], asks: ["What goes into {name}?"]}
  outputs: {of: Process, says: ["The outputs of {subject}: {object}."], asks: ["What comes out of {name}?"]}

  # Work
  author:
    of: Work
    value: Person
    wikidata: P50
    columns: [authors, written by]
    says: ["{subject} was written by {object}."]
    asks: ["Who wrote {name}?"]
    asks_inverse: ["What did {name} write?"]
  publication_date:
    of: Work
    value: date
    wikidata: P577
    columns: [published, date published, publication year, year published, first published]
    asks: ["When was {name} published?"]

templates:
  - id: identity_overview
    intent: identity_overview
    patterns:
      - "Who is {name}?"
      - "Who was {name}?"
      - "What is {name}?"
      - "What was {name}?"
      - "What are {name}?"
      - "Tell me about {name}"
      - "Describe {name}"
    field_paths: [summary_variants.short_answer]
    fallback_style: standard
  - id: identity_from_slots
    intent: identity_overview
    patterns: ["Who is {name}?", "Who was {name}?", "What is {name}?", "What was {name}?", "What are {name}?",
               "Tell me about {name}", "Describe {name}"]
    field_paths: [slots.definition, slots.is_a, slots.occupations]
  - id: whereabouts
    entity_type: Place
    intent: located_in
    patterns: ["Where is {name}?", "Where is {name} located?"]
    field_paths: [slots.country, slots.region]
  - id: process_flow
    intent: inputs_and_outputs
    patterns:
      - "What are the inputs and outputs of {name}?"
      - "What are {name}'s inputs and outputs?"
      - "What goes into and comes out of {name}?"
    field_paths: [slots.inputs, slots.outputs]
  - id: process_overview
    entity_type: Process
    intent: how_it_works
    patterns: ["How does {name} work?", "Explain {name}"]
    field_paths: [slots.definition, slots.inputs, slots.outputs]
