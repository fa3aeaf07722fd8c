"""A program that writes a PDF's title, and then each page's lines, as lines of JSON.

PDFium runs in a process of its own because it is not thread-safe, and because a hostile file can crash it,
hang it or fill the memory.
"""

import ctypes
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from livingkb_documents.readers.pdf.lines import DAMAGED, ENCRYPTED, PdfLine

_PAGES_PER_OPENING = 200
_OWN_BYTES = 300_000_000
# PDFium puts one of these for a hyphen that ends a line, and leaves the line's end out.
_HYPHENS = "\x02\ufffe"
_BOLD = re.compile(rb"bold|black|heavy|demi|medi$|cmbx|cmb10", re.IGNORECASE)
_COLUMN_GAP_EMS = 1.8
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    angle: int
    margin: float


def main(path: str, most_bytes: int) -> int:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes + _OWN_BYTES,) * 2)
    try:
        document = pypdfium2.PdfDocument(path)
        print(json.dumps(document.get_metadata_value("Title")))
        for number in range(len(document)):
            if number % _PAGES_PER_OPENING == _PAGES_PER_OPENING - 1:
                document.close()  # It keeps all that it has parsed.
                document = pypdfium2.PdfDocument(path)
            page = document[number]
            print(json.dumps(_lines(page)))
            page.close()
    except pypdfium2.PdfiumError as error:
        return ENCRYPTED if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else DAMAGED
    return 0


def _lines(page: pypdfium2.PdfPage) -> list[PdfLine]:
    textpage, box = page.get_textpage(), page.get_bbox()
    codes = (raw.FPDFText_GetUnicode(textpage.raw, index) for index in range(textpage.count_chars()))
    text = "".join(chr(code) if 0 < code <= sys.maxunicode else " " for code in codes)
    lines: list[list[_Word]] = []
    for line in re.finditer(f"[^\r\n{_HYPHENS}]+[{_HYPHENS}]?", text):
        found = re.compile(r"\S+").finditer(text, *line.span())
        words = [_word(textpage, match, box) for match in found]
        for run in _runs(words):
            # PDFium also ends a line at a superscript.
            if lines and _adjoins(lines[-1][-1], run[0]):
                lines[-1] += run
            else:
                lines.append(run)
    angles = Counter(word.angle for words in lines for word in words)
    return [_line(words, angles.most_common(1)[0][0]) for words in lines]


def _runs(words: list[_Word]) -> Iterator[list[_Word]]:
    """PDFium sometimes runs two lines together."""
    start = 0
    for index, (before, word) in enumerate(pairwise(words), start=1):
        if word.angle != before.angle or abs(word.y - before.y) > 0.8 * max(word.size, before.size):
            yield words[start:index]
            start = index
    if words:
        yield words[start:]


def _adjoins(before: _Word, word: _Word) -> bool:
    em = max(before.size, word.size)
    return (
        word.angle == before.angle
        and abs(word.y - before.y) < 0.6 * em
        and -em < word.left - before.right < em
    )


def _word(textpage: pypdfium2.PdfTextPage, match: re.Match[str], box: tuple[float, ...]) -> _Word:
    first, last = match.start(), match.end() - 1
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
    raw.FPDFText_GetMatrix(textpage.raw, first, matrix)
    raw.FPDFText_GetFontInfo(textpage.raw, first, font, len(font), None)
    angle = math.atan2(matrix.b, matrix.a)

    def turned(x: float, y: float) -> tuple[float, float]:
        return x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)

    left, y = turned(*_origin(textpage, first))
    end = textpage.get_charbox(last, loose=True)
    low, high = sorted((turned(*box[:2])[1], turned(*box[2:])[1]))
    size = _size(textpage, first)
    text = re.sub(f"[{_HYPHENS}]", "-", match[0])
    if text[-1].isdigit() and turned(*_origin(textpage, last))[1] > y + 0.2 * size:
        # An exponent or a footnote mark, which must not become more digits of a number.
        heights = (turned(*_origin(textpage, index))[1] for index in range(first, last + 1))
        pairs = zip(text, heights, strict=True)
        text = "".join(char.translate(_RAISED) if height > y + 0.2 * size else char for char, height in pairs)
    right = max(turned(*end[:2])[0], turned(*end[2:])[0])
    margin = min(y - low, high - y) / max(high - low, 1)
    return _Word(
        text, left, right, y, size, bool(_BOLD.search(font.value)), round(math.degrees(angle) / 10), margin
    )


def _origin(textpage: pypdfium2.PdfTextPage, index: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(textpage.raw, index, x, y)
    return x.value, y.value


def _size(textpage: pypdfium2.PdfTextPage, index: int) -> float:
    """Many programs set a size of 1, and scale the text instead."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(textpage.raw, index, matrix)
    return float(abs(raw.FPDFText_GetFontSize(textpage.raw, index)) * math.hypot(matrix.c, matrix.d)) or 1


def _line(words: list[_Word], usual_angle: int) -> PdfLine:
    size = median(word.size for word in words for _ in word.text)
    y = median(word.y for word in words for _ in word.text)
    text = words[0].text
    for before, word in pairwise(words):
        is_raised = word.y > y + 0.2 * size and word.text.isdigit()
        touches = word.left - before.right < 0.1 * size and abs(word.y - before.y) > 0.2 * size
        text += ("" if touches else " ") + (word.text.translate(_RAISED) if is_raised else word.text)
    gapped = any(word.left - before.right > _COLUMN_GAP_EMS * size for before, word in pairwise(words))
    bold, first = all(word.bold for word in words), words[0]
    turned = first.angle != usual_angle
    return PdfLine(text, first.left, words[-1].right, y, round(size, 1), bold, gapped, first.margin, turned)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2])))
