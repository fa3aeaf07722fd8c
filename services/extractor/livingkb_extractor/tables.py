"""Rows as claims: one entity for each row, and one property for each column."""

import re
from collections import Counter

from livingkb_contracts.claims import ALIAS, THING
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.ontology import LITERAL_KINDS, Ontology
from livingkb_contracts.sources import Row, Rows
from livingkb_extractor.notebook import Notebook
from livingkb_knowledge.names import slug

# `--map COLUMN=external_id` makes a column tell entities apart instead of describing them.
_EXTERNAL_ID = "external_id"
# "Pretoria,Cape Town" is a list of names; "Saint Paul, Minnesota" is one.
_BETWEEN_NAMES = re.compile(r";|\||,(?=[^\s\d])")


def read_rows(table: Rows, notebook: Notebook) -> None:
    likely = _likely_type(table, notebook.ontology)
    type_name = notebook.type_called(table.type, likely) if table.type else likely
    if table.name_column_guessed:
        column = table.columns[table.name_column]
        notebook.note(f'The column "{column}" was taken to name each row; --name-column chooses another.')
    ids = [index for index, target in table.mapping.items() if target == _EXTERNAL_ID]
    if len(ids) > 1:
        raise InvalidInput("only one column can be mapped to external_id")
    properties = _properties(table, type_name, notebook)
    for row in table.rows:
        _read_row(row, table, type_name, properties, ids, notebook)


def _read_row(
    row: Row, table: Rows, type_name: str, properties: dict[int, str], ids: list[int], notebook: Notebook
) -> None:
    name = row.cells[table.name_column].strip()
    if not name:
        reason = f'the row has nothing in its name column, "{table.columns[table.name_column]}"'
        notebook.quarantine(", ".join(row.cells), f"row {row.number}", reason)
        return

    def locator(index: int) -> str:
        return f'row {row.number} ({name}), column "{table.columns[index]}"'

    declared = notebook.ontology.properties
    subject = notebook.mention(
        name,
        notebook.evidence(row.cells[table.name_column], locator(table.name_column)),
        type_name,
        stated=table.type is not None,
        external_id=row.cells[ids[0]].strip() if ids else None,
        standalone=True,
        marks=[row.cells[index] for index, known in properties.items() if declared[known].identifies],
    )
    for index, property_name in properties.items():
        cell = row.cells[index]
        texts = _values_in(cell, property_name, notebook.ontology)
        for number, text in enumerate(texts, start=1):
            place = locator(index) + (f", item {number}" if len(texts) > 1 else "")
            value = notebook.value(text, property_name, notebook.evidence(cell, place))
            evidence = notebook.evidence(cell, place, subject_mention=name, object_mention=text)
            notebook.claim(subject, property_name, value, evidence)


def _values_in(cell: str, property_name: str, ontology: Ontology) -> list[str]:
    holds_names = property_name == ALIAS or ontology.properties[property_name].value not in LITERAL_KINDS
    return [text.strip() for text in (_BETWEEN_NAMES.split(cell) if holds_names else [cell]) if text.strip()]


def _properties(table: Rows, type_name: str, notebook: Notebook) -> dict[int, str]:
    """A property for every column but the name and the id, whether it is declared yet or not."""
    stored, properties = notebook.ontology, {}
    known = _by_header(stored)
    repeats: Counter[str] = Counter()
    for index, column in enumerate(table.columns):
        target = table.mapping.get(index)
        if target == _EXTERNAL_ID or (index == table.name_column and target is None):
            continue
        if target and notebook.is_undeclared_wikidata_id(target):
            raise InvalidInput(f"--map: no property is declared with the Wikidata id {target}")
        if target is None:
            repeats[slug(column)] += 1
            header = column if repeats[slug(column)] == 1 else f"{column} {repeats[slug(column)]}"
            fitting = (name for name in known.get(slug(header), ()) if stored.applies(name, type_name))
            target = next(fitting, header)
        properties[index] = notebook.property_called(target, type_name, stated=table.type is not None)
    return properties


def _by_header(ontology: Ontology) -> dict[str, list[str]]:
    """The declared properties that a column could hold, by the slug of its header. Names come first."""
    known = {name: [name] for name in ontology.properties}
    for name, declared in ontology.properties.items():
        for header in (*declared.columns, declared.label or name):
            known.setdefault(slug(header), []).append(name)
    return known


def _likely_type(table: Rows, ontology: Ontology) -> str:
    """The type that at least two of the columns point to."""
    headers = (table.mapping.get(index, column) for index, column in enumerate(table.columns))
    known = _by_header(ontology)
    owners = (ontology.properties[known[key][0]].of for key in map(slug, headers) if key in known)
    votes = Counter(of[0] for of in owners if len(of) == 1 and of[0] != THING)
    return next((name for name, count in votes.most_common(1) if count >= 2), THING)
