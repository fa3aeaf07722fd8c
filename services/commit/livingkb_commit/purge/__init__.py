"""Erasing a source, once its purge has withdrawn it.

`livingkb_planning.purge` works out what nothing else says. `redaction` takes that out of what `other_diffs`
showed their reviewers, and `gaps` out of the unanswered questions. `purger` has the order of the steps.
"""
