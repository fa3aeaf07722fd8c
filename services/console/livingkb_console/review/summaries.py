"""A large diff in brief: what each property holds, and a sample of its subjects."""

import asyncio
import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from livingkb_console.review.listings import pages
from livingkb_contracts.base import digest
from livingkb_contracts.diffs.previews import DiffSummary, PropertySummary, ValueCount
from livingkb_contracts.diffs.review import ClaimView, Item, Target
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository

_SAMPLED_SUBJECTS = 20
_CLAIMS_PER_SUBJECT = 100
_EXAMPLES, _MISFITS_SHOWN = 3, 10


async def summary_of(record: DiffRecord, diff_repo: DiffRepository, stored: Ontology) -> DiffSummary:
    review = await diff_repo.review(record.diff_id, record.digest).get(0) if record.digest else None
    declared = [view.declaration for view in review.declarations] if review else []
    tally = _Tally(stored.with_declarations(declared), record.digest or "")
    async for claims, _ in pages(record, "claims", 0, diff_repo, stored):
        await asyncio.to_thread(tally.add, claims)
    return tally.summary()


@dataclass
class _Column:
    kind: str
    claims: int = 0
    subjects: set[str] = field(default_factory=set)
    values: Counter[str] = field(default_factory=Counter)
    ends: list[Target] = field(default_factory=list)
    misfits: int = 0
    misfit_examples: list[ClaimView] = field(default_factory=list)

    def add(self, claim: ClaimView) -> None:
        target = claim.object
        self.claims += 1
        self.subjects.add(claim.subject.id)
        self.values[target.label[:200]] += 1
        if self.kind in LITERAL_KINDS and target.kind != self.kind:
            self.misfits += 1
            self.misfit_examples = [*self.misfit_examples, claim][:_MISFITS_SHOWN]
        elif target.kind in ("date", "quantity"):
            ordered = sorted([*self.ends, target], key=_size)
            self.ends = [ordered[0], ordered[-1]]

    def summary(self, name: str, label: str) -> PropertySummary:
        lowest, highest = [end.label for end in self.ends] or (None, None)
        return PropertySummary(
            property=name,
            label=label,
            claims=self.claims,
            subjects=len(self.subjects),
            distinct=len(self.values),
            commonest=[ValueCount(value=text, count=n) for text, n in self.values.most_common(_EXAMPLES)],
            lowest=lowest,
            highest=highest,
            misfits=self.misfits,
            misfit_examples=self.misfit_examples,
        )


class _Tally:
    def __init__(self, ontology: Ontology, seed: str) -> None:
        self._ontology, self._seed = ontology, seed
        self._columns: dict[str, _Column] = {}
        self._subjects: set[str] = set()
        self._sample: dict[str, list[ClaimView]] = {}

    def add(self, items: Sequence[Item]) -> None:
        for claim in (item for item in items if isinstance(item, ClaimView)):
            if claim.property not in self._columns:
                declared = self._ontology.properties.get(claim.property)
                self._columns[claim.property] = _Column(declared.value if declared else "text")
            self._columns[claim.property].add(claim)
            self._subjects.add(claim.subject.id)
            self._sample.setdefault(claim.subject.id, []).append(claim)
        # The lowest hashes: a fair sample, the same each time, that a subject cannot leave and enter again.
        kept = set(heapq.nsmallest(_SAMPLED_SUBJECTS, self._sample, key=lambda key: digest(self._seed, key)))
        self._sample = {key: own[:_CLAIMS_PER_SUBJECT] for key, own in self._sample.items() if key in kept}

    def summary(self) -> DiffSummary:
        return DiffSummary(
            subjects=len(self._subjects),
            properties=[
                each.summary(name, self._ontology.label_of(name)) for name, each in self._columns.items()
            ],
            sample=[claim for own in self._sample.values() for claim in own],
        )


def _size(target: Target) -> tuple[Decimal, str]:
    if target.kind == "quantity":
        return Decimal(target.value), ""
    year = target.value[0] + target.value[1:].partition("-")[0]
    return Decimal(year), target.value
