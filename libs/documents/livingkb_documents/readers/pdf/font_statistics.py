"""What only the whole of a PDF shows: its usual type, its running headers and its words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median

from livingkb_documents.readers.pdf.lines import PdfLine
from livingkb_documents.vocabulary import vocabulary

_MARGIN = 0.12
_LARGER = 1.12
_APART_EMS = 1.7
_LONGEST_HEADING_WORDS = 16
_LONGEST_RUNNING_WORDS = 20
_MOST_WORDS = 300_000
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page |p\. ?)?(?:\d{1,3}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–— ]*", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*(?:\d+|[ivx]+)$")


class Typography:
    def __init__(self, pages: Iterable[list[PdfLine]]) -> None:
        self.page_count = 0
        self.blank_pages: list[int] = []
        self._running: Counter[tuple[object, ...]] = Counter()
        self._words: set[str] = set()
        types: Counter[tuple[float, bool]] = Counter()
        steps: Counter[float] = Counter()
        for self.page_count, lines in enumerate(pages, start=1):
            if not any(char.isalpha() for line in lines for char in line.text):
                self.blank_pages.append(self.page_count)
            self._running.update({key for line in _outermost(lines) for key in _keys(line, self.page_count)})
            for before, line in zip([None, *lines], lines, strict=False):
                types[line.size, line.bold] += len(line.text)
                self._learn_words(line, before)
                if before and before.size == line.size and line.text[0].islower() and before.y > line.y:
                    steps[round((before.y - line.y) / line.size, 1)] += 1
        self.size, self._bold = max(types, key=lambda kind: types[kind], default=(0.0, False))
        # From one line of a paragraph to the next, in ems.
        self.leading = min(max(steps, key=lambda step: steps[step], default=1.3), 2.5)
        self._sizes = sorted({round(size) for size, _ in types if size > _LARGER * self.size}, reverse=True)

    def content(self, lines: list[PdfLine], page: int) -> list[PdfLine]:
        """Without running headers and footers, page numbers and the table of contents."""
        furniture = [line for line in _outermost(lines) if self._is_running(line, page)]
        return [line for line in lines if line not in furniture and not _CONTENTS_ENTRY.search(line.text)]

    def is_large(self, line: PdfLine) -> bool:
        return line.size > _LARGER * self.size

    def heading_level(self, line: PdfLine, text: str) -> int:
        """Of a paragraph that starts with `line`; 0 if it is no heading."""
        if (
            len(text.split()) > _LONGEST_HEADING_WORDS
            or not _WORD.search(text)
            or text.endswith((".", ",", ";"))
        ):
            return 0
        if self.is_large(line):
            return self._sizes.index(round(line.size)) + 1
        stands_out = line.bold and not self._bold and line.size >= 0.95 * self.size
        return len(self._sizes) + 2 if stands_out and not text[0].islower() else 0

    def joined(self, before: str, after: str) -> str:
        """Two lines as one. A hyphen between them stays if the document shows it to be part of the word."""
        if before.endswith("\u00ad"):
            return before[:-1] + after
        if not re.search(r"\w[-‐–—/]$", before[-2:]):
            unspaced = all("\u3000" <= char <= "\u9fff" for char in before[-1:] + after[:1])
            return before + after if unspaced else f"{before} {after}"
        head, tail = re.search(r"([^\W\d_]+)[-‐]$", before[-60:]), re.match(r"[^\W\d_]+", after)
        if not head or not tail or (tail[0][0].isupper() and not head[1].isupper()):
            return before + after
        if tail[0] in ("and", "or") and f"{head[1]}{tail[0]}".lower() not in self._words:
            return f"{before} {after}"
        return before + after if self._is_compound(head[1].lower(), tail[0].lower()) else before[:-1] + after

    def _is_compound(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}" in self._words or head + tail in self._words:
            return f"{head}-{tail}" in self._words
        both_words = min(len(head), len(tail)) > 3 and {head, tail} <= self._words
        return both_words or (head in vocabulary().hyphenated_prefixes and len(tail) > 3)

    def _learn_words(self, line: PdfLine, before: PdfLine | None) -> None:
        if len(self._words) < _MOST_WORDS:
            words = _WORD.findall(line.text.lower())
            # The halves of a broken word are not words.
            start = 1 if before and before.text.endswith("-") else 0
            self._words.update(words[start : -1 if line.text.endswith("-") else None])

    def _is_running(self, line: PdfLine, page: int) -> bool:
        if line.turned or _PAGE_NUMBER.fullmatch(line.text):
            return True
        # "Chapter 2" may happen to be on page 2.
        if self.is_large(line) and self._running[line.text, round(line.y / 4)] < max(3, self.page_count):
            return False
        enough = 2 if self.page_count < 5 else 3
        return any(self._running[key] >= enough for key in _keys(line, page))


def _outermost(lines: list[PdfLine]) -> list[PdfLine]:
    """The short lines in the margins that stand apart from the text, or that run sideways."""
    heights = sorted({round(line.y) for line in lines if not line.turned})
    apart = _APART_EMS * median([line.size for line in lines] or [0])
    edges: set[int] = set()
    for inwards in (heights, heights[::-1]):
        for count in range(1, min(len(inwards), 3)):
            if abs(inwards[count] - inwards[count - 1]) > apart:
                edges.update(inwards[:count])
    return [
        line
        for line in lines
        if line.margin < _MARGIN
        and (line.turned or round(line.y) in edges)
        and len(line.text.split()) <= _LONGEST_RUNNING_WORDS
    ]


def _keys(line: PdfLine, page: int) -> Iterator[tuple[object, ...]]:
    """What a running line shares with those on other pages: its text, or a number that counts pages."""
    height = round(line.y / 4)
    yield line.text, height
    if line.text.endswith("."):
        return
    for number in re.finditer(r"(?<![\w.])\d{1,4}(?![\w.])", line.text):
        before, after = line.text[: number.start()], line.text[number.end() :]
        # A chapter's name changes, but the page's number stays at one end, set apart.
        at_an_end = line.gapped and not (before and after)
        yield int(number[0]) - page, height, "" if at_an_end else before + after
