"""Working out what a diff would do to the graph.

The linker and the writer do so for its review, and commit does so again if the graph has moved since.
"""
