"""The columns of large tables, held as arrays, so that a question does not read each cell from the store.

`column` reads one, `cache` keeps it while it is true, and `selection` filters, groups and ranks rows by them.
Only `cache` may be imported at the top of another module, since the others import numpy.
"""
