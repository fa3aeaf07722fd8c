"""The graph as a diff would leave it, and the conflicts and endings in that."""
