# As default_and_services.yaml, for properties that are declared with little more than a name.

ontology:
  types: {Employee: {is_a: Person}, Product: {}, Company: {is_a: Organization}, Country: {is_a: Place}, Planet: {}}
  properties:
    manager: {of: Employee, value: Person}
    office: {of: Employee}
    start_date: {of: Employee, value: date}
    email: {of: Employee}
    first_name: {of: Employee}
    department: {of: Employee}
    mentor: {of: Employee, value: Person}
    cause_of_death: {of: Person}
    genre: {of: Person}
    place_of_burial: {of: Person, value: Place}
    mother: {of: Person, value: Person}
    job_title: {of: Employee}
    supplied_by: {of: Product, value: Company}
    warranty_period: {of: Product, value: quantity}
    compatible_with: {of: Product, value: Product, symmetric: true}
    replaces: {of: Product, value: Product}
    weight: {of: Product, value: quantity}
    colour: {of: Product}
    cik: {of: Company, label: CIK}
    gics_sector: {of: Company, label: GICS Sector}
    symbol: {of: Company}
    date_added: {of: Company, value: date}
    employees: {of: Company, value: quantity}
    ceo: {of: Company, value: Person}
    currencies: {of: Country}
    languages: {of: Country}
    borders: {of: Country, value: Country}
    area: {of: Country, value: quantity}
    orbits: {of: Planet, value: Thing, says: ["{subject} orbits {object}."]}
    moons: {of: Planet, value: Thing}
    discovered_by: {of: Planet, value: Person}
    escalation_contact: {of: Product, value: Person, asks: ["Who do I page for {name}?"]}

cases:
  - type: Employee
    property: manager
    asks: ["Who manages {name}?", "Who's {name}'s boss?", "Who does {name} report to?", "who supervises {name}"]
    asks_inverse: ["Who does {name} manage?", "Who reports to {name}?", "Who is {name} the manager of?",
                   "Whose manager is {name}?"]
    traps: ["Who is {name}'s manager's manager?", "Who is the manager of the manager of {name}?",
            "Who is {name}'s acting manager?", "Where is {name}'s manager?", "Who is the mentor of {name}'s manager?",
            "What is {name}'s manager's email?", "What is the email of the manager of {name}?",
            "What department is {name}'s manager in?", "Which manager does {name} mentor?"]
  - type: Employee
    property: office
    asks: ["Which office is {name} in?", "Where is {name}'s office?", "Which office does {name} work in?"]
    traps: ["Who is {name}'s officer?"]
  - type: Employee
    property: start_date
    asks: ["When did {name} start?", "What date did {name} begin?"]
    traps: ["When did {name} leave?", "Where did {name} start?"]
  - type: Employee
    property: email
    asks: ["What's {name}'s e-mail address?", "email for {name}", "Give me {name}'s email"]
    traps: ["What's {name}'s private email?", "Who did {name} email?", "What did {name} email?"]
  - type: Employee
    property: first_name
    asks: ["Tell me {name}'s first name"]
    traps: ["What is {name}'s last name?"]
  - type: Employee
    property: department
    asks: ["What department is {name} in?", "Which department does {name} work in?",
           "Which department does {name} belong to?", "Which department is {name} part of?"]
    traps: ["Which department does {name} lead?", "Which department did {name} leave?"]
  - type: Employee
    property: mentor
    asks: ["Who mentors {name}?", "Who is mentoring {name}?"]
    asks_inverse: ["Who does {name} mentor?"]
    traps: ["Who is {name}'s mentee?"]
  - type: Employee
    property: job_title
    asks: ["What's {name}'s job title?", "what job title does {name} have"]
  - type: Person
    property: cause_of_death
    asks: ["How did {name} die?", "What did {name} die of?", "What killed {name}?"]
    traps: ["Who killed {name}?"]
  - type: Person
    property: genre
    asks: ["What genre is {name}?", "What kind of music does {name} play?"]
  - type: Person
    property: place_of_burial
    asks: ["Where is {name} buried?", "Where was {name} laid to rest?", "What city was {name} buried in?"]
    traps: ["When was {name} buried?"]
  - type: Person
    property: mother
    asks: ["Who is {name}'s mom?"]
    asks_inverse: ["Who is {name} the mother of?"]
    traps: ["Who is {name}'s mother-in-law?", "Where was {name}'s mother born?", "Who is {name}'s moth?"]
  - type: Product
    property: supplied_by
    asks: ["Who supplies {name}?", "Who is the supplier of {name}?", "Which company provides {name}?"]
    missed: ["Which vendor supplies {name}?"]
    traps: ["Who is {name} supplied to?"]
  - type: Product
    property: warranty_period
    asks: ["How long is the warranty period of {name}?", "what's the warranty period for {name}",
           "What is the warranty period on {name}?"]
    missed: ["How long is the warranty on {name}?"]
    traps: ["What is the extended warranty period of {name}?"]
  - type: Product
    property: compatible_with
    asks: ["What is {name} compatible with?", "Which products are compatible with {name}?"]
    traps: ["What is {name} incompatible with?"]
  - type: Product
    property: replaces
    asks: ["What does {name} replace?"]
    asks_inverse: ["What replaces {name}?", "What was {name} replaced by?"]
  - type: Product
    property: weight
    asks: ["How heavy is {name}?", "How much does {name} weigh?"]
    traps: ["How much does {name} weigh in pounds?"]
  - type: Product
    property: colour
    asks: ["What color is {name}?"]
  - type: Product
    property: escalation_contact
    asks: ["who do i page for {name}", "Who's the escalation contact for {name}?"]
    missed: ["Who should I page for {name}?"]
  - type: Company
    property: cik
    asks: ["{name} CIK", "What's the CIK for {name}?"]
    missed: ["What is {name}'s CIK number?"]
  - type: Company
    property: gics_sector
    asks: ["Which GICS sector is {name} in?"]
    missed: ["What sector is {name} in?"]
  - type: Company
    property: symbol
    asks: ["What symbol does {name} have?"]
  - type: Company
    property: date_added
    asks: ["When was {name} added?"]
  - type: Company
    property: employees
    asks: ["How many employees does {name} have?", "How many people work at {name}?",
           "What is the number of employees of {name}?"]
    traps: ["How many employees did {name} fire?"]
  - type: Company
    property: ceo
    asks: ["Who's the CEO at {name}?", "Who is {name} CEO"]
    traps: ["Who is the deputy CEO of {name}?"]
  - type: Country
    property: currencies
    asks: ["What currency does {name} use?", "What is the currency in {name}?", "What currency is used in {name}?"]
  - type: Country
    property: languages
    asks: ["What languages are spoken in {name}?", "What language do they speak in {name}?"]
  - type: Country
    property: borders
    asks: ["Which countries does {name} border?"]
  - type: Country
    property: area
    asks: ["How big is {name}?", "{name}'s area"]
    other_kinds: ["What is the number of borders of {name}?", "How many borders does {name} have?",
            "How many languages does {name} have?"]
  - type: Planet
    property: orbits
    asks: ["What does {name} orbit?", "What is {name} orbiting?"]
    asks_inverse: ["What orbits {name}?"]
    traps: ["Which moons orbit {name}?"]
  - type: Planet
    property: moons
    asks: ["What moons does {name} have?"]
    asks_inverse: ["What is {name} a moon of?"]
    other_kinds: ["How many moons does {name} have?", "What is the number of moons of {name}?"]
  - type: Planet
    property: discovered_by
    asks: ["Who discovered {name}?", "Who is the discoverer of {name}?"]
    traps: ["When was {name} discovered?"]
