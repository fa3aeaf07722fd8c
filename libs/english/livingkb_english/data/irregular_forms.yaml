# The forms that no suffix rule finds, each with its base form.

past_tenses:
  {ate: eat, began: begin, came: come, gave: give, got: get, grew: grow, had: have, knew: know, ran: run, saw: see,
   spoke: speak, took: take, went: go, wrote: write}
past_participles:
  {chosen: choose, drawn: draw, driven: drive, eaten: eat, given: give, grown: grow, known: know, overseen: oversee,
   seen: see, spoken: speak, taken: take, written: write}
past_tenses_and_participles:
  {bought: buy, built: build, held: hold, kept: keep, led: lead, made: make, met: meet, paid: pay, sent: send,
   sold: sell, taught: teach, won: win}
# These are base forms too ("Did she found it?"), so they do not show a tense.
ambiguous_participles: {found: find, run: run}
# Counted as a form of its noun, since nobody asks with "bear". It shows no tense either.
nominal_participles: {born: birth}
# Regular, but too short for the suffix rules.
short_forms: {died: die, dies: die, dying: die, goes: go, used: use, uses: use, using: use}

irregular_plurals:
  {people: person, children: child, men: man, women: woman, wives: wife, mice: mouse, geese: goose, teeth: tooth,
   feet: foot, oxen: ox, fungi: fungus, cacti: cactus, bacteria: bacterium, larvae: larva, lice: louse}
# Only for a word that is known to be a noun: "leaves" is a verb too.
plurals_in_ves: {wolves: wolf, leaves: leaf, knives: knife, calves: calf}
# These end in "s", and have no singular without it.
invariant_nouns: >-
  diabetes measles mumps rabies herpes scabies shingles species series news lens gas means headquarters clothes aids
# These can be plural with no ending to show it.
zero_plurals: fish sheep deer cattle livestock poultry aircraft software species
