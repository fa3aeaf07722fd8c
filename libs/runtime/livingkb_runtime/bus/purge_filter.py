"""Dropping the messages about a purged diff, which the bus may deliver at any later time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from livingkb_contracts.messages import Message, Submitted
from livingkb_runtime.bus.consumer import M, Stage
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.tombstones import Tombstones


def dropping_late(stage: Stage[M], diff_repo: DiffRepository) -> Stage[M]:
    """The diff is looked at again afterwards, because a purge may overtake an agent that is at work."""
    is_late = partial(Tombstones(diff_repo).is_late, with_parts=issubclass(stage.takes, Submitted))

    async def agent(message: M) -> Sequence[Message]:
        if await is_late(message.diff_id):
            return []
        try:
            replies = await stage.agent(message)
        except Exception:
            # A dead letter would be one more copy of the text.
            if await is_late(message.diff_id):
                return []
            raise
        return [] if await is_late(message.diff_id) else replies

    return replace(stage, agent=agent)
