"""What a table's rows are, and which property each of its columns holds."""

from collections import Counter
from dataclasses import dataclass, replace

from livingkb_contracts.diffs.parts import EXTERNAL_ID, IGNORE, ColumnForm, Rows
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import LISTED, THING
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_documents.tables import header_roles
from livingkb_documents.vocabulary import header_key, header_words, vocabulary
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.resolution.places import PLACE, place_kind, place_words
from livingkb_knowledge.values.literals import read_date

_CONTAINERS = ("country", "state", "county")
# The letters that "birth" shares with "birthplace", and "death" with no other word.
_STEM = 5
_PLAIN = ColumnForm()


@dataclass(frozen=True)
class Column:
    index: int
    property: str
    form: ColumnForm
    # Under "Born", an infobox gives a date and then a place.
    place_property: str | None = None
    # The columns that say in which country or state its places lie, and the one that gives its figures' unit.
    within: tuple[int, ...] = ()
    unit: int | None = None


class Columns:
    def __init__(self, table: Rows, builder: FindingsBuilder) -> None:
        self._table, self._builder = table, builder
        self._stored = builder.ontology
        self._known = _by_header(self._stored)
        likely = self._likely_type()
        self.type = builder.type_called(table.type, likely) if table.type else likely
        ids = [index for index, target in table.mapping.items() if target == EXTERNAL_ID]
        if len(ids) > 1:
            raise InvalidInput("only one column can be mapped to external_id")
        self.id_column = ids[0] if ids else None

    def described(self) -> list[Column]:
        """Every column but the name and the id, with its property, whether that is declared yet or not."""
        table, columns = self._table, []
        repeats: Counter[str] = Counter()
        for index, header in enumerate(table.columns):
            target = table.mapping.get(index)
            names_alone = index == table.name_column and not table.name_rest
            if target in (EXTERNAL_ID, IGNORE) or (names_alone and target is None):
                continue
            if target and self._builder.is_undeclared_wikidata_id(target):
                raise InvalidInput(f"--map: no property is declared with the Wikidata id {target}")
            if target is None:
                key = slug(header_words(header))
                repeats[key] += 1
                header = header if repeats[key] == 1 else f"{header} {repeats[key]}"
            if target or any(row.texts(index) for row in table.rows):
                columns.append(self._column(index, header, target))
        return [replace(each, within=self._within(each, columns), unit=self._unit(each)) for each in columns]

    def _within(self, column: Column, columns: list[Column]) -> tuple[int, ...]:
        """ "Birth country" goes with "Birthplace", and a plain "Country" with a row's only place."""
        places = [each for each in columns if self._is_a_named_place(each)]
        if column not in places:
            return ()
        own = header_key(self._table.columns[column.index]).split()
        found = []
        for other in (each for each in columns if each not in places):
            words = set(header_key(self._table.columns[other.index]).split()) - {"of"}
            rest = {word for word in words if place_kind(word) not in _CONTAINERS}
            is_akin = any(word[:_STEM] == each[:_STEM] for word in rest for each in own)
            if rest < words and (is_akin if rest else len(places) == 1):
                found.append(other.index)
        return tuple(found)

    def _is_a_named_place(self, column: Column) -> bool:
        ontology, words = self._builder.ontology, place_words()
        is_place = PLACE in ontology.lineage(ontology.properties[column.property].value)
        return (
            is_place
            and bool(ontology.properties[column.property].within)
            and column.property not in words.locating
        )

    def _unit(self, column: Column) -> int | None:
        """ "Currency" goes with "Amount", and not with "Population"."""
        keys = [header_key(header) for header in self._table.columns]
        units = vocabulary().headers.units
        own = keys[column.index].rpartition(" ")[2]
        return next((index for index, key in enumerate(keys) if own in units.get(key, ())), None)

    def explain(self) -> None:
        """Note what was guessed. Every part of a table says the same, so the diff shows it once."""
        table, guesses = self._table, []
        if table.name_column is None:
            guesses.append(
                "No column plainly names the rows, so each is a record of its own; --name-column chooses one."
            )
        elif table.name_column_guessed:
            names = " + ".join(f'"{table.columns[index]}"' for index in table.name_columns)
            guesses.append(f"The column {names} was taken to name each row; --name-column chooses another.")
        if table.type is None and self.type != THING and not table.in_document:
            guesses.append(f"Each row was taken to be of the type {self.type}; --type chooses another.")
        matches = [
            f'"{header}" as {fitting[0]}'
            for index, header in enumerate(table.columns)
            if index not in (table.name_column, *table.mapping) and (fitting := self._fitting(index, header))
        ]
        if matches and not table.in_document:
            guesses.append(
                f"Columns were read by their headers: {', '.join(matches)}; --map chooses otherwise."
            )
        for guess in guesses:
            self._builder.note(f"In {table.place}: {guess}" if table.place else guess)

    def _column(self, index: int, header: str, target: str | None) -> Column:
        form = self._table.forms.get(index, _PLAIN)
        fitting = [] if target else self._fitting(index, header)
        name = self._builder.property_called(
            target or next(iter(fitting), None) or self._own_name(header, form),
            self.type,
            form.kind if form.kind in LITERAL_KINDS - {"text"} else self._table.linked.get(index, "text"),
            stated=self._table.type is not None,
        )
        places = [other for other in fitting[1:] if self._stored.properties[other].value == "Place"]
        return Column(index, name, form, places[0] if places else None)

    def _own_name(self, header: str, form: ColumnForm) -> str:
        """For a new property, which must not take the name of one that means something else."""
        words = header_words(header)
        is_taken = slug(words) in self._candidates(header) and self._is_misleading(slug(words))
        if is_taken or header_key(header) in vocabulary().headers.two_way:
            return f"{LISTED} {words.lower()}"
        return f"{words} number" if self._counts_what_it_names(slug(words), form) else words

    def _counts_what_it_names(self, name: str, form: ColumnForm) -> bool:
        """Under "Children", 3 is nobody's name."""
        declared = self._stored.properties.get(name)
        return form.kind == "quantity" and declared is not None and declared.value not in LITERAL_KINDS

    def _fitting(self, index: int, header: str) -> list[str]:
        """The declared properties that the column could hold. Its cells choose between a date and a place."""
        fitting = [name for name in self._candidates(header) if self._stored.applies(name, self.type)]
        form = self._table.forms.get(index, _PLAIN)
        fitting = [
            name
            for name in fitting
            if not (self._counts_what_it_names(name, form) or self._is_misleading(name))
        ]
        texts = (text for row in self._table.rows for text in row.texts(index))
        dated = form.kind in ("date", "quantity") or not any(map(str.isalpha, "".join(texts)))
        if self._table.layout == "infobox":
            dated = any(read_date(text.partition(" (")[0]) for text in self._table.rows[0].texts(index))
        return sorted(fitting, key=lambda name: (self._stored.properties[name].value == "date") != dated)

    def _is_misleading(self, name: str) -> bool:
        """Whether the declared property would say of the row's entity what the table may not mean."""
        table, declared = self._table, self._stored.properties[name]
        if table.type and self._builder.ontology.applies(name, self.type):
            return False
        names = [header_roles.noun_of(table.columns[index]) for index in table.name_columns]
        if not vocabulary().headers.parties.isdisjoint(names) and declared.says and declared.value == "text":
            return True  # A customer does not make its "Product".
        if not declared.one or len(declared.of) > 1 or declared.of[0] in self._stored.lineage(self.type):
            return False
        # Beside "Company", "Founded" may be the company's, and beside "CEO", so may "Date of birth".
        others = (header for index, header in enumerate(table.columns) if index not in table.name_columns)
        return any(self._names_another(header, declared.of[0]) for header in others)

    def _names_another(self, header: str, type_name: str) -> bool:
        """Whether the column names things of that type, and shows that the rows are not of it."""
        meant = [self._stored.properties[name] for name in self._candidates(header)]
        if meant:
            is_foreign = self.type != THING or not any(type_name in each.of for each in meant)
            return is_foreign and any(each.value == type_name for each in meant)
        return header_roles.type_of(header) == type_name and (self.type != THING or type_name != PLACE)

    def _candidates(self, header: str) -> list[str]:
        # A nested object stands for its name: "authors.name" holds the authors.
        key = slug(header_key(header.removesuffix(".name")))
        if key in vocabulary().headers.two_way:
            return []
        return next(
            (self._known[form] for form in (key, f"{key}s", key.removesuffix("s")) if form in self._known), []
        )

    def _likely_type(self) -> str:
        """The type that the name's header says, or else that at least two of the other columns point to."""
        table, votes = self._table, Counter[str]()
        if table.name_column is None:
            return THING
        if table.likely_type and table.likely_type != THING and table.likely_type in self._stored.types:
            return table.likely_type
        for index, header in enumerate(table.columns):
            candidates = self._candidates(table.mapping.get(index, header))
            owners = {owner for name in candidates for owner in self._stored.properties[name].of}
            if len(owners) == 1 and owners != {THING} and index != table.name_column:
                votes.update(owners)
        return next((name for name, count in votes.most_common(1) if count >= 2), THING)


def _by_header(ontology: Ontology) -> dict[str, list[str]]:
    """The declared properties that a column could hold, by the slug of its header. Names come first."""
    known = {name: [name] for name in ontology.properties}
    for name, declared in ontology.properties.items():
        for header in (*declared.columns, declared.label or name):
            if name not in known.setdefault(slug(header_key(header)), []):
                known[slug(header_key(header))].append(name)
    return known
