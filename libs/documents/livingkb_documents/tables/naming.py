"""Which columns name a table's rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from livingkb_contracts.parts import Row
from livingkb_documents.tables.spellings import is_figure
from livingkb_documents.vocabulary import header_key, is_placeholder, vocabulary
from livingkb_knowledge.names import exact_key

_MOST = 0.8
_LONGEST_NAME_WORDS = 12
_LONGEST_PLAIN_NAME_WORDS = 6
_LETTER = re.compile(r"[^\W\d_]")
_CODE = re.compile(r"[^a-z\x80-\U0010ffff]+|\S*[\d@_/]\S*")

_CONTAINERS = ("country", "state", "province", "region", "county")
_CONTAINED = ("city", "town", "village", "municipality")


@dataclass(frozen=True)
class Naming:
    """A name is the cells of `columns`, joined by spaces."""

    columns: list[int]
    other_names: list[list[int]] = field(default_factory=list)
    likely_type: str | None = None


def names_rows(header: str) -> bool:
    """Whether a column with this header could, by that alone, name its rows."""
    key, headers = header_key(header), vocabulary().headers
    return key in headers.name or key.endswith(" name") or key == "surname" or _type_of(key) is not None


def columns_called(name: str, columns: Sequence[str]) -> list[int]:
    for key in (str, exact_key, header_key):
        if found := [index for index, column in enumerate(columns) if key(column) == key(name)]:
            return found
    return []


def chosen_naming(choice: str, columns: Sequence[str]) -> Naming | None:
    """From a column's header, or several joined by "+". A nested field stands for the name inside it."""
    for headers in ([choice], choice.split("+")):
        found = [columns_called(header.strip(), columns) for header in headers]
        if all(len(indexes) == 1 for indexes in found):
            return Naming([index for (index,) in found])
    return _by_headers([column if column.startswith(f"{choice}.") else "" for column in columns])


def likely_naming(columns: Sequence[str], sample: Sequence[Row]) -> Naming | None:
    """By a header such as "name"; else the first column of distinct words, of things, or of codes."""
    if naming := _by_headers(columns):
        return naming
    cells = {index: _cells(index, sample) for index in range(len(columns))}
    lettered = [index for index, texts in cells.items() if _mostly([_is_name(text) for text in texts])]
    lettered = [index for index in lettered if len(cells[index]) * 2 >= len(sample)]
    headed = [index for index in lettered if names_rows(columns[index])]
    # Beside "city", the column "country" says where each row is, however few countries repeat.
    narrower = [index for index in headed if header_key(columns[index]) not in _CONTAINERS]
    if any(header_key(columns[index]) in _CONTAINED for index in narrower):
        lettered, headed = [index for index in lettered if index in narrower or index not in headed], narrower
    worded = [index for index in lettered if _mostly([not _CODE.fullmatch(text) for text in cells[index]])]
    distinct = [index for index in lettered if len(set(cells[index])) > _MOST * len(cells[index])]
    # Names that repeat in the first column are an entity's several rows, not a category.
    ranked = [
        *(
            index
            for index in distinct
            if index in headed or (index in worded and index <= min(headed or worded))
        ),
        *headed,
        *(index for index in distinct if index in worded),
        *distinct,
        *worded,
    ]
    return Naming(ranked[:1], likely_type=_type_of(header_key(columns[ranked[0]]))) if ranked else None


def plain_naming(columns: Sequence[str], sample: Sequence[Row], *, header_marked: bool) -> Naming | None:
    """For a table in a document, which may be anything: only a name column that leaves no doubt."""
    naming = likely_naming(columns, sample)
    if naming is None or not all(columns[index] for index in naming.columns):
        return None
    header, cells = columns[naming.columns[0]], _cells(naming.columns[0], sample)
    if not cells or not all(map(_is_name, cells)):
        return None
    if len(columns) == 2 and any(_labels_a_field(row.text(0)) for row in sample):
        return None
    if _by_headers(columns):
        return naming
    if any(not is_figure(text) for index in range(naming.columns[0]) for text in _cells(index, sample)):
        return None
    if names_rows(header):
        return naming
    if not header_marked or header_key(header) in vocabulary().headers.not_names:
        return None
    return naming if all(map(_is_proper_name, cells)) else None


def _by_headers(columns: Sequence[str]) -> Naming | None:
    keys, headers = [header_key(column) for column in columns], vocabulary().headers

    def column(among: list[str]) -> int | None:
        return next((keys.index(header) for header in among if header in keys), None)

    whole, first, last = column(headers.name), column(headers.first_name), column(headers.last_name)
    # "Name" beside "Surname" is a first name, but beside "Family" it is a plant's or a font's.
    if (
        first is not None
        and last is not None
        and (whole is None or (whole == first and "name" in keys[last]))
    ):
        middle, nickname = column(headers.middle_name), column(headers.nickname)
        others = [] if middle is None else [[first, middle, last]]
        others += [] if nickname is None else [[nickname, last]]
        return Naming([first, last], others, "Person")
    return None if whole is None else Naming([whole])


def _type_of(key: str) -> str | None:
    noun = key.removesuffix(" name").removeprefix("name of ")
    return next((name for name, nouns in vocabulary().headers.things.items() if noun in nouns), None)


def _cells(index: int, sample: Sequence[Row]) -> list[str]:
    return [text for row in sample if (text := row.text(index)) and not is_placeholder(text)]


def _mostly(findings: list[bool]) -> bool:
    return bool(findings) and sum(findings) >= _MOST * len(findings)


def _is_name(text: str) -> bool:
    return bool(_LETTER.search(text)) and len(text.split()) <= _LONGEST_NAME_WORDS and not is_figure(text)


def _labels_a_field(text: str) -> bool:
    key, headers = header_key(text), vocabulary().headers
    return text.endswith(":") or key in headers.fields or key in headers.not_names or names_rows(text)


def _is_proper_name(text: str) -> bool:
    words = text.split()
    capitalised = all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1]))
    return capitalised and len(words) <= _LONGEST_PLAIN_NAME_WORDS and not text.endswith(("?", "!", ":"))
