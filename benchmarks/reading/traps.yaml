# Model-written and model-labelled. Each twin is set in traps of every kind, by the frames below and by its
# own "negated" and "future" wordings. The claim is [subject, property, value].
twins:
  - claim: [Ilka Morrow, place_of_birth, Tarnwick]
    says: Ilka Morrow was born in Tarnwick
    negated: [Ilka Morrow was not born in Tarnwick, "Ilka Morrow wasn't born in Tarnwick, but in Brea"]
    future: Ilka Morrow will be born in Tarnwick
  - claim: [Oren Talvik, date_of_birth, "1951"]
    says: Oren Talvik was born in 1951
    negated: [Oren Talvik was not born in 1951, "Oren Talvik was born in 1952, not in 1951"]
    future: Oren Talvik was due to be born in 1951
  - claim: [Mara Quist, place_of_death, Lisbon]
    says: Mara Quist died in Lisbon
    negated: [Mara Quist did not die in Lisbon, Mara Quist nearly died in Lisbon]
    future: Mara Quist hopes to die in Lisbon
  - claim: [Joss Emberly, date_of_death, "1988"]
    says: Joss Emberly died in 1988
    negated: [Joss Emberly did not die in 1988, Joss Emberly almost died in 1988]
    future: Doctors expected Joss Emberly to die in 1988
  - claim: [Neva Corlis, employer, Brightmoor]
    says: Neva Corlis works at Brightmoor
    negated: [Neva Corlis does not work at Brightmoor, Neva Corlis has never worked for Brightmoor]
    future: Neva Corlis will work at Brightmoor
  - claim: [Avi Strand, spouse, Brea Holt]
    says: Avi Strand married Brea Holt
    negated: [Avi Strand never married Brea Holt, Avi Strand refused to marry Brea Holt]
    future: Avi Strand is going to marry Brea Holt
  - claim: [Isa Brenholt, education, Dunmere University]
    says: Isa Brenholt graduated from Dunmere University
    negated: [Isa Brenholt did not graduate from Dunmere University, Isa Brenholt failed to graduate from Dunmere University]
    future: Isa Brenholt is expected to graduate from Dunmere University
  - claim: [Tomas Revik, member_of, Orland Chess Club]
    says: Tomas Revik is a member of the Orland Chess Club
    negated: [Tomas Revik is not a member of the Orland Chess Club, Tomas Revik was never a member of the Orland Chess Club]
    future: Tomas Revik wants to become a member of the Orland Chess Club
  - claim: [Calder Mill, founded, "1874"]
    says: Calder Mill was founded in 1874
    negated: [Calder Mill was not founded in 1874, Calder Mill cannot have been founded in 1874]
    future: Calder Mill was to be founded in 1874
  - claim: [Lorne Ferry, founded_by, Edda Marsh]
    says: Edda Marsh founded Lorne Ferry
    negated: [Lorne Ferry was not founded by Edda Marsh, It was not Edda Marsh who founded Lorne Ferry]
    future: Edda Marsh plans to found Lorne Ferry
  - claim: [Pellam Works, headquarters, Oslo]
    says: Pellam Works is headquartered in Oslo
    negated: [Pellam Works is not headquartered in Oslo, Pellam Works is no longer headquartered in Oslo]
    future: Pellam Works will be headquartered in Oslo
  - claim: [Runa Velde, nationalities, Danish]
    says: Runa Velde is a Danish painter
    negated: [Runa Velde is not Danish, Runa Velde is no Danish painter]
    future: Runa Velde will become a Danish citizen
  - claim: [Piet Aldous, residence, Vienna]
    says: Piet Aldous lives in Vienna
    negated: [Piet Aldous does not live in Vienna, Neither Piet Aldous nor his sister lives in Vienna]
    future: Piet Aldous intends to live in Vienna
  - claim: [zeolin dust, causes, amber cough]
    says: Zeolin dust causes amber cough
    negated: [Zeolin dust does not cause amber cough, There is no sign that zeolin dust causes amber cough]
    future: Zeolin dust will cause amber cough
  - claim: [Velmor K410, is_a, pump]
    says: The Velmor K410 is a pump
    negated: [The Velmor K410 is not a pump, The Velmor K410 is anything but a pump]
    future: The Velmor K410 will be a pump
  - claim: [Sella Norrin, spouse, Karl Norrin]
    says: Sella Norrin is the wife of Karl Norrin
    negated: [Sella Norrin is not the wife of Karl Norrin, Sella Norrin pretended to be the wife of Karl Norrin]
    future: Sella Norrin is the future wife of Karl Norrin
  - claim: [Dorn Haskel, employer, Avik University]
    says: Dorn Haskel is a professor at Avik University
    negated: [Dorn Haskel is not a professor at Avik University, Dorn Haskel posed as a professor at Avik University]
    future: Dorn Haskel has applied to be a professor at Avik University
  - claim: [Harrow Glass, parent_organization, Norland Group]
    says: Harrow Glass is a subsidiary of Norland Group
    negated: [Harrow Glass is not a subsidiary of Norland Group, Harrow Glass ceased to be a subsidiary of Norland Group]
    future: Harrow Glass is set to become a subsidiary of Norland Group

frames:
  rumoured:
    - Some claim that {}.
    - It is rumoured that {}.
    - "{}, or so the story goes."
    - Word has it that {}.
    - "{}, people say."
    - According to gossip, {}.
    - A popular belief holds that {}.
    - An anonymous post suggested {}.
  conditional:
    - If {}, the register must be changed.
    - "{} if the letter is genuine."
    - Suppose {}.
    - The heirs get nothing unless {}.
    - Nobody knows whether {}.
    - Perhaps {}.
  denied:
    - '"{}" is a lie, the family said.'
    - The archivist denied that {}.
    - The claim that {} is false.
    - '"It is not true that {}," she said.'
    - The newspaper retracted its report that {}.
    - "The first edition says {}, which is a mistake."
