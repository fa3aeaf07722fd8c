"""Auditing the five promises over the stored data, without changing any.

`service` pins a revision and goes through the commits. For each, `commits/` finds what its reviewer agreed
to, and holds the graph to that. `evidence` and `indexes` look at each stored row, and `records` at every
diff. `faults.yaml` has all that can be found, and `tally` keeps count.
"""

from livingkb_console.audit.service import Auditor

__all__ = ["Auditor"]
