"""Reading English prose.

`reader` leads, through a document's `paragraphs`. For each sentence, `mentions` finds the names and says who
is meant, `syntax` parses it into who does what, and `modality` says whether that is asserted. The `rules`
turn these into relations, `entailment_filter` may veto one, and `to_findings` writes it down.
"""
