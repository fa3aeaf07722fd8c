"""A diff's withdrawals paired with what takes their place, and the difference of each pair."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

from rapidfuzz.distance import Indel

from livingkb_console.review.listings import pages
from livingkb_contracts.diffs.review import Change, Changes, ClaimView, Listing, Piece, StatementView
from livingkb_contracts.ontology.model import Ontology
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository

View = TypeVar("View", ClaimView, StatementView)

MOST_PAIRED = 1_000
_ALIKE = 0.4
_TOKEN = re.compile(r"\w+(?:[.,'’]\w+)*|\s+|.", re.DOTALL)


async def changes_of(record: DiffRecord, diff_repo: DiffRepository, ontology: Ontology) -> Changes:
    async def first(listing: Listing, kind: type[View], slots: set[Hashable] | None = None) -> list[View]:
        found: list[View] = []
        async for items, _ in pages(record, listing, 0, diff_repo, ontology):
            found += (
                each for each in items if isinstance(each, kind) and (not slots or _slot(each) in slots)
            )
            if len(found) >= MOST_PAIRED:
                break
        return found[:MOST_PAIRED]

    counts = record.counts
    old_claims = await first("withdrawn", ClaimView) if counts.claims else []
    old_texts = await first("withdrawn_statements", StatementView) if counts.statements else []
    new_claims = await first("claims", ClaimView, set(map(_slot, old_claims))) if old_claims else []
    new_texts = await first("statements", StatementView) if old_texts else []

    def paired() -> list[Change]:
        return [
            *(
                _change(*pair, pair[0].sentence, pair[1].sentence)
                for pair in _claim_pairs(old_claims, new_claims)
            ),
            *(_change(*pair, pair[0].text, pair[1].text) for pair in _text_pairs(old_texts, new_texts)),
        ]

    is_complete = max(len(old_claims), len(old_texts), len(new_claims), len(new_texts)) < MOST_PAIRED
    return Changes(items=await asyncio.to_thread(paired), complete=is_complete)


def _slot(view: ClaimView | StatementView) -> Hashable:
    if isinstance(view, StatementView):
        return view.document_id
    return view.subject.id, view.property, tuple((view.record or {}).items())


def _claim_pairs(old: Sequence[ClaimView], new: Sequence[ClaimView]) -> Iterator[tuple[ClaimView, ClaimView]]:
    waiting = defaultdict(list)
    for view in old:
        waiting[_slot(view)].append(view)
    return ((waiting[_slot(view)].pop(0), view) for view in new if waiting[_slot(view)])


def _text_pairs(
    old: Sequence[StatementView], new: Sequence[StatementView]
) -> list[tuple[StatementView, StatementView]]:
    """The most alike first, each at most once; then in the new version's order."""
    before, after = ([set(re.findall(r"\w+", view.text.casefold())) for view in side] for side in (old, new))
    having = defaultdict(list)
    for index, words in enumerate(before):
        for word in words:
            having[word].append(index)
    scored = [
        (
            2 * shared / (len(before[index]) + len(words)),
            old[index].headings == new[place].headings,
            index,
            place,
        )
        for place, words in enumerate(after)
        for index, shared in Counter(each for word in words for each in having.get(word, ())).most_common(20)
    ]
    pairs: dict[int, int] = {}
    for likeness, _, index, place in sorted(scored, reverse=True):
        if likeness >= _ALIKE and place not in pairs and index not in pairs.values():
            pairs[place] = index
    return [(old[index], new[place]) for place, index in sorted(pairs.items())]


def _change(before: View, after: View, old: str, new: str) -> Change:
    one, other = _TOKEN.findall(old), _TOKEN.findall(new)
    pieces: list[Piece] = []
    removed: str = ""
    added: str = ""
    for kind, first, last, start, end in Indel.opcodes(one, other).as_list():
        was, now = "".join(one[first:last]), "".join(other[start:end])
        # A space that two changed words happen to share would cut one change into many.
        if kind == "equal" and (was.strip() or not (removed or added)):
            pieces += [*_differing(removed, added), Piece(text=was, kind="same")]
            removed = added = ""
        else:
            removed += was
            added += now
    return Change(before=before, after=after, pieces=[*pieces, *_differing(removed, added)])


def _differing(removed: str, added: str) -> list[Piece]:
    both = (Piece(text=removed, kind="removed"), Piece(text=added, kind="added"))
    return [piece for piece in both if piece.text]
