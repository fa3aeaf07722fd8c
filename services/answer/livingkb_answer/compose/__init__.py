"""From a question to plans, by a search over the ways in which its words fit together.

`tagging` finds what each stretch of the question may stand for in this KB. `questions`, `noun_phrases` and
the modules that those call are the grammar, which builds `phrases` from the terms. A plan survives only if
every word is a term, an operator or a filler in `vocabulary.yaml`, and `plausibility` has nothing against it.
Each loose step has a cost, and only the cheapest plans are proposed.
"""
