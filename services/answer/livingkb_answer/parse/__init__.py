"""From a question to the ways in which it can be read. Nothing here reads the graph.

A reading accounts for every word but its names, so a harder question never passes for an easier one.
"""
