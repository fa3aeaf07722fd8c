"""Cutting withdrawn sentences out of quotes, with a mark at each gap.

A statement loses the whole sentence, or the row of a table. Another claim from the same sentence still needs
its evidence, so its quote loses the words that gave the withdrawn claim.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from livingkb_contracts.knowledge.claims import GAP, NAMING, STATEMENT, Claim, Evidence, with_gaps
from livingkb_english.sentences import Range
from livingkb_knowledge.text.statement_units import lines_of, statement_value
from livingkb_knowledge.text.table_rows import QuotedCells

_FOOTNOTES = re.compile(r"(?<=[.!?\"”])(?:\[\^?\w{1,3}\])+(?::\s\d+)?(?=\s|$)")
# The address of a link would give away its text.
_AROUND_A_LINK = r"\[{0}\]\([^)\n]*\)|(?<!\w){0}(?!\w)"


class Cutter:
    def __init__(self, withdrawn: Iterable[Evidence]) -> None:
        """`withdrawn` is the evidence of the claims that were turned down."""
        quotes = sorted(dict.fromkeys(withdrawn), key=lambda item: item.start or 0)
        self._cells = QuotedCells(quotes)
        # By their source and its version, in the text's order.
        self._sentences: dict[str, dict[int, list[Evidence]]] = defaultdict(lambda: defaultdict(list))
        self._longest = 0
        for item in quotes:
            if item.start is not None:
                self._sentences[item.source_id][item.version].append(item)
                self._longest = max(self._longest, (item.end or 0) - item.start)

    def remainder(self, claim: Claim) -> list[Claim]:
        """The claim itself if nothing of it is cut. A statement becomes another one, or none."""
        if not (self._sentences or self._cells):
            return [claim]
        cut = [self._cut(claim, item) for item in claim.evidence]
        if cut == list(claim.evidence):
            return [claim]
        if claim.property != STATEMENT:
            return [claim.model_copy(update={"evidence": tuple(dict.fromkeys(cut))})]
        return [
            claim.model_copy(update={"object": statement_value(item.quote), "evidence": (item,)})
            for item in cut
            if lines_of(blanked(item))
        ]

    def remainders(self, claims: Iterable[Claim]) -> list[Claim]:
        if not (self._sentences or self._cells):
            return list(claims)
        return [rest for claim in claims for rest in self.remainder(claim)]

    def _cut(self, claim: Claim, item: Evidence) -> Evidence:
        if item.start is None:
            return item
        text = blanked(item)
        hits = [(other, place) for other in self._near(item) for place in _places(other, item, text)]
        if claim.property == STATEMENT:
            sentences = _sentences_at([place for _, place in hits], text)
            return _elided(item, [*sentences, *self._cells.rows_in(item, text, _pairs(item))])
        return _elided(item, chain.from_iterable(_telling(other, claim, item, text) for other, _ in hits))

    def _near(self, item: Evidence) -> Iterator[Evidence]:
        """Offsets rule a quote out only within one version."""
        bounds = (item.start or 0) - self._longest, item.end or 0
        for version, quotes in self._sentences.get(item.source_id, {}).items():
            first, last = (bisect_left(quotes, at, key=lambda each: each.start or 0) for at in bounds)
            yield from quotes[first:last] if version == item.version else quotes


def sentences_of(passage: Evidence) -> Iterator[Evidence]:
    """Each as a claim would quote it."""
    base, text = passage.start or 0, blanked(passage)
    for start, end in _sentence_spans(text):
        place = {"start": base + start, "end": base + end, "mentions": (), "headings": (), "gaps": ()}
        yield passage.model_copy(update={"quote": text[start:end], **place})


def lost_words(before: Evidence, after: Evidence) -> str | None:
    """What the first has of a passage and the second lacks. None unless both are cuts of the same text."""
    if (before.source_id, before.start, before.end) != (after.source_id, after.start, after.end):
        return None
    text = blanked(before)
    if before.gaps == after.gaps or not _agree(text, blanked(after)):
        return None
    return " ".join(filter(None, (text[start:end].strip() for start, end in _pairs(after))))


def _pairs(item: Evidence) -> list[Range]:
    return list(zip(item.gaps[::2], item.gaps[1::2], strict=True))


def blanked(item: Evidence) -> str:
    """The quote with spaces for what has been cut, so that the source's offsets hold in it."""
    text = item.quote
    for start, end in _pairs(item):
        text = text[:start] + " " * (end - start) + text[start + len(GAP) :]
    return text


def _agree(one: str, other: str) -> bool:
    return len(one) == len(other) and all(a == b or " " in (a, b) for a, b in zip(one, other, strict=True))


def _places(withdrawn: Evidence, item: Evidence, text: str) -> list[Range]:
    """Where the withdrawn quote is in the item's text. One that was kept from another version has moved."""
    start = (withdrawn.start or 0) - (item.start or 0)
    end = start + (withdrawn.end or 0) - (withdrawn.start or 0)
    first, last = max(start, 0), min(end, len(text))
    if first < last and _agree(blanked(withdrawn)[first - start : last - start], text[first:last]):
        return [(first, last)]
    if withdrawn.version == item.version:
        return []
    return [match.span() for match in re.finditer(re.escape(withdrawn.quote), text)]


def _sentence_spans(text: str) -> list[Range]:
    """A footnote's mark belongs to the sentence before it, and does not join that to the next."""
    return [
        (line.start, line.end) for line in lines_of(_FOOTNOTES.sub(lambda marks: ")" * len(marks[0]), text))
    ]


def _sentences_at(places: list[Range], text: str) -> list[Range]:
    spans = _sentence_spans(text) if places else []
    return [
        (first, last) for first, last in spans if any(start < last and first < end for start, end in places)
    ]


def _telling(withdrawn: Evidence, claim: Claim, item: Evidence, text: str) -> list[Range]:
    """The withdrawn value, if the claim can do without those words; else all but the claim's own names."""
    is_name = claim.property in NAMING
    mentions = [claim.object.value] if is_name else [item.subject_mention, item.object_mention]
    own = _joined([place for mention in mentions for place in _find(mention, text)], text)
    value = _find(withdrawn.object_mention, text)
    if value and not is_name and not any(a < d and c < b for a, b in value for c, d in own):
        return value
    edges = [0, *chain.from_iterable(own), len(text)]
    between = (
        re.search(r"\S.*\S|\S", text[a:b], re.DOTALL) for a, b in zip(edges[::2], edges[1::2], strict=True)
    )
    return [
        (offset + found.start(), offset + found.end())
        for offset, found in zip(edges[::2], between, strict=True)
        if found and any(map(str.isalnum, found[0]))
    ]


def _find(mention: str | None, text: str) -> list[Range]:
    if not mention or not mention.strip():
        return []
    pattern = _AROUND_A_LINK.format(r"\s+".join(map(re.escape, mention.split())))
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def _joined(ranges: Iterable[Range], text: str) -> list[Range]:
    joined: list[Range] = []
    for start, end in sorted(ranges):
        # Each row of a table keeps a mark of its own, so that the others keep their numbers.
        if joined and (start < joined[-1][1] or set(text[joined[-1][1] : start]) == {" "}):
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _elided(item: Evidence, ranges: Iterable[Range]) -> Evidence:
    more = list(ranges)
    if not more:
        return item
    text = blanked(item)
    gaps = tuple(chain.from_iterable(_joined([*_pairs(item), *more], text)))
    return item.model_copy(update={"quote": with_gaps(text, gaps), "gaps": gaps})
