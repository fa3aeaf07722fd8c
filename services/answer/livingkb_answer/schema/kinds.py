"""The kinds of things that a question can be about: the rows of tables, and the members of types."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from livingkb_answer.schema.survey import ColumnSurvey, SourceSurvey, TableSurvey
from livingkb_contracts.knowledge.claims import DOCUMENT, THING
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_contracts.queries.plan import Members, Plan, Rows
from livingkb_english.morphology import singular
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.resolution.places import PLACE

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_QUOTED = re.compile(r'"(.+)"')
_LEAST_SHARE, _NEARLY_ALL = 0.2, 0.9


@dataclass(eq=False)
class Column:
    """A property, as the things of one kind have it."""

    name: str
    declared: Property
    label: str
    survey: ColumnSurvey
    # The kinds that its values are of.
    targets: list["Kind"] = field(default_factory=list)
    # Whether its texts are the names of its own table's rows, as those under "Manager" are.
    names_its_rows: bool = False
    memo: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def form(self) -> tuple[str, str | None]:
        """The commonest kind of value, and unit."""
        forms = self.survey.forms
        return min(forms, key=lambda each: (-forms[each], each[0], each[1] or ""))

    @property
    def kind(self) -> str:
        return self.form[0]

    @cached_property
    def entities(self) -> set[str]:
        return {value for kind, value in self.survey.values if kind == "entity"}


@dataclass(eq=False)
class Kind:
    plan: Plan
    # What its header or its type calls one of them, and what its title or its sheet calls its rows.
    nouns: list[str]
    titles: list[str] = field(default_factory=list)
    type: str = THING
    type_is_guessed: bool = False
    is_a_place: bool = False
    columns: dict[str, Column] = field(default_factory=dict)
    entities: set[str] = field(default_factory=set)
    # Whether it is one table, or several alike; whether its rows have names, and whether those repeat.
    is_table: bool = True
    is_named: bool = True
    has_repeats: bool = False
    # The sources of which only a sample was read.
    sampled: list[str] = field(default_factory=list)
    # A type that has no columns but those of tables, which are kinds themselves.
    is_only_tables: bool = False
    memo: dict[Hashable, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Schema:
    ontology: Ontology
    kinds: list[Kind]
    names: Mapping[str, set[str]]


_Sheet = tuple[str, str, TableSurvey]


def schema_of(surveys: Mapping[str, SourceSurvey], ontology: Ontology) -> Schema:
    tables = [_table_kind(sheets, surveys, ontology) for sheets in _alike(surveys)]
    types = list(_type_kinds(tables, surveys, ontology))
    # A table that is all there is of its type, under the type's own name, is that type.
    twins = {kind: twin for kind in tables for twin in types if _is_the_type(kind, twin, tables)}
    for table, twin in twins.items():
        twin.is_table, twin.is_only_tables, twin.titles = True, False, table.titles
    kinds = [kind for kind in tables if kind not in twins] + types
    for kind in kinds:
        kind.is_a_place = PLACE in ontology.lineage(kind.type)
        for column in kind.columns.values():
            column.targets = [other for other in kinds if _leads_to(column, other, ontology)]
    names: dict[str, set[str]] = defaultdict(set)
    for survey in surveys.values():
        for entity_id, own in survey.names.items():
            names[entity_id] |= own
    for kind in kinds:
        _mark_roles(kind, names)
    return Schema(ontology, kinds, dict(names))


def in_words(name: str) -> str:
    """A header, a file's name or a type as people would say it."""
    return " ".join(_CAMEL_HUMP.sub(" ", name).replace("(s)", "").replace("_", " ").split())


def _alike(surveys: Mapping[str, SourceSurvey]) -> Iterable[list[_Sheet]]:
    """Sheets and files with the same columns are one table: the orders of each year, say."""
    shapes: dict[object, list[_Sheet]] = defaultdict(list)
    for source_id, survey in sorted(surveys.items()):
        for sheet, table in sorted(survey.tables.items()):
            shapes[table.name_column, table.stated_type, frozenset(table.columns)].append(
                (source_id, sheet, table)
            )
    return shapes.values()


def _table_kind(sheets: list[_Sheet], surveys: Mapping[str, SourceSurvey], ontology: Ontology) -> Kind:
    first, sources = sheets[0][2], tuple(dict.fromkeys(source_id for source_id, _, _ in sheets))
    is_all = len(sheets) == sum(len(surveys[each].tables) for each in sources)
    places = tuple(dict.fromkeys(sheet for _, sheet, _ in sheets))
    plan = Rows(sources=sources, name_column=first.name_column, sheets=() if is_all else places)
    titles = [PurePosixPath(surveys[each].title).stem for each in sources if is_all]
    titles += [match[1] for place in places if (match := _QUOTED.search(place))]
    kind = Kind(
        plan,
        [in_words(first.name_column)] if first.name_column else [],
        list(dict.fromkeys(map(in_words, titles))),
        first.stated_type or first.likely_type or THING,
        type_is_guessed=first.stated_type is None,
        is_named=first.name_column is not None,
        sampled=[each for each in sources if not surveys[each].is_whole],
    )
    for _, _, table in sheets:
        kind.has_repeats |= any(len(rows) > 1 or key in kind.entities for key, rows in table.rows.items())
        kind.entities.update(table.rows)
        _add_columns(kind, table.columns, ontology)
    return kind


def _type_kinds(
    tables: list[Kind], surveys: Mapping[str, SourceSurvey], ontology: Ontology
) -> Iterator[Kind]:
    typed: dict[str, set[str]] = defaultdict(set)
    for survey in surveys.values():
        for type_name, entities in survey.typed.items():
            for each in ontology.lineage(type_name):
                typed[each] |= entities
    for type_name in sorted(typed.keys() & ontology.types.keys() - {THING, DOCUMENT}):
        kind = Kind(Members(type=type_name), [in_words(type_name)], type=type_name, is_table=False)
        kind.entities = typed[type_name]
        own_tables = [each for each in tables if type_name in ontology.lineage(each.type)]
        for table in own_tables:
            _add_columns(kind, {name: each.survey for name, each in table.columns.items()}, ontology)
            kind.sampled += table.sampled
        kind.is_only_tables = True
        for survey in surveys.values():
            theirs = {name: each for name, each in survey.loose.items() if each.subjects & kind.entities}
            kind.is_only_tables &= not theirs
            _add_columns(kind, theirs, ontology)
        if not kind.is_only_tables or not all(each.type_is_guessed for each in own_tables):
            yield kind


def _add_columns(kind: Kind, columns: Mapping[str, ColumnSurvey], ontology: Ontology) -> None:
    for name in sorted(columns.keys() & ontology.properties.keys()):
        empty = Column(name, ontology.properties[name], ontology.label_of(name), ColumnSurvey())
        kind.columns.setdefault(name, empty).survey.add(columns[name])


def _is_the_type(table: Kind, kind: Kind, tables: list[Kind]) -> bool:
    if table.type != kind.type or table.type_is_guessed or table.has_repeats:
        return False
    called = {singular(loose_key(noun)) for noun in table.nouns}
    return (
        called <= {loose_key(kind.nouns[0]), "name"} and sum(each.type == kind.type for each in tables) == 1
    )


def _leads_to(column: Column, kind: Kind, ontology: Ontology) -> bool:
    """A few of its values may be of any kind, as namesakes that were taken for one are."""
    if kind.is_only_tables or not column.entities:
        return False
    shared = len(column.entities & kind.entities)
    if shared >= _LEAST_SHARE * min(len(column.entities), len(kind.entities)) > 0:
        return True
    return bool(kind.sampled and (shared or ontology.related(column.declared.value, kind.type)))


def _mark_roles(kind: Kind, names: Mapping[str, set[str]]) -> None:
    own = {name for entity_id in kind.entities for name in names.get(entity_id, ())}
    for column in kind.columns.values() if kind.is_named else ():
        texts = {value for form, value in column.survey.values if form == "text"}
        # "Official name" often repeats its own row's, and then nearly every row has another.
        is_a_copy = len(texts) > _NEARLY_ALL * len(kind.entities)
        column.names_its_rows = not is_a_copy and 2 * len(texts & own) > len(texts)
