"""The index of the live excerpts.

`follower` reads what commits change into `segments`, and `checkpoints` keeps those for the next process.
`search` ranks by words and by meaning, and in a large KB asks `vector_index` which excerpts are worth it.
"""
