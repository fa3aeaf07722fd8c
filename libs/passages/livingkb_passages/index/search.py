"""The live excerpts of one revision and one scope, searched by words (BM25) and by meaning.

A result depends only on the excerpts that are seen, and not on the others or on how the index grew. The
search runs here, above the stores, so both give the same. The stores' own full-text and vector indexes would
differ from each other, and know nothing of revisions.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from livingkb_passages.index.arrays import Array
from livingkb_passages.index.segments import LiveSegment, Mask, Segment, text_order
from livingkb_passages.index.vector_index import Rows, candidates
from livingkb_runtime.excerpt_encoding import word_code
from livingkb_store.graph.reader import Excerpt
from livingkb_store.graph.scope import Scope

Scores = NDArray[np.float64]
# Terms that must all be there.
Phrase = tuple[str, ...]
# The ways of saying one thing, each with its weight. In each excerpt only the best counts.
Wordings = Mapping[Phrase, float]

# Of more excerpts than this, only the best by words and the best by the vector index are scored in full.
EXACT_UP_TO, CANDIDATES = 20_000, 1_500

_SATURATION, _LENGTH_NORM = 1.2, 0.6
# A term says too little to be worth looking up if it occurs more often than both of these.
_COMMON, _COMMON_PER_EXCERPT = 2_000, 0.1
_MANY_SOURCES, _MOST = 5, 0.75
_SORTED_AT_FIRST = 64


class _Seen(NamedTuple):
    """The rows of a segment that are live and in scope. A row's position is `start` more than its number."""

    segment: Segment
    mask: Mask
    start: int

    def having(self, codes: Sequence[np.uint32]) -> Array:
        found = self.segment.postings(codes)
        return np.empty(0, np.intp) if found is None else found[0][self.mask[found[0]]]

    def walk(self, source_id: str, place: int, step: int) -> Iterator[Excerpt]:
        own = self.segment.rows_of(source_id)
        first = self.segment.row_from(own, place)
        rows = range(first, own.stop) if step > 0 else range(first - 1, own.start - 1, -1)
        return (self.segment.excerpt(row) for row in rows if self.mask[row])


class Index:
    """What is not seen counts in no statistic. Excerpts come without their words and vectors."""

    def __init__(self, segments: Sequence[LiveSegment], scope: Scope | None = None) -> None:
        self._parts: list[_Seen] = []
        self._positions = self._count = 0
        for each in segments:
            mask = each.live & each.segment.mask(scope) if scope else each.live
            if count := int(np.count_nonzero(mask)):
                self._parts.append(_Seen(each.segment, mask, self._positions))
                self._positions += len(mask)
                self._count += count

    def __len__(self) -> int:
        return self._count

    def nearest(
        self, vectors: Sequence[bytes], words: Sequence[Wordings], words_weight: float, count: int
    ) -> dict[Excerpt, float]:
        """The best by their cosine with the nearest of the vectors plus their BM25, each with that cosine."""
        by_words = self._by_words(words)
        is_exact = len(self) <= max(EXACT_UP_TO, count)
        positions = np.flatnonzero(self._mask) if is_exact else self._candidates(vectors, by_words, count)
        by_part = list(self._split(positions))
        cosines = np.max(
            [
                np.concatenate([part.segment.cosines(each, rows) for part, rows in by_part])
                for each in vectors
            ],
            axis=0,
        )
        best = islice(self._ranked(cosines + words_weight * by_words[positions], positions), count)
        return {excerpt: float(cosines[positions.searchsorted(position)]) for position, excerpt in best}

    def claims_with_all(self, terms: Iterable[str], limit: int) -> list[str]:
        """The ids of the best statements, each of which has every term in one excerpt or its headings."""
        phrase = tuple(sorted(terms))
        positions, _ = self._postings(phrase)
        scores = self._by_words([{(term,): 1} for term in phrase])[positions]
        claims: dict[str, None] = {}
        for _, excerpt in self._ranked(scores, positions):
            if len(claims) == limit:
                break
            claims[excerpt.claim] = None
        return list(claims)

    def having(self, phrase: Phrase) -> Iterator[Excerpt]:
        """Those with all its words, in the order of the text."""
        codes = _codes(phrase)
        found = (map(each.segment.excerpt, each.having(codes)) for each in self._parts)
        return heapq.merge(*found, key=text_order)

    def sharing(self, terms: Sequence[str], least: int, count: int, besides: str) -> list[Excerpt]:
        """Those of other sources that have most of the terms. It reads only the rows that have one."""
        common = max(_COMMON, _COMMON_PER_EXCERPT * len(self))
        postings = (self._postings((term,)) for term in terms)
        each_term = [positions for positions, counts in postings if counts.sum() <= common]
        shared = np.zeros(self._positions, np.int32)
        for positions in each_term:
            shared[positions] += 1
        for part in self._parts:
            own = part.segment.rows_of(besides)
            shared[part.start + own.start : part.start + own.stop] = 0
        positions = np.flatnonzero(shared >= max(1, min(least, len(each_term))))
        return [excerpt for _, excerpt in islice(self._ranked(shared[positions], positions), count)]

    def has(self, phrase: Phrase) -> bool:
        codes = _codes(phrase)
        return any(len(each.having(codes)) for each in self._parts)

    def is_in_most_sources(self, term: str) -> bool:
        codes, enough = _codes((term,)), max(_MANY_SOURCES, math.floor(_MOST * self._source_count) + 1)
        rows = [each.having(codes) for each in self._parts]
        return sum(map(len, rows)) >= enough and self._sources_among(rows) >= enough

    def statements_from(self, source_id: str, place: int, step: int) -> Iterator[Excerpt]:
        """The nearest excerpt of each statement of a source: from `place` on (1), or before it (-1)."""
        walks = (each.walk(source_id, place, step) for each in self._parts if each.segment.rows_of(source_id))
        merged = heapq.merge(*walks, key=text_order, reverse=step < 0)
        return (next(own) for _, own in groupby(merged, lambda each: each.evidence))

    def beside(self, excerpt: Excerpt, step: int) -> Iterator[Excerpt]:
        """An excerpt of each statement before (-1) or after (1) its own, the nearest first."""
        return self.statements_from(excerpt.source_id, excerpt.place + (step > 0), step)

    def _candidates(self, vectors: Sequence[bytes], by_words: Scores, count: int) -> Rows:
        count, chosen = max(count, CANDIDATES), np.zeros(self._positions, bool)
        worded = np.flatnonzero(by_words > 0)
        chosen[worded[_highest(by_words[worded], count)]] = True
        indexes = [(each.segment.vector_index, each.mask) for each in self._parts]
        for vector in vectors:
            for part, rows in zip(self._parts, candidates(indexes, vector, count), strict=True):
                chosen[part.start + rows] = True
        return np.flatnonzero(chosen)

    def _by_words(self, words: Sequence[Wordings]) -> Scores:
        """One for each position."""
        total = np.zeros(self._positions)
        for wordings in words:
            np.add.at(total, *_best_of([self._bm25(*each) for each in wordings.items()]))
        return total

    def _bm25(self, phrase: Phrase, weight: float) -> tuple[Rows, Scores]:
        """A phrase counts as one word, in the excerpts that have all its words."""
        positions, counts = self._postings(phrase)
        rarity = math.log(1 + (len(self) - len(positions) + 0.5) / (len(positions) + 0.5))
        damping = self._damping.take(self._lengths.take(positions))
        return positions, weight * (rarity * counts * (_SATURATION + 1) / (counts + damping))

    def _postings(self, phrase: Phrase) -> tuple[Rows, Scores]:
        """The positions that are seen and have all its words, in order, and how often they have them."""
        codes = _codes(phrase)
        found = [(each.start, own) for each in self._parts if (own := each.segment.postings(codes))]
        positions = np.concatenate([np.empty(0, np.intp), *(rows + np.intp(at) for at, (rows, _) in found)])
        counts = np.concatenate([np.empty(0), *(counts for _, (_, counts) in found)])
        if len(self) == self._positions:
            return positions, counts
        seen = np.flatnonzero(self._mask.take(positions))
        return positions.take(seen), counts.take(seen)

    def _ranked(self, scores: Array, positions: Rows) -> Iterator[tuple[int, Excerpt]]:
        """Equal scores come in the order of the text, which does not depend on how the index grew."""
        count = _SORTED_AT_FIRST
        while len(scores):
            is_high = _highest(scores, count)
            order = np.argsort(-scores[is_high], kind="stable")
            for tied in np.split(
                positions[is_high][order], np.flatnonzero(np.diff(scores[is_high][order])) + 1
            ):
                each_part = (_numbered(part, rows) for part, rows in self._split(tied))
                yield from heapq.merge(*each_part, key=lambda each: text_order(each[1]))
            scores, positions, count = scores[~is_high], positions[~is_high], 8 * count

    def _split(self, positions: Rows) -> Iterator[tuple[_Seen, Rows]]:
        """Positions that are in order, as the rows of each part that has some."""
        bounds = [*positions.searchsorted([each.start for each in self._parts]).tolist(), len(positions)]
        for part, first, end in zip(self._parts, bounds, bounds[1:], strict=False):
            if first < end:
                yield part, positions[first:end] - part.start

    def _sources_among(self, rows: Iterable[Array]) -> int:
        each_part = [part.segment.sources_of(own) for part, own in zip(self._parts, rows, strict=True)]
        hashes = np.sort(np.concatenate(each_part))
        return len(hashes) - int(np.count_nonzero(hashes[1:] == hashes[:-1]))

    @cached_property
    def _mask(self) -> Mask:
        return np.concatenate([each.mask for each in self._parts])

    @cached_property
    def _lengths(self) -> Array:
        return np.concatenate([each.segment.lengths for each in self._parts])

    @cached_property
    def _damping(self) -> Scores:
        """For each length."""
        mean = int((self._lengths * self._mask).sum(dtype=np.int64)) / len(self) or 1
        return _SATURATION * (
            1 - _LENGTH_NORM + _LENGTH_NORM * np.arange(int(self._lengths.max()) + 1) / mean
        )

    @cached_property
    def _source_count(self) -> int:
        return self._sources_among(each.mask for each in self._parts)


def _codes(phrase: Phrase) -> list[np.uint32]:
    return [np.uint32(word_code(term)) for term in phrase]


def _highest(scores: Array, count: int) -> Mask:
    """With all that tie with the last."""
    return np.asarray(scores >= (np.partition(scores, -count)[-count] if count < len(scores) else -np.inf))


def _best_of(found: Sequence[tuple[Rows, Scores]]) -> tuple[Rows, Scores]:
    """Each position once, with its highest score."""
    found = [each for each in found if len(each[0])] or found[:1]
    if len(found) == 1:
        return found[0]
    positions, scores = (np.concatenate(each) for each in zip(*found, strict=True))
    order = np.argsort(positions, kind="stable")
    firsts = np.flatnonzero(np.diff(positions[order], prepend=-1))
    return positions[order[firsts]], np.maximum.reduceat(scores[order], firsts)


def _numbered(part: _Seen, rows: Rows) -> Iterator[tuple[int, Excerpt]]:
    return ((part.start + row, part.segment.excerpt(row)) for row in rows)
