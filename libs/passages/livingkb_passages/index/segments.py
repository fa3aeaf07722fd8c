"""Batches of excerpts that never change, so that a commit indexes only what it adds.

An excerpt that ends is marked, and stays in its segment until half of that has ended. A segment is merged
into the one before it once it is half as large, unless the two are more than `MOST_ROWS`. So there are few,
an excerpt is seldom indexed again, and no merge takes long.
"""

import hashlib
import json
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from livingkb_passages.index.arrays import Array, packed, unmap, unpacked
from livingkb_passages.index.vector_index import Rows, VectorIndex, signs_of
from livingkb_store.graph.index_cache import Content
from livingkb_store.graph.reader import Excerpt, Opened
from livingkb_store.graph.scope import Scope

Mask = NDArray[np.bool_]

# Up to this, a row's number takes two bytes.
MOST_ROWS = 2**16
_ROWS_AT_ONCE = 512


def text_order(excerpt: Excerpt) -> tuple[str, int, int, str]:
    return excerpt.source_id, excerpt.place, excerpt.start, excerpt.id


class Segment:
    """Each excerpt is a row, in `text_order`. `name` is that of its file in the store's cache."""

    def __init__(self, content: Content, name: str | None = None) -> None:
        self.content, self.name = content, name
        self._arrays = arrays = unpacked(content)
        self.lengths, self.opened = arrays["lengths"], arrays["opened"]
        self._terms, self._term_starts = arrays["terms"], arrays["term_starts"]
        self._source_ids: list[str] = json.loads(arrays["source_ids"].tobytes())

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def vector_index(self) -> VectorIndex:
        index = VectorIndex(self._arrays["signs"])
        unmap(self._arrays["signs"], self.content)
        return index

    def excerpt(self, row: int) -> Excerpt:
        """Without its words and its vector."""
        own = self._arrays
        key, evidence, claim = (own[name][row].decode() for name in ("id", "evidence", "claim"))
        place, start, end = own["places"][row].tolist()
        return Excerpt(
            key, evidence, claim, self._source_ids[own["sources"][row]], place, start, end, b"", b""
        )

    def whole(self, mask: Mask) -> Iterator[Opened]:
        """The rows in the mask, as they came."""
        own = self._arrays
        codes = np.repeat(self._terms, np.diff(self._term_starts))
        order = np.argsort(own["rows"], kind="stable")
        words = np.repeat(codes[order], own["counts"][order]).tobytes()
        ends = [0, *(4 * np.cumsum(self.lengths, dtype=np.int64)).tolist()]
        for row in np.flatnonzero(mask).tolist():
            rest = words[ends[row] : ends[row + 1]], own["vectors"][row].tobytes()
            yield Opened(int(self.opened[row]), Excerpt._make((*self.excerpt(row)[:-2], *rest)))

    def cosines(self, packed: bytes, rows: Rows) -> NDArray[np.float64]:
        """Sums of these small whole numbers are exact, in whatever order they are added."""
        vector = np.frombuffer(packed, np.int8).astype(np.float32)
        products = np.empty(len(rows), np.float32)
        for some in (slice(first, first + _ROWS_AT_ONCE) for first in range(0, len(rows), _ROWS_AT_ONCE)):
            products[some] = self._arrays["vectors"][rows[some]].astype(np.float32) @ vector
        # A few scattered rows bring in their neighbours, and soon the process would hold every vector.
        unmap(self._arrays["vectors"], self.content)
        return np.asarray(products / self._arrays["norms"][rows] / np.linalg.norm(vector), np.float64)

    def postings(self, codes: Sequence[np.uint32]) -> tuple[Array, Array] | None:
        """The rows that have all the terms, in order, and how often each has the one that it has least."""
        found = []
        for code in codes:
            at = self._terms.searchsorted(code)
            if at == len(self._terms) or self._terms[at] != code:
                return None
            span = slice(self._term_starts[at], self._term_starts[at + 1])
            found.append((self._arrays["rows"][span], self._arrays["counts"][span]))
        (rows, counts), *others = sorted(found, key=lambda each: len(each[0]))
        for their_rows, their_counts in others:
            places = their_rows[:-1].searchsorted(rows)
            both = their_rows[places] == rows
            rows, counts = rows[both], np.minimum(counts[both], their_counts[places[both]])
        return rows, counts

    def sources_of(self, rows: Rows | Mask) -> NDArray[np.uint64]:
        """A hash of each one's id, once."""
        has = np.zeros(len(self._source_ids), bool)
        has[self._arrays["sources"][rows]] = True
        return np.asarray(self._arrays["source_hashes"][has])

    def mask(self, scope: Scope) -> Mask:
        ids = self._source_ids
        held = np.full(len(ids), scope.starts is None)
        for start in scope.starts or ():
            held[_beginning_with(start, ids)] = True
        if scope.hidden:
            held &= ~np.fromiter(map(scope.hidden.__contains__, ids), bool, len(ids))
        return np.repeat(held, np.diff(self._arrays["source_starts"]))

    def rows_of(self, source_id: str) -> range:
        number = bisect_left(self._source_ids, source_id)
        is_here = self._source_ids[number : number + 1] == [source_id]
        return range(*self._arrays["source_starts"][number : number + 2]) if is_here else range(0)

    def row_from(self, rows: range, place: int) -> int:
        """The first of a source's rows that is not before that place."""
        return bisect_left(self._arrays["places"][:, 0], place, rows.start, rows.stop)

    def rows_with(self, ids: NDArray[np.bytes_]) -> Rows:
        own, order = self._arrays["id"], self._arrays["by_id"]
        rows = order[np.minimum(own.searchsorted(ids, sorter=order), len(own) - 1)]
        return np.asarray(rows[own[rows] == ids])


def segment_of(opened: Collection[Opened]) -> Segment:
    revisions, excerpts = zip(*sorted(opened, key=lambda each: text_order(each.excerpt)), strict=True)
    sizes = {key: len(list(own)) for key, own in groupby(each.source_id for each in excerpts)}
    hashes = b"".join(hashlib.blake2b(key.encode(), digest_size=8).digest() for key in sizes)
    vectors = np.frombuffer(b"".join(each.vector for each in excerpts), np.int8).reshape(len(excerpts), -1)
    ids = np.array([each.id.encode() for each in excerpts])
    arrays = {
        "id": ids,
        "by_id": np.argsort(ids),
        "evidence": np.array([each.evidence.encode() for each in excerpts]),
        "claim": np.array([each.claim.encode() for each in excerpts]),
        "places": _narrowed(np.array([(each.place, each.start, each.end) for each in excerpts])),
        "opened": _narrowed(np.array(revisions)),
        "source_ids": np.frombuffer(json.dumps(list(sizes)).encode(), np.uint8),
        "source_hashes": np.frombuffer(hashes, "<u8"),
        "source_starts": np.cumsum([0, *sizes.values()]),
        "sources": _narrowed(np.repeat(np.arange(len(sizes)), list(sizes.values()))),
        "vectors": vectors,
        "norms": np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32)),
        "signs": signs_of(vectors),
    }
    return Segment(packed(arrays | _inverted(excerpts)))


def _inverted(excerpts: Sequence[Excerpt]) -> dict[str, Array]:
    """For each term, the rows that have it and how often."""
    lengths = np.array([len(each.words) // 4 for each in excerpts])
    pairs = np.empty((lengths.sum(), 2), "<u4")
    pairs[:, 0] = np.repeat(np.arange(len(excerpts), dtype=np.uint32), lengths)
    pairs[:, 1] = np.frombuffer(b"".join(each.words for each in excerpts), "<u4")
    keys = pairs.view("<u8").ravel()
    keys.sort()
    firsts = _run_starts(keys)
    counts = _narrowed(np.diff(firsts))
    rows, codes = (pairs[:, column][firsts[:-1]] for column in (0, 1))
    starts = _run_starts(codes)
    return {
        "lengths": _narrowed(lengths),
        "terms": codes[starts[:-1]],
        "term_starts": starts,
        "rows": _narrowed(rows),
        "counts": counts,
    }


def _run_starts(ordered: Array) -> Rows:
    """Where each run of equal values starts, and where the last ends."""
    is_start = np.ones(len(ordered) + 1, bool)
    is_start[1:-1] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_start)


def _narrowed(numbers: Array) -> Array:
    """None of them is negative."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _beginning_with(start: str, ordered: Sequence[str]) -> slice:
    return slice(bisect_left(ordered, start), bisect_right(ordered, start, key=lambda own: own[: len(start)]))


@dataclass(frozen=True, eq=False)
class LiveSegment:
    """A segment at one revision."""

    segment: Segment
    live: Mask

    def __len__(self) -> int:
        return int(np.count_nonzero(self.live))

    def without(self, ids: NDArray[np.bytes_]) -> "LiveSegment":
        live = self.live.copy()
        live[self.segment.rows_with(ids)] = False
        return LiveSegment(self.segment, live)

    def opened_by(self, revision: int) -> "LiveSegment":
        return LiveSegment(self.segment, self.live & (self.segment.opened <= revision))


def changed(
    segments: Sequence[LiveSegment], closed: Collection[str], opened: Collection[Opened]
) -> list[LiveSegment]:
    """Oldest first. The segments that are given stay as they are, for the questions that are reading them."""
    if closed:
        ids = np.array([key.encode() for key in closed])
        segments = [each.without(ids) for each in segments]
    parts = [each for each in (*segments, *([_indexed(opened, segments)] if opened else ())) if len(each)]
    bounds = _merge_bounds(list(map(len, parts)))
    return [_merged(parts[first:end], parts) for first, end in pairwise(bounds)]


def _merge_bounds(sizes: Sequence[int]) -> list[int]:
    bounds = [0]
    for end in range(1, len(sizes) + 1):
        while len(bounds) > 1:
            before, own = sum(sizes[bounds[-2] : bounds[-1]]), sum(sizes[bounds[-1] : end])
            if before > 2 * own or before + own > MOST_ROWS:
                break
            bounds.pop()
        bounds.append(end)
    return bounds


def _merged(parts: Sequence[LiveSegment], among: Sequence[LiveSegment]) -> LiveSegment:
    if len(parts) == 1 and 2 * len(parts[0]) > len(parts[0].segment):
        return parts[0]
    return _indexed([each for part in parts for each in part.segment.whole(part.live)], among)


def _indexed(opened: Collection[Opened], among: Sequence[LiveSegment]) -> LiveSegment:
    # Indexing so many takes much memory for a moment, so the other segments give up theirs.
    for each in among if len(opened) > MOST_ROWS // 8 else ():
        unmap(np.frombuffer(each.segment.content, np.uint8), each.segment.content)
    return LiveSegment(segment_of(opened), np.ones(len(opened), bool))
