"""Erasing a source, once its purge has withdrawn it.

`losses` works out what nothing else says, and `ids` which entities need another id for that. `redaction`
takes it out of what `bystanders`, the other diffs, showed their reviewers, and `gaps` out of the unanswered
questions. `purger` has the order of the steps, and `caveats`
tells the purge's reviewer beforehand what will stay.
"""

from livingkb_commit.purge.other_diffs import forget_if_cut_short
from livingkb_commit.purge.purger import Purger
from livingkb_writer.purge_warnings import PurgeWarnings

__all__ = ["PurgeWarnings", "Purger", "forget_if_cut_short"]
