# Questions about an entity of a type, written by a model and model-labelled. `asks` are ways to ask for the
# property (`asks_inverse`: in reverse); `traps` look like them but ask for something that it does not hold.

ontology:
  types:
    Service: {is_a: Concept}
    Team: {is_a: Organization}
    Drug: {}
  properties:
    owned_by: {of: Service, value: Team, one: true, columns: [owner], says: ["{subject} is owned by {object}."],
               asks: ["Who owns {name}?", "Which team runs {name}?"]}
    depends_on: {of: Service, value: Service, says: ["{subject} depends on {object}."]}
    written_in: {of: Service, asks: ["What language is {name} written in?"]}
    port: {of: Service, value: quantity, one: true, says: ["{subject} listens on port {object}."]}
    launch_date: {of: Service, value: date}
    database: {of: Service}
    maintainer: {of: Service, value: Person}
    last_audited: {of: Service, value: date}
    treats: {of: Drug, value: Concept}
    manufacturer: {of: Drug, value: Organization}
    side_effects: {of: Drug}
    price: {of: Drug, value: quantity}
    max_dose: {of: Drug, value: quantity}

cases:
  - type: Person
    property: place_of_birth
    asks: ["what city was {name}'s birthplace?", "In which town was {name} born?", "wher was {name} born",
           "Could you tell me where {name} was born, please?", "{name} birthplace", "where {name} born",
           "What's the name of the village where {name} was born?", "Where in Bavaria was {name} born?",
           "Which northern Italian city was {name} born in?", "{name} was born where?", "what is {name}s birthplace",
           "What is {name}'s city of birth?", "What is the brithplace of {name}?", "Was {name} born in Paris or Lyon?"]
    traps: ["Where was {name}'s husband born?", "Where was {name}'s mother born?", "Where was {name} not born?",
            "Where wasn't {name} born?", "Where was {name} nto born?", "Where was {name} born in 1990?",
            "Where in 1990 was {name} born?", "Where was {name} raised?", "Where did {name} grow up?",
            "Where was {name} born and raised?", "Where was {name} baptized?", "Where was {name} conceived?",
            "Where was {name} reborn?", "Where did {name} give birth?", "Where was Tomas {name} born?",
            "Where were {name} and Tomas born?", "Where was {name} born and where did she die?",
            "Which hospital was {name} born in?", "Where in the film was {name} born?", "Why was {name} born?",
            "Where was {name} allegedly born?", "Where was the father of {name} born?", "Who was {name} born to?",
            "What is the population of {name}'s birthplace?", "What was {name}'s birth name?",
            "What state is {name}'s birthplace in?", "Where was {name} born, according to Tomas?",
            "What is {name}'s hometown?", "Which city near Paris was {name} born in?", "How was {name} born?",
            "Was {name} born in Paris?", "{name} was born?", "Where was {name} born in the novel?"]
  - type: Person
    property: place_of_death
    asks: ["Where did {name} pass away?", "What city did {name} die in?", "where did {name} died",
           "Name the place where {name} died.", "Where was {name} when she died?", "Where did {name} persih?"]
    traps: ["Where is {name} buried?", "Where was {name} laid to rest?", "How did {name} die?", "Why did {name} die?",
            "What did {name} die of?", "What did {name} die from?", "What was {name}'s cause of death?",
            "What caused the death of {name}?", "Who killed {name}?", "Where did {name} almost die?",
            "Where did {name} want to die?", "Where will {name} die?", "What war did {name} die in?",
            "Where did {name}'s son die?", "How old was {name} when she died?", "Who did {name} die with?",
            "Where was {name} before she died?", "Where was {name}'s funeral?", "Where did {name} never die?"]
  - type: Person
    property: date_of_birth
    asks: ["What year was {name} born?", "In what year was {name} born?", "What's {name}'s year of birth?",
           "On what day was {name} born?", "when {name} was born", "{name} dob"]
    traps: ["When was {name}'s daughter born?", "What time was {name} born?", "When did {name} give birth?",
            "What day of the week was {name} born?", "When is {name}'s next birthday?"]
  - type: Person
    property: date_of_death
    asks: ["What year did {name} die?", "When did {name} pass away?", "When was {name}'s death?"]
    traps: ["When was {name} buried?", "When did {name} retire?", "When did {name}'s wife die?"]
  - type: Person
    property: nationalities
    asks: ["Which country is {name} from?", "What country is {name} a citizen of?", "whats {name} natoinality",
           "What citizenship does {name} hold?", "Which European nation does {name} come from?"]
    traps: ["What is {name}'s ethnicity?", "What religion is {name}?", "What language does {name} speak?",
            "What gender is {name}?", "What is {name}'s ancestry?", "What was {name}'s former nationality?",
            "What is {name}'s second nationality?", "Which country did {name} visit?", "What nationality is {name}'s wife?",
            "Which country is {name} not from?", "Which country did {name} flee from?", "What nationality was {name} in 1990?",
            "When did {name} get citizenship?", "Which citizenship did {name} give up?", "What is {name}'s passport number?",
            "Which party is {name} from?", "What country is {name} in?", "What nationality is {name} married to?"]
  - type: Person
    property: occupations
    asks: ["What job does {name} have?", "What kind of work does {name} do?", "What did {name} do for a living?",
           "What is {name}'s line of work?", "what is {name}'s proffession", "What does {name} work as?"]
    traps: ["What position does {name} play?", "What instrument does {name} play?", "What genre is {name}?",
            "What team does {name} play for?", "What was {name}'s first job?", "What does {name} do for fun?",
            "What job does {name} want?", "What is {name}'s dream job?", "What did {name} do before the war?",
            "What does {name}'s father do for a living?", "Which job did {name} lose?", "What did {name} work on?"]
  - type: Person
    property: education
    asks: ["Which university did {name} attend?", "Where did {name} go to college?", "What school did {name} study at?"]
    traps: ["What did {name} study?", "Where did {name} teach?", "Who did {name} study with?", "When did {name} study?",
            "Where did {name} study law?", "Which high school did {name} attend?", "Where did {name} first study?",
            "What did {name} attend?"]
  - type: Person
    property: employer
    asks: ["Which company does {name} work for?", "Who is {name} employed by?", "What company employs {name}?"]
    traps: ["Who does {name} work with?", "Where did {name} work in 1990?", "Who does {name} employ?",
            "Where did {name} last work?", "Where is {name}'s employer?", "When did {name} work?", "How does {name} work?",
            "What city does {name} work in?", "Who was {name}'s previous employer?"]
  - type: Person
    property: spouse
    asks: ["Who is {name}'s husband?", "Who is married to {name}?", "Whom did {name} wed?", "Who was {name}'s wife?",
           "What is the name of {name}'s wife?"]
    traps: ["Who was {name}'s first husband?", "Who is {name}'s ex-wife?", "When did {name} marry?",
            "Where did {name} get married?", "Who did {name} divorce?", "Who is {name} dating?", "{name} is married?",
            "Who was {name} married by?", "Who is {name} engaged to?"]
    other_kinds: ["Who is the wife of the husband of {name}?"]
  - type: Person
    property: children
    asks: ["Who are {name}'s kids?", "Name a child of {name}.", "What are the names of {name}'s children?"]
    traps: ["Who is {name}'s daughter?", "Who is {name}'s eldest child?", "Who are {name}'s grandchildren?",
            "Who is {name}'s mother?", "Where are {name}'s children?", "Who did {name} have children with?"]
  - type: Person
    property: residence
    asks: ["What city does {name} live in?", "Where does {name} reside?", "Where is {name} living?"]
    traps: ["Where did {name} live before Paris?", "Where in France did {name} live?", "When did {name} live?",
            "Who does {name} live with?", "Where did {name} live as a child?", "How long did {name} live?"]
  - type: Person
    property: awards
    asks: ["Which prizes has {name} won?", "What honours did {name} get?"]
    traps: ["What award was {name} nominated for?", "What award did {name} win in 1911?", "Which race did {name} win?",
            "What awards did {name} never win?", "What did {name} win the prize for?"]
  - type: Place
    property: place_of_birth
    asks_inverse: ["Which person was born in {name}?", "Name someone who was born in {name}.", "people born in {name}",
                   "Which people were born at {name}?"]
    traps: ["Which poet was born in {name}?", "Which woman was born in {name}?", "Who was born in {name} in 1867?",
            "Who was born near {name}?", "Who was not born in {name}?", "Who was the first person born in {name}?",
            "Which famous people were born in {name}?", "Who was born outside {name}?", "Who is buried in {name}?"]
  - type: Place
    property: population_estimate
    asks: ["How many inhabitants does {name} have?", "how many people live in {name}", "How many people reside in {name}?",
           "what's the populaton of {name}"]
    traps: ["How many people lived in {name} in 1900?", "How many women live in {name}?", "How many people visit {name}?",
            "What is the population density of {name}?", "How many people lived in {name}?"]
  - type: Place
    property: capital
    asks: ["Which city is the capital of {name}?", "{name} capital", "Name the capital of {name}"]
    traps: ["What was the capital of {name}?", "What is the largest city of {name}?", "What is the old capital of {name}?",
            "What is the capital of {name}'s neighbour?", "What is the financial capital of {name}?",
            "What state is {name}'s capital in?"]
  - type: Place
    property: country
    asks: ["Which nation is {name} located in?", "{name} is in which country?", "What country does {name} belong to?"]
    traps: ["Which country borders {name}?", "What country was {name} in before 1918?", "Which country is {name} near?"]
  - type: Organization
    property: founded_by
    asks: ["Who started {name}?", "Who was {name} founded by?", "Who set up {name}?", "Name one of the founders of {name}."]
    traps: ["Who funded {name}?", "Who found {name}?", "Who bought {name}?", "Where was {name} founded?",
            "Why was {name} founded?", "Who is the founder of {name}'s rival?", "Who founded {name} with Tomas?"]
  - type: Organization
    property: founded
    asks: ["What year was {name} established?", "When was {name} set up?", "When was the founding of {name}?"]
    traps: ["When was {name} sold?", "When was {name} funded?", "When did {name} close?", "When was {name} refounded?"]
  - type: Organization
    property: headquarters
    asks: ["What city is {name} based in?", "Where's {name}'s head office?", "Where is the company {name} headquartered?"]
    traps: ["Where is {name}'s European headquarters?", "Where is {name} headquartered in Asia?",
            "Where was {name} originally based?", "What is {name} based on?", "Where are {name}'s factories?"]
  - type: Organization
    property: products
    asks: ["What does {name} sell?", "Which products does {name} make?"]
    traps: ["What products does {name} use?", "What does {name} buy?", "Who makes {name}?", "How much does {name} make?"]
  - type: Work
    property: author
    asks: ["Who is the writer of {name}?", "Who penned the novel {name}?", "By whom was {name} written?"]
    traps: ["Who translated {name}?", "Who wrote about {name}?", "When was {name} written?", "Who published {name}?",
            "Who was {name} written for?", "Who wrote the sequel to {name}?"]
  - type: Event
    property: date
    asks: ["What year did {name} occur?", "On what date did {name} take place?"]
    traps: ["When did {name} end?", "When will {name} happen?", "Why did {name} not happen?"]
  - type: Concept
    property: causes
    asks: ["What can {name} cause?", "What is caused by {name}?", "What are the consequences of {name}?"]
    asks_inverse: ["What is {name} caused by?", "What leads to {name}?", "What are the causes of {name}?"]
    traps: ["What prevents {name}?", "What does {name} cause in mice?", "What doesn't {name} cause?", "What cures {name}?"]
  - type: Service
    property: owned_by
    asks: ["Which team owns {name}?", "Who's the owner of {name}?", "Who is {name} owned by?", "Who operates {name}?",
           "Who is responsible for {name}?", "who onws the {name} service", "Which team does {name} belong to?",
           "Who runs {name}?"]
    traps: ["Who owned {name} before?", "Who used to own {name}?", "Who uses {name}?", "Who should own {name}?",
            "Who owns {name}'s database?", "What does {name} own?", "Who owns {name} in Europe?", "Who built {name}?",
            "Who is the previous owner of {name}?", "Who owns {name} and who pays for it?", "Who owes {name}?"]
  - type: Team
    property: owned_by
    asks_inverse: ["Which services does {name} own?", "What is owned by {name}?", "What does {name} run?",
                   "List the services owned by {name}"]
    traps: ["Which Python services does {name} own?", "What does {name} not own?", "What did {name} own last year?"]
  - type: Service
    property: depends_on
    asks: ["What does {name} rely on?", "Which services does {name} depend upon?", "What are {name}'s dependencies?"]
    asks_inverse: ["What depends on {name}?", "Which services rely on {name}?", "Who depends on {name}?"]
    traps: ["What does {name} not depend on?", "Which external services does {name} depend on?",
            "What does {name} depend on in staging?", "Why does {name} depend on Redis?"]
  - type: Service
    property: written_in
    asks: ["What is {name} written in?", "In which language is {name} written?", "Which language was {name} writen in?"]
    traps: ["Who wrote {name}?", "What was {name} first written in?", "What is {name} written for?",
            "What will {name} be rewritten in?", "When was {name} written?"]
  - type: Service
    property: port
    asks: ["What port does {name} use?", "Which port is {name} on?", "On which port is {name} listening?", "{name} port"]
    traps: ["Which port does {name} listen on in staging?", "What is {name}'s debug port?", "Which host is {name} on?",
            "Which port should {name} use?"]
  - type: Service
    property: launch_date
    asks: ["When was {name} launched?", "When did {name} launch?", "What year was {name} released?", "When did {name} go live?"]
    traps: ["When was {name} relaunched?", "Where was {name} launched?", "Who launched {name}?", "When will {name} launch?"]
  - type: Service
    property: database
    asks: ["Which database does {name} use?", "what databse is {name} on"]
    traps: ["Which database did {name} use before?", "What is {name}'s database password?", "How big is {name}'s database?"]
  - type: Service
    property: maintainer
    asks: ["Who maintains {name}?", "Who is {name} maintained by?"]
    traps: ["What does {name} maintain?", "Who maintained {name} in 2019?", "When is {name} maintained?"]
  - type: Service
    property: last_audited
    asks: ["When was {name} last audited?"]
    traps: ["When was {name} first audited?", "Who last audited {name}?", "When was {name} last deployed?"]
  - type: Drug
    property: treats
    asks: ["What does {name} treat?", "What is treated by {name}?"]
    traps: ["What does {name} cure?", "What does {name} treat in children?"]
  - type: Drug
    property: manufacturer
    asks: ["Who makes {name}?", "Which company produces {name}?"]
    traps: ["Where is {name} made?", "Who sells {name}?", "What is {name} made of?", "What is {name} made from?"]
  - type: Drug
    property: side_effects
    asks: ["What side effects does {name} have?", "List the side-effects of {name}"]
    traps: ["What are the rare side effects of {name}?", "What are the side effects of {name} with alcohol?"]
  - type: Drug
    property: price
    asks: ["How much does {name} cost?", "What is the cost of {name}?"]
    traps: ["How much did {name} cost in 2010?", "How much does {name} weigh?", "What is the lowest price of {name}?"]
  - type: Drug
    property: max_dose
    asks: ["What is the maximum dosage of {name}?"]
    traps: ["What is the dose of {name}?", "What is the minimum dose of {name}?", "What is the max dose of {name} for children?"]
