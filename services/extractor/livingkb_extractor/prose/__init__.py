"""Reading English prose.

`reader` leads, through a document's `paragraphs`. A sentence's `names` are found and its `outline` is parsed.
`cast` and `reference` say who is meant, `frames` who does what, and `stance` whether that is asserted.
`terms` tells what only looks like a name, and `register` which texts are to be read more strictly.
The modules of `rules` turn these into relations, `checking` may veto one, and `noting` writes it down.
"""
