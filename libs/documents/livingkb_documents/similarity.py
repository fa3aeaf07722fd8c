"""How much of one source is in another, to tell a new version from another file of the same name."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from livingkb_contracts.diffs.parts import Cards, Content, Facts, Prose, Rows

_FEW_FIGURES = 2
_MOST_GROWTH = 2
_WORD = re.compile(r"[^\W\d]+|\d[\d.,]*")


class Similarity(NamedTuple):
    # Of the old source, from 0 to 1. Figures do not count, since they are what a new version changes.
    share_kept: float
    # There are signs of another source from the same template: other columns, other figures throughout, or
    # much more text.
    has_signs_against: bool


def similarity_of(old: Sequence[Content], new: Sequence[Content]) -> Similarity:
    tables = [part for part in old if isinstance(part, Rows) and not part.in_document]
    headers = {header.casefold() for table in tables for header in table.columns}
    now = {header.casefold() for part in new if isinstance(part, Rows) for header in part.columns}
    if tables and len(headers & now) < len(headers) / 2:
        return Similarity(0, has_signs_against=True)
    keys = _key_headers(tables) & now
    before, after = ({each for part in side for each in _features(part, keys)} for side in (old, new))
    figures, figures_now = _figures(old), _figures(new)
    signs = (
        bool(tables and headers - now and now - headers),
        len(figures - figures_now) > max(_FEW_FIGURES, len(figures) / 2),
        not tables and len(after) > _MOST_GROWTH * len(before) and not before <= after,
    )
    return Similarity(len(before & after) / len(before) if before else float(not after), any(signs))


def _figures(parts: Sequence[Content]) -> set[str]:
    texts = (part.text for part in parts if isinstance(part, Prose))
    return {word.rstrip(".,") for text in texts for word in _WORD.findall(text) if word[0].isdigit()}


def _key_headers(tables: Sequence[Rows]) -> set[str]:
    """The names, where each row has its own. Last month's orders have this month's customers too."""
    return {
        table.columns[index].casefold()
        for table in tables
        for index in (
            range(len(table.columns))
            if table.name_column is None or table.keys.telling or table.keys.all_records
            else table.name_columns
        )
    }


def _features(part: Content, keys: set[str]) -> Iterator[Hashable]:
    match part:
        case Prose():
            words = ["0" if word[0].isdigit() else word for word in _WORD.findall(part.text.casefold())]
            yield from pairwise(["", *words])
        case Rows() if not part.in_document:
            columns = [index for index, header in enumerate(part.columns) if header.casefold() in keys]
            yield from (frozenset(row.text(index) for index in columns) for row in part.rows)
        case Facts():
            yield from ((fact.subject, fact.property) for fact in part.facts.values())
        case Cards():
            yield from (card.id for card in part.cards)
