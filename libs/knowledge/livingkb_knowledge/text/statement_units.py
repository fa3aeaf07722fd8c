"""A statement as the sentences, list items or table rows that a reader sees in it."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from livingkb_contracts.knowledge.claims import GAP, Value
from livingkb_english.sentences import Range, sentences

MARKUP = re.compile(
    r"""
      !\[[^\]\n]*\]\([^)\n]*\)                            # an image
    | (?:\[\^?\d+\])+(?::\s\d+)?(?!\()                    # footnote marks
    | \[(?=[^\[\]\n]*\]\() | \]\((?:[^()\n]|\([^()\n]*\))*\)  # around a link's text
    | (?<![\s(])\*+ | \*+(?!\s) | `+ | (?<!\w)_+ | _+(?!\w)  # emphasis and code
    | </?[a-zA-Z][^<>\n]*>                                # a tag
    | (?<=\s)\s+                                          # all but the first of several spaces
    """,
    re.VERBOSE,
)
LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)])[ \t]+", re.MULTILINE)

_STRUCK_OUT = re.compile(r"~~[^~]*~~")
_HTML_ROW = re.compile(r"<tr\b(?:(?!<tr\b).)*?</tr>", re.DOTALL | re.IGNORECASE)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_PIPE_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_PIPE = re.compile(r"(?<!\\)\|")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_DIGIT = re.compile(r"\d")
# The models read a few hundred words at most, and some texts have no full stops.
_LONGEST_LINE = 800
_LONGEST_RUN = 1_000
_LONGEST_HEADING = 250


@dataclass(frozen=True)
class Line:
    """`start` and `end` are places in the statement. `text` has no markup."""

    start: int
    end: int
    text: str


def statement_value(passage: str) -> Value:
    """The same statement, however a later save writes its line ends and accents."""
    return Value(value=unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", passage)))


def lines_of(statement: str) -> list[Line]:
    lines = _table_lines(statement) or _prose_lines(statement)
    return [line for line in lines if any(map(str.isalnum, line.text))]


def runs_of(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs short enough for a model to read. Each repeats a line of the last, for its pronouns."""
    run: list[Line] = []
    for line in lines:
        if run and sum(len(each.text) for each in (*run, line)) > _LONGEST_RUN:
            yield run
            run = run[1:][-1:]
        run = [*run, line]
    if run:
        yield run


def heading_of(title: str | None, headings: Iterable[str]) -> str:
    """What a statement is about, which it need not say itself. The nearest headings matter most."""
    path = dict.fromkeys(filter(None, map(plain, (title or "", *headings))))
    return " - ".join(path)[-_LONGEST_HEADING:]


def is_table(statement: str) -> bool:
    return bool(_rows(statement))


def is_list(statement: str) -> bool:
    return bool(LIST_ITEM.match(statement))


def plain(text: str) -> str:
    return " ".join(html.unescape(MARKUP.sub("", text)).split())


def _prose_lines(statement: str) -> list[Line]:
    # Blanks keep the offsets. What the author struck out says nothing.
    standing = _STRUCK_OUT.sub(lambda struck: " " * len(struck[0]), statement)
    # "**Bold.** Next" has two sentences.
    unstressed = re.sub(r"(?<=[.!?])[*_]+(?=\s)", lambda marks: ")" * len(marks[0]), standing)
    bullets = list(LIST_ITEM.finditer(standing))
    starts = [0, *(bullet.end() for bullet in bullets)]
    ends = [*(bullet.start() for bullet in bullets), len(standing)]
    return [
        Line(start, end, plain(standing[start:end]))
        for item, item_end in zip(starts, ends, strict=True)
        for first, last in sentences(unstressed[item:item_end])
        for start, end in _pieces(standing, item + first, item + last)
    ]


def _pieces(text: str, start: int, end: int) -> Iterator[Range]:
    cuts = [start]
    while end - cuts[-1] > _LONGEST_LINE:
        limit = cuts[-1] + _LONGEST_LINE
        cuts.append(text.rfind(" ", cuts[-1] + 1, limit) + 1 or limit)
    return pairwise([*cuts, end])


def _table_lines(statement: str) -> list[Line]:
    """Each cell follows its column's name, if the first row is made of names."""
    rows = _rows(statement)
    if not rows:
        return []
    names = rows[0][1]
    marked = "<th" in statement.lower() or any(map(_PIPE_RULE.fullmatch, statement.splitlines()))
    if len(rows) == 1 or not (marked or (len(names) > 2 and not _DIGIT.search("".join(names)))):
        return [Line(*span, ": ".join(filter(None, cells))[:_LONGEST_LINE] + ".") for span, cells in rows]
    return [Line(*span, _named(names, cells)[:_LONGEST_LINE] + ".") for span, cells in rows[1:]]


def _named(names: list[str], cells: list[str]) -> str:
    padded = zip([*names, *[""] * len(cells)], cells, strict=False)
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in padded if cell)


def _rows(statement: str) -> list[tuple[Range, list[str]]]:
    if statement[:6].lower() == "<table":
        return [
            (row.span(), [plain(cell) for cell in _HTML_CELL.split(row[0])[1:]])
            for row in _HTML_ROW.finditer(statement)
        ]
    lines = [line for line in _LINE.finditer(statement) if line[0] != GAP]
    ruled = len(lines) > 1 and _PIPE_RULE.fullmatch(lines[1][0])
    if not all("|" in line[0] and (ruled or line[0].startswith("|")) for line in lines):
        return []
    return [
        (line.span(), [plain(cell) for cell in _PIPE.split(line[0].strip("|"))])
        for line in lines
        if not _PIPE_RULE.fullmatch(line[0])
    ]
