"""The words by which files are read."""

import re
from functools import cache, lru_cache

from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_knowledge.names.normalize import loose_key

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})[A-Z](?=[a-z])|(?<=[a-z]{2})(?=[A-Z]{2})")
_REMARK_FOR_A_NAME = re.compile(r"(?:[Ss]ee|[Nn]ot?) [a-z ]+|.* [Vv]acant")
_STEP = re.compile(r"(?<=\w\w)\.(?=[^\W\d])|(?<=\w)\.(?=[^\W\d]\w)|_")


class Headers(Model):
    name: list[str]
    first_name: list[str]
    middle_name: list[str]
    last_name: list[str]
    nickname: list[str]
    things: dict[str, frozenset[str]]
    subjects: list[frozenset[str]]
    whereabouts: frozenset[str]
    attributes: frozenset[str]
    ids: frozenset[str]
    numbers: frozenset[str]
    standard_ids: frozenset[str]
    addresses: frozenset[str]
    not_ids: frozenset[str]
    steady: frozenset[str]
    versions: frozenset[str]
    transactions: frozenset[str]
    parties: frozenset[str]
    periods: frozenset[str]
    times: frozenset[str]
    not_names: frozenset[str]
    fields: frozenset[str]
    two_way: frozenset[str]
    groupings: frozenset[str]
    start: list[str]
    end: list[str]
    status: list[str]
    units: dict[str, frozenset[str]]
    money: frozenset[str]
    counts: frozenset[str]
    ratios: frozenset[str]
    shares: frozenset[str]
    dates: frozenset[str]
    events: frozenset[str]
    occasions: frozenset[str]
    details: frozenset[str]


class Units(Model):
    scales: dict[str, int]
    money_scales: dict[str, int]
    currencies: dict[str, str]
    fillers: frozenset[str]
    labels: frozenset[str]
    spellings: frozenset[str]
    subheadings: frozenset[str]


class Cells(Model):
    open_ends: frozenset[str]
    ended: frozenset[str]
    placeholders: frozenset[str]
    unknowns: frozenset[str]
    code_words: frozenset[str]
    statuses: frozenset[str]
    non_values: frozenset[str]
    no_figures: frozenset[str]
    totals: frozenset[str]
    remarks: tuple[str, ...]


class Pages(Model):
    furniture_tags: frozenset[str]
    furniture_roles: frozenset[str]
    furniture_names: frozenset[str]
    furniture_words: frozenset[str]
    infobox_classes: frozenset[str]
    furniture_headings: frozenset[str]


class TableWords(Model):
    headers: Headers
    units: Units
    cells: Cells
    pages: Pages
    contents_headings: frozenset[str]
    hyphenated_prefixes: frozenset[str]


@cache
def vocabulary() -> TableWords:
    return TableWords.model_validate(bundled_yaml(__package__, "vocabulary.yaml"))


def header_words(header: str) -> str:
    """A header as people would say it: "bio.birthDate" is "birth date"."""
    group, _, rest = header.partition(".")
    if rest and group.lower() in vocabulary().headers.groupings:
        return header_words(rest)
    if " " not in header:
        header = _CAMEL_HUMP.sub(lambda hump: " " + hump[0].lower(), header)
    return " ".join(_STEP.sub(" ", header).replace("(s)", "").split()) or header


@lru_cache(maxsize=4_096)
def header_key(header: str) -> str:
    """What a header is looked up by."""
    return loose_key(header_words(header))


def is_placeholder(text: str) -> bool:
    return text in vocabulary().cells.placeholders


def is_non_value(text: str) -> bool:
    """Whether it stands for a missing date, number or name."""
    return is_unknown(text) or text.lower().strip("()[]") in vocabulary().cells.non_values


def is_unknown(text: str) -> bool:
    """Whether it stands for a missing value of any kind."""
    # "Na" is a name, and sodium.
    return (
        is_placeholder(text)
        or (text if len(text) <= 2 else text.lower().strip("()[]")) in vocabulary().cells.unknowns
    )


@lru_cache(maxsize=4_096)
def is_status(text: str) -> bool:
    """Whether it says that there is no such person, organisation or place: "Single", "Retired (2019)"."""
    key = loose_key(text.partition(" (")[0])
    # "See notes" and "Position vacant" are no names either.
    return key in vocabulary().cells.statuses or bool(_REMARK_FOR_A_NAME.fullmatch(text))
