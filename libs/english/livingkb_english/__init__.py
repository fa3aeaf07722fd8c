"""General English: its word lists, and how its words, sentences, dates and numbers are written.

Each list is defined once, under its grammatical name, in `data/`, and `word_lists` composes them. `tokens`
and `sentences` cut a text up, `morphology` knows a word's forms, `dates` and `numbers` read values, and
`keyphrases` finds what a text is about.

Wording that only one feature needs stays beside that feature. The search terms and name keys of
`livingkb_knowledge` are part of the stored format, so they use nothing from here.
"""
