# As default_and_services.yaml, with traps that differ from their twins by a preposition or a question word.

ontology:
  types: {Policy: {}, Machine: {}, Plant: {}, Ship: {}, Course: {}}
  properties:
    approved_by: {of: Policy, value: Person, says: ["{subject} was approved by {object}."]}
    effective_date: {of: Policy, value: date}
    applies_to: {of: Policy, value: Organization}
    review_cycle: {of: Policy, asks: ["How often is {name} reviewed?"]}
    serviced_by: {of: Machine, value: Organization, asks: ["Who services {name}?"]}
    installed_at: {of: Machine, value: Place}
    serial_number: {of: Machine}
    blooms_in: {of: Plant, asks: ["When does {name} bloom?"]}
    native_to: {of: Plant, value: Place}
    captain: {of: Ship, value: Person}
    home_port: {of: Ship, value: Place}
    built_in: {of: Ship, value: date}
    taught_by: {of: Course, value: Person}
    credits: {of: Course, value: quantity}

cases:
  - type: Policy
    property: approved_by
    asks: ["Who approved {name}?", "Who authorised the {name} policy?", "Who is the approver of {name}?"]
    missed: ["Who signed off on {name}?"]
    traps: ["Who rejected {name}?", "When was {name} approved?", "Who must approve {name}?",
            "Who approved changes to {name}?", "Who disapproved {name}?"]
  - type: Policy
    property: effective_date
    asks: ["When is {name} effective?", "{name} effective date"]
    missed: ["When did {name} take effect?"]
    traps: ["How effective is {name}?", "When does {name} expire?"]
  - type: Policy
    property: applies_to
    asks: ["Who does {name} apply to?", "To which organizations does {name} apply?"]
    traps: ["Who applied for {name}?", "When does {name} apply?", "Who doesn't {name} apply to?",
            "Who applies {name}?"]
  - type: Policy
    property: review_cycle
    asks: ["how frequently is {name} reviewed", "How often does {name} get reviewed?"]
    missed: ["How often do we review {name}?"]
    traps: ["How is {name} reviewed?", "Who reviews {name}?", "How often is {name} violated?"]
  - type: Machine
    property: serviced_by
    asks: ["Which company services {name}?", "{name} is serviced by whom?"]
    traps: ["Who serves {name}?", "When was {name} serviced?", "What services does {name} have?",
            "What service is {name}?"]
  - type: Machine
    property: installed_at
    asks: ["Where is {name} installed?", "In which city is {name} installed?"]
    traps: ["Who installed {name}?", "When was {name} installed?", "What is installed on {name}?",
            "Where was {name} uninstalled?", "What is installed in {name}?"]
  - type: Machine
    property: serial_number
    asks: ["What serial number does {name} have?", "serial number for {name} please"]
    traps: ["What is {name}'s number?", "What is {name}'s model number?"]
  - type: Plant
    property: blooms_in
    asks: ["When is {name} blooming?"]
    missed: ["In which month does {name} bloom?", "When does {name} flower?"]
    traps: ["Where does {name} bloom?", "Why does {name} bloom?", "What colour does {name} bloom?"]
  - type: Plant
    property: native_to
    asks: ["Where is {name} native to?", "What region is {name} native to?"]
    missed: ["Where is {name} native?"]
    traps: ["Where is {name} invasive?"]
  - type: Ship
    property: captain
    asks: ["Who captains {name}?", "who's {name}'s captian"]
    traps: ["Who is the vice captain of {name}?", "Where is the captain of {name} from?",
            "Where is the captain of {name}?"]
  - type: Ship
    property: home_port
    asks: ["Where is {name}'s home port?", "Which city is the home port of {name}?"]
    traps: ["Which port is {name} in?"]
  - type: Ship
    property: built_in
    asks: ["When was {name} built?", "What year was {name} constructed?"]
    traps: ["Where was {name} built?", "Who built {name}?", "When was {name} rebuilt?",
            "What city was {name} built in?"]
  - type: Course
    property: taught_by
    asks: ["Who teaches {name}?", "Who is the teacher of {name}?", "Who's teaching {name}?"]
    traps: ["What does {name} teach?", "Who is {name} taught to?", "Where is {name} taught?"]
  - type: Course
    property: credits
    asks: ["How many credits is {name}?"]
    missed: ["How many credits is {name} worth?"]
    traps: ["How many credits does {name} require?"]
  - type: Person
    property: place_of_birth
    asks: ["Do you know where {name} was born?", "I'd like to know {name}'s birthplace",
           "Which place is {name}'s birthplace?", "WHERE WAS {name} BORN???", "Where exactly was {name} born",
           "{name}: place of birth?"]
    traps: ["Where was the other {name} born?", "Where does {name} say she was born?", "Where was {name} born again?",
            "Where was his {name} born, not raised?", "Where was {name} Jr. born?", "Where has {name} been?",
            "Where is {name}?", "Where was {name} born in wedlock?", "Where was {name} born in secret?",
            "Where was {name} born in January?", "Where was {name} born in her first life?",
            "Where was {name}'s dog born?"]
    sprung: ["Where were they born, {name}?"]
  - type: Person
    property: residence
    asks: ["In what town does {name} live?", "Where's {name}'s residence?"]
    traps: ["What does {name} live for?", "What does {name} live on?", "What does {name} live in?",
            "Where does {name} live now?", "What street does {name} live on?"]
  - type: Person
    property: employer
    asks: ["What firm does {name} work at?", "For whom does {name} work?"]
    traps: ["Who works for {name}?", "What does {name} work for?", "What does {name} work in?",
            "What does {name} work at?", "Where did {name} work again?"]
  - type: Person
    property: occupations
    asks: ["What's {name}'s career?"]
    traps: ["What is the job market for {name}?", "What jobs does {name} give?", "Which job is {name} for?",
            "What job did {name} work for?", "What is {name}'s job about?", "What is {name} doing?"]
  - type: Person
    property: nationalities
    asks: ["Of which country is {name} a national?"]
    traps: ["Where is {name}'s passport?", "What country did {name} come to?", "What country was {name} given to?",
            "Where did {name} get her passport?"]
    sprung: ["Where are {name}'s citizens?"]
  - type: Place
    property: located_in
    asks: ["Whereabouts is {name}?", "Where is {name} situated?"]
    traps: ["Where is {name} from?", "Where is {name} going?", "What city is {name}?",
            "What state is {name} named after?"]
  - type: Organization
    property: parent_organization
    asks: ["Which company is {name} a subsidiary of?"]
    traps: ["What is {name}'s sister company?"]
  - type: Event
    property: participants
    asks: ["Who was a participant in {name}?"]
    traps: ["Who won {name}?", "Who refused to take part in {name}?"]
