"""Each row as an entity, and each of its cells as claims that cite it."""

from collections.abc import Sequence

from livingkb_contracts.claims import ALIAS, Evidence, Value
from livingkb_contracts.ontology import LITERAL_KINDS
from livingkb_contracts.parts import Row, Rows, row_locator
from livingkb_documents.vocabulary import is_placeholder
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.tables.cells import CellValue, literal, tidy, values_in
from livingkb_extractor.tables.columns import Column, Columns
from livingkb_extractor.tables.periods import dating_of

_LONGEST_NAME_WORDS = 12


def read_rows(table: Rows, notebook: Notebook) -> None:
    reader = _Reader(table, notebook)
    for row in table.rows:
        reader.read(row)


class _Reader:
    def __init__(self, table: Rows, notebook: Notebook) -> None:
        self._table, self._notebook = table, notebook
        self._plan = Columns(table, notebook)
        self._plan.explain()
        self._columns = self._plan.described()
        self._dating = dating_of(table, self._columns, notebook.ontology)
        self._name_columns = [table.name_column, *table.name_rest]

    def read(self, row: Row) -> None:
        table, name = self._table, _joined(row, self._name_columns)
        if not name:
            if not table.in_document:
                text = ", ".join("; ".join(row.texts(index)) for index in range(len(row.cells)))
                reason = f'the row has nothing in its name column, "{table.columns[table.name_column]}"'
                self._notebook.quarantine(text, row_locator(row.number, table.layout, table.place), reason)
            return
        ontology = self._notebook.ontology
        cells = [
            (each, values_in(row, each, ontology, in_document=table.in_document)) for each in self._columns
        ]
        if self._dating:
            cells = [(each, self._dating.applied(row, each, values)) for each, values in cells]
        subject = self._subject(row, name, cells)
        self._other_names(row, name, subject)
        for column, values in cells:
            for number, value in enumerate(values, start=1):
                item = f", item {number}" if len(values) > 1 else ""
                self._claim(subject, name, column, value, self._locator(row, name, [column.index]) + item)

    def _subject(self, row: Row, name: str, cells: list[tuple[Column, list[CellValue]]]) -> str:
        declared, id_column = self._notebook.ontology.properties, self._plan.id_column
        return self._notebook.mention(
            name,
            self._name_evidence(row, name, self._name_columns),
            self._plan.type,
            stated=self._table.type is not None,
            external_id=None if id_column is None else _joined(row, [id_column]),
            standalone=not self._table.in_document,
            marks=[
                literal(value.text, declared[value.property].value, column.form).value
                for column, values in cells
                for value in values
                if declared[value.property].identifies
            ],
        )

    def _other_names(self, row: Row, name: str, subject: str) -> None:
        others = [
            (_joined(row, columns), columns) for columns in self._table.other_names if _filled(row, columns)
        ]
        if not self._table.name_rest:
            others += [(tidy(text), self._name_columns) for text in row.texts(self._table.name_column)[1:]]
        for other, columns in others:
            if other != name and not self._table.in_document:
                self._notebook.claim(
                    subject, ALIAS, Value(value=other), self._name_evidence(row, name, columns)
                )

    def _claim(self, subject: str, name: str, column: Column, value: CellValue, locator: str) -> None:
        notebook, kind = self._notebook, self._notebook.ontology.properties[value.property].value
        if kind in LITERAL_KINDS:
            target = literal(value.text, kind, column.form)
            if target.kind != kind:
                if self._table.in_document and kind != column.form.kind:
                    return
                self._note_misfit(value, column, kind)
        elif self._table.in_document and not _is_name(value.text):
            return
        else:
            ref = notebook.mention(value.text, notebook.evidence(value.quote, locator), kind)
            target = Value.entity(ref)
        evidence = notebook.evidence(
            value.quote, locator, subject_mention=name, object_mention=value.text, qualifier=value.qualifier
        )
        notebook.claim(
            subject, value.property, target, evidence, valid_from=value.valid_from, valid_to=value.valid_to
        )

    def _note_misfit(self, value: CellValue, column: Column, kind: str) -> None:
        note = f'Some values of "{value.property}" do not read as {kind} values, and are kept as written.'
        if kind == "date" and column.form.day_counts:
            note += (
                " They look like a spreadsheet's day counts; format the column as dates and save it again."
            )
        self._notebook.note(note)

    def _name_evidence(self, row: Row, name: str, columns: Sequence[int]) -> Evidence:
        """A quote is one cell, so a name made of several quotes the first and cites them all."""
        first = next(index for index in columns if row.text(index))
        return self._notebook.evidence(row.cells[first] or row.text(first), self._locator(row, name, columns))

    def _locator(self, row: Row, name: str, columns: Sequence[int]) -> str:
        table = self._table
        headers = " + ".join(f'"{table.columns[index]}"' for index in columns)
        noun = "column" if table.layout == "grid" else "field"
        return f"{row_locator(row.number, table.layout, table.place)} ({name}), {noun} {headers}"


def _joined(row: Row, columns: Sequence[int]) -> str:
    texts = [tidy(row.text(index)) for index in columns]
    # Null is a surname, but a dash is not.
    kept = [
        text
        for text in texts
        if not is_placeholder(text) or (len(texts) > 1 and text.istitle() and text.isalpha())
    ]
    return " ".join(" ".join(kept).split())


def _is_name(text: str) -> bool:
    """Not a sentence, and not a count such as "3, including Ann"."""
    return len(text.split()) <= _LONGEST_NAME_WORDS and not text.partition(",")[0].isdigit()


def _filled(row: Row, columns: Sequence[int]) -> bool:
    return all(_joined(row, [index]) for index in columns)
