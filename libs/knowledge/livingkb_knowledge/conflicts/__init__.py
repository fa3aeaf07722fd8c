"""Finding the claims that cannot all be true, in the graph as it is or as a diff would leave it.

`direct` finds two claims that contradict each other outright, `disjointness` a thing of two kinds that
exclude each other, and `deductions` a claim whose opposite can be proved. `scan` goes through a property.
"""
