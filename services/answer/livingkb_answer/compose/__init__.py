"""From a question to plans, by a search over the ways in which its words fit together.

`tagging` finds what each stretch of the question may stand for in this KB. `questions`, `noun_phrases`,
`conditions` and `rankings` are the grammar, which builds `phrases` from those terms. A plan survives only if
every word is a term, an operator or a filler in `vocabulary.yaml`. Each loose step has a cost, and
`choosing` executes the cheapest plans and compares their results.
"""
