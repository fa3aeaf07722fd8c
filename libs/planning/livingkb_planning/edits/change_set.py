"""An edit, worked out: the entries that it opens and closes, a transaction at a time."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple, Self

from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import IDENTITY, LINEAGE, NAMING, Claim
from livingkb_contracts.ontology.model import Ontology
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_store.graph.changes import Delta, Entries, Ruling

_CLAIMS_PER_STEP = 2_000


class Move(NamedTuple):
    """Evidence that leaves one claim for another. Either may be missing."""

    before: Claim | None
    after: Claim | None


@dataclass
class ChangeSet:
    # Can be read several times. An undo may be as large as any import, so it is never held whole.
    deltas: Callable[[], AsyncIterator[Delta]]
    notes: list[str] = field(default_factory=list)
    # The ontology afterwards, if the edit changes it.
    ontology: Ontology | None = None
    # The properties whose claims the notes speak for.
    unlisted: frozenset[str] = LINEAGE
    steps: int = 0
    leaving: ClosingEvidence = field(default_factory=ClosingEvidence)
    # The claims and sources whose evidence it only replaces, which is no news to a reviewer.
    renewed: set[tuple[str, str]] = field(default_factory=set)
    # The names that it gives, without their evidence.
    naming: list[Claim] = field(default_factory=list)

    @classmethod
    async def surveyed(cls, deltas: Callable[[], AsyncIterator[Delta]], notes: list[str]) -> Self:
        work = cls(deltas, notes)
        opened: set[tuple[str, str]] = set()
        async for delta in deltas():
            work.steps += 1
            opened |= _support(delta.opened)
            work.renewed |= _support(delta.closed)
            work.leaving.evidence_ids.update(delta.closed.endings().evidence)
            naming = (claim for claim in delta.opened.claims if claim.property in NAMING)
            work.naming += [claim.model_copy(update={"evidence": ()}) for claim in naming]
        work.renewed &= opened
        return work

    @classmethod
    async def of(cls, moves: Iterable[Move], rulings: Sequence[Ruling], notes: list[str]) -> Self:
        """Each move is made in one step, so a question asked meanwhile finds its claim on one side."""
        steps = zip_longest(batched(moves, _CLAIMS_PER_STEP), batched(rulings, _CLAIMS_PER_STEP))
        planned = [delta_of(some or [], ruled or []) for some, ruled in steps]

        async def deltas() -> AsyncIterator[Delta]:
            for delta in planned:
                yield delta

        return await cls.surveyed(deltas, notes)

    def moving_names(self) -> Self:
        return replace(self, unlisted=LINEAGE | IDENTITY)


def _support(entries: Entries) -> set[tuple[str, str]]:
    return {(claim.id, source_id) for claim in entries.claims for source_id in claim.sources}


def delta_of(moves: list[Move], rulings: list[Ruling]) -> Delta:
    return Delta(
        opened=Entries(claims=[move.after for move in moves if move.after], rulings=rulings),
        closed=Entries(claims=[move.before for move in moves if move.before]),
    )
