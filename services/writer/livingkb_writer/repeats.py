"""What a reviewer has already seen in the version of the source that is in force."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from livingkb_contracts.base import quick_digest
from livingkb_contracts.knowledge.claims import IDENTITY, LABEL, Claim, Evidence
from livingkb_knowledge.text.cell_locators import RowPlace, cell_place, is_in_row_named
from livingkb_planning.packed_sets import PackedDigests
from livingkb_store.graph.snapshot import Snapshot


async def repeated(claims: Iterable[Claim], source_id: str, snapshot: Snapshot) -> list[int]:
    """The positions of the claims that the source supports now, in the same words."""
    if not await snapshot.reader.sources([source_id], snapshot.revision):
        return []
    claims = list(claims)
    stored = await snapshot.claims([claim.id for claim in claims], source_id)
    said = {_saying(claim, item) for claim in stored for item in claim.evidence}
    return [
        position
        for position, claim in enumerate(claims)
        if all(_saying(claim, item) in said for item in claim.evidence)
    ]


class RowPrints:
    """Fingerprints of a source's tables, which ignore empty rows and where each table stands."""

    def __init__(self) -> None:
        self._seen = PackedDigests()
        # For each sheet, by the row's number: the sum of the hashes of what that row says.
        self._sheets: defaultdict[str, Counter[int]] = defaultdict(Counter)

    def add(self, claims: Iterable[Claim]) -> None:
        found = {quick_digest(key, row): (key, row) for claim in claims for key, row in _in_rows(claim)}
        for again in self._seen.update(found):
            del found[again]
        for key, row in found.values():
            self._sheets[row.sheet][row.number] += hash(key)

    @property
    def counts(self) -> int:
        """Of how many rows give each value and name each entity."""
        return sum(rows.total() for rows in self._sheets.values())

    @property
    def order(self) -> int:
        return sum(hash(tuple(rows[at] for at in sorted(rows))) for rows in self._sheets.values())


def _in_rows(claim: Claim) -> Iterator[tuple[str, RowPlace]]:
    for item in claim.evidence:
        is_value = claim.property not in IDENTITY
        # Which of a table's other cells are quoted for a name depends on where it is cut into parts.
        names_its_row = claim.property == LABEL and is_in_row_named(claim.object.value, item.locator)
        if (is_value or names_its_row) and (cell := cell_place(item.source_id, item.locator)):
            yield claim.subject, cell.row
            if is_value:
                yield claim.id, cell.row


def _saying(claim: Claim, evidence: Evidence) -> Hashable:
    # A name or a type quotes its first use in each part, which is another one whenever the cuts move.
    return claim.id if claim.property in IDENTITY else (claim.id, evidence.wording())
