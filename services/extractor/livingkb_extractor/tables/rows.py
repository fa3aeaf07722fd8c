"""Each row as an entity or a record of one, and each of its cells as claims that cite it."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.parts import ColumnForm, Row, Rows, row_locator
from livingkb_contracts.knowledge.claims import ALIAS, LABEL, NAMELESS, THING, Claim, Evidence, Record, Value
from livingkb_contracts.knowledge.deep_links import key_in_locator
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_documents.tables.column_formats import without_footnotes
from livingkb_documents.vocabulary import is_non_value, is_placeholder, is_unknown
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_extractor.tables.cells import CellValue, cell_reader, literal, tidy
from livingkb_extractor.tables.columns import Column, Columns
from livingkb_extractor.tables.periods import Dating
from livingkb_extractor.tables.records import RowRecords
from livingkb_extractor.tables.units import in_unit
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.resolution.places import PLACE, kind_of_all, place_kind, place_words

_LONGEST_NAME_WORDS = 12
_LONGEST_LABEL_CHARS = 200
_LONGEST_SHOWN_CHARS = 60


def read_rows(table: Rows, builder: FindingsBuilder) -> None:
    reader = _Reader(table, builder)
    for row in table.rows:
        reader.read(row)


class _Reader:
    def __init__(self, table: Rows, builder: FindingsBuilder) -> None:
        self._table, self._builder = table, builder
        self._plan = Columns(table, builder)
        self._plan.explain()
        self._columns = self._plan.described()
        self._dating = Dating(table, self._columns, builder.ontology)
        self._name_columns = table.name_columns
        self._records = RowRecords(table, self._columns, self._plan.type, builder.ontology, builder.source.id)
        self._place_kind = self._kind_of_place()
        self._with_misfits: set[str] = set()
        self._kinds = {name: declared.value for name, declared in builder.ontology.properties.items()}
        self._readers = {
            each.index: cell_reader(each, self._kinds[each.property], table.in_document)
            for each in self._columns
        }
        self._endings = {each.index: self._ending([each.index]) for each in self._columns}

    def read(self, row: Row) -> None:
        table = self._table
        if not any(map(row.texts, range(len(row.cells)))):
            return None
        nameless = None if self._name_columns else self._records.record_of(row)
        name = self._label(row, nameless) if nameless else _joined(row, self._name_columns)
        if not name or (is_unknown(name) and not self._holds_codes()):
            if table.in_document or not table.name_column_guessed or self._plan.id_column is not None:
                return self._leave_out(row)
            nameless = self._unnamed(row)
            name = self._label(row, nameless)
        name = without_footnotes(name) if self._plan.type != THING else name
        reading = self._records.reading_of(row)
        cells = [
            (each, self._dating.applied(row, each, self._readers[each.index].values_in(row)))
            for each in self._columns
        ]
        first = self._builder.claim_count
        if nameless:
            subject = self._nameless(row, name, nameless)
        else:
            subject = self._subject(row, name, [cell for cell in cells if cell[0].index in reading.keys])
            self._other_names(row, name, subject)
        own, place = frozenset() if nameless else reading.own, self._place(row, "" if nameless else name)
        for column, values in cells:
            if column.index in own:
                values = [_of_the_row(value, reading.record) for value in values]
            self._claims(subject, name, row, column, values, place + self._endings[column.index])
        if not nameless and not self._builder.describes(subject, since=first):
            # A name is quoted where it first comes, so nothing else would show that this row is there.
            evidence = self._name_evidence(row, name, self._name_columns)
            self._builder.claim(subject, LABEL, Value(value=name), evidence)
        return None

    def _claims(
        self, subject: str, name: str, row: Row, column: Column, values: Sequence[CellValue], locator: str
    ) -> None:
        if len(values) == 1:
            return self._claim(subject, name, row, column, values[0], locator, 0)
        before: Counter[CellValue] = Counter()
        for number, value in enumerate(values, start=1):
            self._claim(subject, name, row, column, value, f"{locator}, item {number}", before[value])
            before[value] += 1
        return None

    def _kind_of_place(self) -> str | None:
        table, type_name = self._table, self._plan.type
        headers = (table.columns[index] for index in self._name_columns)
        if PLACE in self._builder.ontology.lineage(type_name):
            if said := next(filter(None, map(place_kind, (*headers, type_name))), None):
                return said
        elif type_name != THING:
            return None
        names = (_joined(row, self._name_columns) for row in table.rows)
        title = "" if table.in_document or table.place else self._builder.source.title
        return kind_of_all(names, title or "", table.columns)

    def _holds_codes(self) -> bool:
        return any(self._table.forms.get(index, ColumnForm()).codes for index in self._name_columns)

    def _unnamed(self, row: Row) -> Record:
        """The name column is only a guess, so a row that leaves it empty is kept, as an entity of its own."""
        table = self._table
        note = (
            f'Some rows have nothing in the name column, "{table.columns[self._name_columns[0]]}". '
            "Each is kept as a record of its own, and is called by its "
            + ("position." if table.key_column is None else "key.")
        )
        self._builder.note(f"In {table.place}: {note}" if table.place else note)
        return self._records.record_without_name(row)

    def _leave_out(self, row: Row) -> None:
        table = self._table
        if not table.in_document:
            text = ", ".join("; ".join(row.texts(index)) for index in range(len(row.cells)))
            reason = f'the row has nothing in its name column, "{table.columns[self._name_columns[0]]}"'
            self._builder.quarantine(text, row_locator(row.number, table.layout, table.place), reason)

    def _label(self, row: Row, record: Record) -> str:
        """For a row that nothing names: "Invoice 17", or else where it is."""
        table, title = self._table, self._builder.source.title
        cells, place = record.cells, row_locator(row.number, table.layout, table.place)
        label = " ".join(cells[0]) if cells else f"{place} of {title}" if title else place
        return label[:_LONGEST_LABEL_CHARS]

    def _nameless(self, row: Row, label: str, record: Record) -> str:
        table, filled = self._table, [index for index in range(len(row.cells)) if row.text(index)]
        telling = table.keys.telling if table.key_column is None else [table.key_column]
        quoted = min(filled, key=lambda index: (index not in telling, table.columns[index]))
        identity = digest(self._builder.source.id, table.place, record.key)
        return self._builder.mention(
            label,
            self._name_evidence(row, "", [quoted]),
            self._plan.type,
            stated=table.type is not None,
            external_id=self._external_id(row),
            wanted_id=NAMELESS + identity[:16],
            standalone=True,
            nameless=True,
        )

    def _subject(self, row: Row, name: str, keys: list[tuple[Column, Sequence[CellValue]]]) -> str:
        declared = self._builder.ontology.properties
        keys = sorted(keys, key=lambda cell: cell[0].property)
        return self._builder.mention(
            name,
            self._name_evidence(row, name, self._name_columns),
            self._plan.type,
            stated=self._table.type is not None,
            external_id=self._external_id(row),
            standalone=not self._table.in_document,
            marks=[
                exact_key(literal(value.text, declared[value.property].value, column.form).value)
                for column, values in keys
                for value in values
            ],
            keys=[column.property for column, _ in keys if not self._is_marked_anyway(column.property)],
            id_keys=[column.property for column, _ in keys if column.index in self._table.keys.ids],
            place_kind=self._place_kind,
        )

    def _is_marked_anyway(self, name: str) -> bool:
        return self._builder.ontology.properties[name].identifies or name in place_words().locating

    def _external_id(self, row: Row) -> str | None:
        return None if self._plan.id_column is None else _joined(row, [self._plan.id_column])

    def _other_names(self, row: Row, name: str, subject: str) -> None:
        others = [
            (_joined(row, columns), columns) for columns in self._table.other_names if _filled(row, columns)
        ]
        if not self._table.name_rest:
            others += [(tidy(text), self._name_columns) for text in row.texts(self._name_columns[0])[1:]]
        for other, columns in others:
            if other != name and not self._table.in_document:
                self._builder.claim(
                    subject, ALIAS, Value(value=other), self._name_evidence(row, name, columns)
                )

    def _claim(
        self, subject: str, name: str, row: Row, column: Column, value: CellValue, locator: str, repeat: int
    ) -> None:
        builder, kind = self._builder, self._kinds[value.property]
        if kind in LITERAL_KINDS:
            target = self._readers[column.index].literal(value.text, kind)
            if column.unit is not None or column.form.unit:
                target, value = self._with_unit(target, value, row, name, column)
            if target.kind != kind:
                if self._table.in_document and kind != column.form.kind:
                    return
                self._note_misfit(value, column, kind, locator)
        elif self._table.in_document and not _is_name(value.text):
            return
        elif builder.names_nothing(value.text, value.property) and not column.form.codes:
            builder.note(
                f'Under "{self._table.columns[column.index]}", "{value.text}" is no name, and gives no claim.'
            )
            return
        else:
            header, naming = self._table.columns[column.index], builder.evidence(value.quote, locator)
            target = builder.entity(
                value.text,
                value.property,
                naming,
                subject,
                header,
                self._hints(row, name, column) if column.within else (),
            )
        evidence = Evidence(
            source_id=builder.source.id,
            version=builder.source.version,
            quote=value.quote,
            locator=locator,
            subject_mention=name,
            object_mention=value.text,
            qualifier=value.qualifier,
        )
        claim = Claim(
            subject=subject,
            property=value.property,
            object=target,
            evidence=(evidence,),
            valid_from=value.valid_from,
            valid_to=value.valid_to,
            record=value.record,
            # A name that is listed twice is still one thing.
            repeat=repeat if kind in LITERAL_KINDS and value.property != ALIAS else 0,
        )
        builder.add(claim)

    def _with_unit(
        self, target: Value, value: CellValue, row: Row, name: str, column: Column
    ) -> tuple[Value, CellValue]:
        unit = "" if column.unit is None else tidy(row.text(column.unit))
        if target.kind == "quantity" and not target.unit and unit and not is_non_value(unit):
            target = target.model_copy(update={"unit": unit})
        target, remark = in_unit(target, value.text, column.form.unit, name)
        if remark:
            value = replace(value, qualifier="; ".join(filter(None, (value.qualifier, remark))))
        return target, value

    def _hints(self, row: Row, name: str, column: Column) -> list[Evidence]:
        filled = [index for index in column.within if len(row.texts(index)) == 1]
        return [
            self._name_evidence(row, name, [index]) for index in filled if not is_non_value(row.text(index))
        ]

    def _note_misfit(self, value: CellValue, column: Column, kind: str, locator: str) -> None:
        note = f'Some values of "{value.property}" do not read as {kind} values, and are kept as written.'
        if kind == "date" and column.form.day_counts and not column.form.day_zero:
            note += (
                " They look like a spreadsheet's day counts; format the column as dates and save it again."
            )
        self._builder.note(note)
        if value.property not in self._with_misfits:
            self._with_misfits.add(value.property)
            self._builder.note(f'"{value.text[:_LONGEST_SHOWN_CHARS]}" is not a {kind}, at {locator}.')

    def _name_evidence(self, row: Row, name: str, columns: Sequence[int]) -> Evidence:
        """A quote is one cell, so a name made of several quotes the first and cites them all."""
        first = next(index for index in columns if row.text(index))
        return self._builder.evidence(
            row.cells[first] or row.text(first), self._place(row, name) + self._ending(columns)
        )

    def _place(self, row: Row, name: str) -> str:
        """How the locators of the row's cells begin."""
        table = self._table
        named = f" ({name})" if self._name_columns and name else ""
        key = "" if table.key_column is None else key_in_locator(row.cells[table.key_column])
        return f"{row_locator(row.number, table.layout, table.place)}{key}{named}"

    def _ending(self, columns: Sequence[int]) -> str:
        headers = '" + "'.join([self._table.columns[index] for index in columns])
        return f', {"column" if self._table.layout == "grid" else "field"} "{headers}"'


def _of_the_row(value: CellValue, record: Record | None) -> CellValue:
    """A period says of a value all that its row would."""
    return value if value.record or value.valid_from or value.valid_to else replace(value, record=record)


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
