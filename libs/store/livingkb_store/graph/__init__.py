"""The ports to the knowledge graph, and the views built on them."""
