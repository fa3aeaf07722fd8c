# The words that names are made of, in lower case and without accents.
# Stored search keys are built with these lists, so changing one changes the stored format.

# "usual spelling: others". Either spelling gives the same name.
spellings:
  association: assn assoc
  avenue: ave
  boulevard: blvd
  brothers: bros
  center: centre ctr
  defense: defence
  department: dept
  engineering: engg
  fort: ft
  government: govt
  harbor: harbour
  institute: inst
  international: intl
  laboratories: labs
  laboratory: lab
  labor: labour
  manufacturing: mfg
  mount: mt
  national: natl
  organization: organisation
  pediatric: paediatric
  program: programme
  road: rd
  saint: st
  television: tv
  theater: theatre
  university: univ

# Words that join others, and that a name may drop or swap.
joining: >-
  the of for and in at on upon am to de del della di da do dos das du des la le les el y et und der fur van von

# "usual spelling: others". Each may end a company's name.
legal_forms:
  ab: aktiebolag
  ag: aktiengesellschaft
  asa: ""
  bhd: berhad
  bv: ""
  co: company
  corp: corporation
  gmbh: ""
  inc: incorporated
  kgaa: ""
  kk: 株式会社
  llc: ""
  llp: ""
  lp: ""
  ltd: limited ltda 有限公司 股份有限公司
  nv: ""
  oy: oyj
  plc: ""
  pte: ""
  pty: ""
  pvt: ""
  sa: ""
  sarl: ""
  sas: ""
  sdn: ""
  se: ""
  srl: ""
  ао: оао зао пао
  ооо: ""
  주식회사: ""
# These may also open it.
leading_legal_forms: 株式会社 ао оао зао пао ооо 주식회사

generations:
  jr: junior
  sr: senior

titles: >-
  mr mrs ms miss dr prof professor sir dame lord lady rev president senator general captain judge don dona

# Two names that do not have the same ones of these are different names.
contrasts: >-
  north south east west northern southern eastern western northeast northwest southeast southwest
  upper lower inner outer old new greater lesser major minor non anti not
  norte sur nord sud ost северный южный восточный западный верхний нижний северная южная 东 西 南 北 東 上 下

# In order, from 1.
cardinals: one two three four five six seven eight nine ten eleven twelve
ordinals: first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
roman_numerals: >-
  i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv

# What kind of body a name stands for. A short form may leave these out.
bodies: >-
  academy agency alliance association authority bank board bureau center charity church clinic club college
  commission committee consortium council department enterprise fc federation foundation fund global group holding
  hospital industry institute institution international laboratory league library ministry museum
  national network office order organization party platform polytechnic program project research school service
  society system technology trust union university
  fondation fondazione fundacion stichting stiftung universidad universitat universite
  университет институт компания 大学 公司 集团 银行 대학교

# A body may be called by, or renamed from, another word of the same line.
kindred_bodies:
  - academy college institute polytechnic school university
  - alliance association federation network society union
  - charity foundation fund trust fondation fondazione fundacion stichting stiftung
  - center institute laboratory
  - center clinic hospital
  - agency authority bureau office service
  - board commission committee council

# A body's name with one of these added is a part of that body.
units: campus center department faculty hospital institute laboratory library museum orchestra press school

# What kind of place a name stands for. A short form may leave these out.
places: >-
  borough city commonwealth federation island isle kingdom lake mount mountain municipality
  people prefecture province region republic river state town village
  город река озеро село 市 镇 村 省

# The same, for a country.
states: commonwealth democratic federal federation islamic kingdom people republic state

# Scripts without spaces write these onto the end of a name, or a legal form onto its start.
unspaced: 股份有限公司 有限公司 株式会社 주식회사 大学 公司 集团 银行 대학교 市 镇 村 省

given_names:
  alexander: alex sasha
  andrew: andy
  anthony: tony
  benjamin: ben
  charles: charlie chuck
  christopher: chris
  daniel: dan danny
  david: dave
  donald: don
  edward: ed eddie ted
  elizabeth: liz beth betty
  frederick: fred
  gregory: greg
  henry: harry hank
  james: jim jimmy
  jennifer: jen jenny
  john: jack johnny
  joseph: joe
  katherine: kate kathy
  kenneth: ken
  lawrence: larry
  margaret: maggie peggy
  matthew: matt
  michael: mike
  nicholas: nick
  peter: pete
  richard: dick rick
  robert: bob bobby rob
  ronald: ron
  samuel: sam
  steven: steve stephen
  susan: sue
  thomas: tom tommy
  timothy: tim
  william: bill billy will

# "country: its adjectives and other names". "_" joins the words of one name.
countries:
  afghanistan: afghan
  africa: african
  albania: albanian
  algeria: algerian
  angola: angolan
  argentina: argentine argentinian
  armenia: armenian
  asia: asian
  australia: australian
  austria: austrian
  azerbaijan: azerbaijani
  bangladesh: bangladeshi
  belarus: belarusian
  belgium: belgian
  bolivia: bolivian
  bosnia: bosnian
  brazil: brazilian
  bulgaria: bulgarian
  cambodia: cambodian
  cameroon: cameroonian
  canada: canadian
  chile: chilean
  china: chinese
  colombia: colombian
  croatia: croatian
  cuba: cuban
  cyprus: cypriot
  czechia: czech czech_republic
  denmark: danish dane
  ecuador: ecuadorian
  egypt: egyptian
  england: english
  estonia: estonian
  ethiopia: ethiopian
  europe: european
  finland: finnish finn
  france: french
  georgia: georgian
  germany: german
  ghana: ghanaian
  greece: greek hellenic
  guatemala: guatemalan
  haiti: haitian
  honduras: honduran
  hungary: hungarian
  iceland: icelandic
  india: indian
  indonesia: indonesian
  iran: iranian
  iraq: iraqi
  ireland: irish
  israel: israeli
  italy: italian
  jamaica: jamaican
  japan: japanese
  jordan: jordanian
  kazakhstan: kazakh
  kenya: kenyan
  korea: korean
  kuwait: kuwaiti
  laos: lao laotian
  latvia: latvian
  lebanon: lebanese
  liberia: liberian
  libya: libyan
  lithuania: lithuanian
  malaysia: malaysian
  malta: maltese
  mexico: mexican
  moldova: moldovan
  mongolia: mongolian
  morocco: moroccan
  myanmar: burma burmese
  namibia: namibian
  nepal: nepalese nepali
  netherlands: dutch
  nicaragua: nicaraguan
  nigeria: nigerian
  norway: norwegian
  pakistan: pakistani
  palestine: palestinian
  panama: panamanian
  paraguay: paraguayan
  peru: peruvian
  philippines: philippine filipino
  poland: polish
  portugal: portuguese
  romania: romanian
  russia: russian
  rwanda: rwandan
  saudi: saudi_arabia saudi_arabian
  scotland: scottish scots
  senegal: senegalese
  serbia: serbian
  singapore: singaporean
  slovakia: slovak
  slovenia: slovenian slovene
  somalia: somali
  spain: spanish
  sudan: sudanese
  sweden: swedish swede
  switzerland: swiss
  syria: syrian
  taiwan: taiwanese
  tanzania: tanzanian
  thailand: thai
  tunisia: tunisian
  turkey: turkish turkiye
  uganda: ugandan
  uk: united_kingdom great_britain britain british
  ukraine: ukrainian
  uruguay: uruguayan
  usa: united_states_america united_states us america american
  ussr: soviet_union soviet
  uzbekistan: uzbek
  venezuela: venezuelan
  vietnam: vietnamese viet_nam
  wales: welsh
  yemen: yemeni
  yugoslavia: yugoslav
  zambia: zambian
  zimbabwe: zimbabwean
