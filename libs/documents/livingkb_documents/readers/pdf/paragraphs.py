"""A PDF's lines, rejoined into paragraphs, lists and headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby

from livingkb_documents.blocks import Block, heading, list_line, spaced
from livingkb_documents.readers.pdf.font_statistics import Typography
from livingkb_documents.readers.pdf.lines import PdfLine
from livingkb_documents.vocabulary import vocabulary

_BULLET = re.compile(r"[•◦▪■●○‣·\uf0a7\uf0b7] ?|[-–*] ")
_NUMBER = re.compile(r"(\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,2}\)) ")
_SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’)\]⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
_MOST_LINES = 200
_WORDS_OF_A_BROKEN_LINE = 6


@dataclass
class _Paragraph:
    page: int
    last_page: int
    lines: list[PdfLine] = field(default_factory=list)


def pdf_blocks(pages: Iterable[list[PdfLine]], typography: Typography) -> Iterator[Block]:
    blocks = (_block(paragraph, typography) for paragraph in _paragraphs(pages, typography))
    for (kind, _), group in groupby(blocks, lambda block: (block.kind, block.page)):
        if kind in ("list", "verbatim"):
            items = list(group)
            yield replace(items[-1], text="\n".join(item.text for item in items))
        elif kind == "heading":
            yield from _with_subtitles(group)
        else:
            yield from group


def _with_subtitles(headings: Iterable[Block]) -> Iterator[Block]:
    """Of two like headings with nothing between them, the second is under the first."""
    level = 0
    for block in headings:
        if block.title.lower() not in vocabulary().contents_headings:
            yield heading(block.title, level + 1, block.page) if block.level == level else block
            level = block.level


def _paragraphs(pages: Iterable[list[PdfLine]], typography: Typography) -> Iterator[_Paragraph]:
    current: _Paragraph | None = None
    for page, all_lines in enumerate(pages, start=1):
        lines = typography.content(all_lines, page)
        for line in lines:
            if current is None or not _goes_on(current, line, page, lines, typography):
                if current:
                    yield current
                current = _Paragraph(page, page)
            current.lines.append(line)
            current.last_page = page
    if current:
        yield current


def _goes_on(
    paragraph: _Paragraph, line: PdfLine, page: int, lines: list[PdfLine], typography: Typography
) -> bool:
    before, em = paragraph.lines[-1], line.size
    ended, lower = bool(_SENTENCE_END.search(before.text)), line.text[0].islower()
    if abs(before.size - em) > 0.08 * em or len(paragraph.lines) >= _MOST_LINES or _BULLET.match(line.text):
        return False
    if _is_tabular(before) or _is_tabular(line) or (before.bold != line.bold and (ended or not lower)):
        return False
    if _NUMBER.match(line.text) and (ended or _marker(paragraph.lines[0].text)):
        return False
    full = _is_full(before, line, lines)
    if page != paragraph.last_page or line.y > before.y:  # The top of a page or of a column.
        return not ended and (lower or (full and not line.bold and em <= typography.size))
    if before.y - line.y > (typography.leading + 0.25) * em:
        return False
    indented = line.left > before.left + 0.7 * em and not _marker(before.text)
    if ended and indented:
        return False
    if typography.is_large(line):
        return not ended and (lower or _is_broken_heading(before, lines))
    return full or (not ended and (lower or len(before.text.split()) >= _WORDS_OF_A_BROKEN_LINE))


def _is_broken_heading(line: PdfLine, lines: list[PdfLine]) -> bool:
    width = max(other.right for other in lines) - min(other.left for other in lines)
    return line.right - line.left > width / 2 or line.text.split()[-1].islower() or line.text.endswith(",")


def _is_full(before: PdfLine, line: PdfLine, lines: list[PdfLine]) -> bool:
    """Whether the next line's first word had no room on this one."""
    column = [other for other in lines if abs(other.left - before.left) < 3 * before.size]
    near = [other for other in column if abs(other.y - before.y) < 6 * before.size]
    edge = max(other.right for other in near or column or [before])
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    wide = before.right - before.left > 12 * before.size
    return wide and before.right + word + 2 * before.size > edge


def _marker(text: str) -> re.Match[str] | None:
    return _BULLET.match(text) or _NUMBER.match(text)


def _is_tabular(line: PdfLine) -> bool:
    return line.gapped and not _marker(line.text)


def _block(paragraph: _Paragraph, typography: Typography) -> Block:
    first, page = paragraph.lines[0], paragraph.page
    text = spaced(reduce(typography.joined, (line.text for line in paragraph.lines)))
    is_item_or_row = _BULLET.match(text) or (first.gapped and first.size <= typography.size)
    if not is_item_or_row and (level := typography.heading_level(first, text)):
        return heading(text, level, page)
    place = f"pages {page} to {paragraph.last_page}" if paragraph.last_page != page else None
    if marker := _marker(text):
        item = list_line(text[marker.end() :], label=marker[1] if marker.groups() else "")
        return Block("list", item, page=page, place=place)
    return Block("verbatim" if _is_tabular(first) else "paragraph", text, page=page, place=place)
