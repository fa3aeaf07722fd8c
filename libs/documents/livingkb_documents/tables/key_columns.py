"""Which columns name a table's rows."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from livingkb_contracts.diffs.parts import ColumnForm, Row
from livingkb_contracts.knowledge.claims import THING
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_documents.tables.column_formats import is_figure
from livingkb_documents.tables.header_roles import (
    describes,
    is_period,
    is_time,
    is_transaction,
    names_rows,
    noun_of,
    properties_of,
    type_of,
)
from livingkb_documents.vocabulary import header_key, is_placeholder, is_unknown, vocabulary
from livingkb_knowledge.names.normalize import exact_key

_MOST = 0.8
_LONGEST_NAME_WORDS = 12
_LONGEST_PLAIN_NAME_WORDS = 6
_LETTER = re.compile(r"[^\W\d_]")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)(?: \(.*\))?")
_CODE = re.compile(r"[^a-z\x80-\U0010ffff]+|\S*[\d@_/]\S*")

_ENOUGH_ROWS = 10
# Where "Ward name" comes among the vocabulary's `subjects`.
_TIER_OF_OTHER_NAMES = 1


@dataclass(frozen=True)
class KeyColumns:
    """A name is the cells of `columns`, joined by spaces. With no columns, nothing names the rows."""

    columns: list[int]
    other_names: list[list[int]] = field(default_factory=list)
    likely_type: str | None = None
    # As in `Rows`.
    linked: dict[int, str] = field(default_factory=dict)


def columns_called(name: str, columns: Sequence[str]) -> list[int]:
    for key in (str, exact_key, header_key):
        if found := [index for index, column in enumerate(columns) if key(column) == key(name)]:
            return found
    return []


def lacks_name(row: Row, name_columns: Sequence[int], forms: Mapping[int, ColumnForm]) -> bool:
    """Whether its name cells are empty, or only say that the name is not known."""
    return all(
        not (text := row.text(index))
        or (is_placeholder(text) if index in forms and forms[index].codes else is_unknown(text))
        for index in name_columns
    )


def chosen_naming(choice: str, columns: Sequence[str]) -> KeyColumns | None:
    """From a column's header, or several joined by "+". A nested field stands for the name inside it."""
    for headers in ([choice], choice.split("+")):
        found = [columns_called(header.strip(), columns) for header in headers]
        if all(len(indexes) == 1 for indexes in found):
            return KeyColumns([index for (index,) in found])
    return _by_headers([column if column.startswith(f"{choice}.") else "" for column in columns])


def likely_naming(
    columns: Sequence[str], sample: Sequence[Row], too_long: Collection[int] = ()
) -> KeyColumns:
    """By the headers and the cells, never by the columns' order. In doubt, nothing names the rows."""
    if naming := _by_headers(columns):
        return naming
    candidates = _Candidates(columns, sample, too_long)
    index = candidates.subject()
    if index is None:
        return KeyColumns([], linked=candidates.entity_columns())
    return KeyColumns([index], likely_type=type_of(columns[index]))


class _Candidates:
    """A table's columns of names, of which one may be what its rows are about."""

    def __init__(self, columns: Sequence[str], sample: Sequence[Row], too_long: Collection[int]) -> None:
        self._columns, self._sample = columns, sample
        self._cells = {index: _cells(index, sample) for index in range(len(columns))}
        self._lettered = [
            index
            for index, texts in self._cells.items()
            if _mostly(list(map(_is_name, texts))) and len(texts) * 2 >= len(sample) and index not in too_long
        ]
        free = [i for i in self._lettered if not (describes(columns[i]) or is_time(columns[i]))]
        self._headed = [index for index in free if names_rows(columns[index])]
        self._generic = [i for i in free if header_key(columns[i]) in vocabulary().headers.not_names]
        unheaded = [index for index in free if index not in (*self._headed, *self._generic)]
        self._worded = [
            i for i in unheaded if _mostly([not _CODE.fullmatch(text) for text in self._cells[i]])
        ]
        self._coded = [index for index in unheaded if index not in self._worded]
        self._has_transactions = any(map(is_transaction, columns))

    def subject(self) -> int | None:
        others = list(filter(self._could_name, self._worded))
        if self._headed:
            return self._headed_or(others)
        for tier in (others, *(filter(self._could_name, each) for each in (self._generic, self._coded))):
            if columns := list(tier):
                return _best(columns, self._distinctness)
        named = list(filter(self._is_filled, (*self._worded, *self._generic)))
        return named[0] if len(named) == len(self._lettered) == 1 else self._sole_attribute()

    def entity_columns(self) -> dict[int, str]:
        named = [i for i in self._worded if _mostly(list(map(_is_proper_name, self._cells[i])))]
        return {index: type_of(self._columns[index]) or THING for index in sorted((*self._headed, *named))}

    def _headed_or(self, others: list[int]) -> int | None:
        """`others` are columns of distinct names, under headers that say nothing."""
        best = _best([index for index in self._headed if not self._says_where(index)], self._rank)
        if best is None or not others or self._support(best) or self._is_party(best):
            return best
        if not self._is_keyed(best):
            return _best(others, self._distinctness)
        if not self._is_whereabouts(best) or len(self._columns) == 2:
            return best
        # A few rows, each in another country, may be about the countries or about something in them.
        return best if len(self._sample) >= _ENOUGH_ROWS else None

    def _rank(self, index: int) -> tuple[int, ...]:
        return self._is_party(index), self._support(index), self._is_keyed(index), -self._tier(index)

    def _tier(self, index: int) -> int:
        tiers, noun = vocabulary().headers.subjects, noun_of(self._columns[index])
        return next((place for place, nouns in enumerate(tiers) if noun in nouns), _TIER_OF_OTHER_NAMES)

    def _is_whereabouts(self, index: int) -> bool:
        return noun_of(self._columns[index]) in vocabulary().headers.whereabouts

    def _says_where(self, index: int) -> bool:
        """Beside "City" or "Company", "Country" says where each row is, however few countries repeat."""
        above = [other for other in self._headed if self._tier(other) < self._tier(index)]
        things = [other for other in above if type_of(self._columns[other]) != "Place"]
        is_outranked = any(map(self._is_whereabouts, above)) or (bool(things) and not self._support(index))
        return self._is_whereabouts(index) and is_outranked

    def _is_party(self, index: int) -> bool:
        return self._has_transactions and noun_of(self._columns[index]) in vocabulary().headers.parties

    def _support(self, index: int, type_name: str | None = None) -> int:
        """How many other columns only a thing of its type would have. Anything may have coordinates."""
        type_name = type_name or type_of(self._columns[index])
        return sum(
            any(
                each.one and each.of[0] == type_name and each.value != "coordinates"
                for each in properties_of(header)
            )
            for other, header in enumerate(self._columns)
            if other != index
        )

    def _sole_attribute(self) -> int | None:
        """ "Capital" beside "Population" names its rows, and "Birthplace" beside "Born" does not."""
        if len(self._lettered) != 1 or not self._could_name(index := self._lettered[0]):
            return None
        kinds = {each.value for each in properties_of(self._columns[index])} - LITERAL_KINDS
        if kinds:
            return index if any(self._support(index, kind) for kind in kinds) else None
        others = (header for other, header in enumerate(self._columns) if other != index)
        is_of_another = properties_of(self._columns[index]) and any(map(properties_of, others))
        return None if is_time(self._columns[index]) or is_of_another else index

    def _distinctness(self, index: int) -> tuple[float]:
        return (len(set(self._cells[index])) / len(self._sample),)

    def _could_name(self, index: int) -> bool:
        return self._is_distinct(index) and self._is_filled(index)

    def _is_filled(self, index: int) -> bool:
        """With no header to say so, a column that many rows leave empty is not what they are about."""
        filled, rows = len(self._cells[index]), len(self._sample)
        return filled >= min(rows - 1, _MOST * rows)

    def _is_distinct(self, index: int) -> bool:
        return len(set(self._cells[index])) > _MOST * len(self._cells[index])

    def _is_keyed(self, index: int) -> bool:
        """Its names are distinct, or are so within each year."""
        periods = [other for other, header in enumerate(self._columns) if is_period(header)]
        keys = {tuple(map(row.text, (index, *periods))) for row in self._sample}
        return self._is_distinct(index) or (bool(periods) and len(keys) > _MOST * len(self._sample))


def _best(columns: list[int], score: Callable[[int], tuple[float, ...]]) -> int | None:
    """None for a tie, which only the order of the columns could break."""
    scores = [score(index) for index in columns]
    return columns[scores.index(max(scores))] if scores.count(max(scores)) == 1 else None


def plain_naming(columns: Sequence[str], sample: Sequence[Row], *, header_marked: bool) -> KeyColumns | None:
    """For a table in a document, which may be anything: only a name column that leaves no doubt."""
    naming = likely_naming(columns, sample)
    if not naming.columns or not all(columns[index] for index in naming.columns):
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


def _by_headers(columns: Sequence[str]) -> KeyColumns | None:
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
        return KeyColumns([first, last], others, "Person")
    return None if whole is None else KeyColumns([whole])


def _cells(index: int, sample: Sequence[Row]) -> list[str]:
    return [text for row in sample if (text := row.text(index)) and not is_unknown(text)]


def _mostly(findings: list[bool]) -> bool:
    return bool(findings) and sum(findings) >= _MOST * len(findings)


def _is_name(text: str) -> bool:
    return (
        bool(_LETTER.search(text))
        and len(text.split()) <= _LONGEST_NAME_WORDS
        and not (is_figure(text) or _ORDINAL.fullmatch(text))
    )


def _labels_a_field(text: str) -> bool:
    key, headers = header_key(text), vocabulary().headers
    return text.endswith(":") or key in headers.fields or key in headers.not_names or names_rows(text)


def _is_proper_name(text: str) -> bool:
    words = text.split()
    capitalised = all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1]))
    return capitalised and len(words) <= _LONGEST_PLAIN_NAME_WORDS and not text.endswith(("?", "!", ":"))
