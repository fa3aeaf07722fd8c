"""How each column writes its dates, numbers and lists. One cell such as 21/03/1874 settles all the others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from livingkb_contracts.diffs.parts import ColumnForm, Row
from livingkb_contracts.diffs.sources import DateOrder, DecimalMark, FileOptions
from livingkb_documents.tables.header_roles import has_word, properties_of
from livingkb_documents.tables.table import Table
from livingkb_documents.tables.units import caption_unit
from livingkb_documents.vocabulary import header_key, is_non_value, vocabulary
from livingkb_english.dates import date_readings, read_date, without_time
from livingkb_english.numbers import CURRENCY, quantity_readings
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.names.words import vocabulary as name_words
from livingkb_knowledge.values.literals import with_remark
from livingkb_knowledge.values.measures import is_known_unit

# "Pretoria,Cape Town" is a list of names; "Saint Paul, Minnesota" is one.
BETWEEN_ITEMS = re.compile(r";|\||,(?=[^\s\d])")

_MOST = 0.6
_LONGEST_FIGURE = 60
_LONGEST_ITEM_WORDS = 4
_DIGIT = re.compile(r"\d")
_WHOLE_NUMBER = re.compile(r"[1-9][0-9]*")
# Most cells of a large table are of these kinds, which read in only one way and so need no closer look.
_PLAIN_AMOUNT = re.compile(
    r"(?P<currency>[$€£¥])?[1-9][0-9]{0,14}(?P<fraction>\.(?:[0-9]{1,2}|[0-9]{4,15}))?"
)
_PLAIN_DAY = re.compile(r"[12][0-9]{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])")
_BARE_NUMBER = re.compile(r"[-−]?[\d.,'’\s．，]+(?:[eE][+-]\d+)?")
# "FR", "EMEA", and a chemical element's symbol.
_SHORT_CODE = re.compile(r"[A-Z]{2,5}|[A-Z][a-z]")
_FOOTNOTES = re.compile(r"(?<=[^\s\[])(?: ?\[(?:\d{1,3}|[a-z]|(?:note|nb) \d+|citation needed)\])+(?=$|,)")
_MARK_AFTER_A_FIGURE = re.compile(r"(?<=[\d%)]) ?(?:[*†‡]{1,3}|\[[A-Z]\])$")
# Before a year, a dash is more likely the end of a span than a minus.
_SIGN = re.compile(r"^(?:\+|\u2013(?!(?:1[5-9]|20)\d\d$))(?=[$€£¥]?\.?\d)")
# "3.", "#3", and "=3" or "3=" for a tie.
_RANK = re.compile(r"[#=]([1-9]\d{0,2})|([1-9]\d{0,3})[.=]")
# A code has no thousands separator, so these zeros only line the number up.
_PADDING = re.compile(r"^0+(?=[1-9]\d?(?:,\d{3})+$)")
_MINUS_AFTER_CURRENCY = re.compile(rf"^({CURRENCY}) ?[-−](?=\d)")
_ACCOUNTED = re.compile(rf"({CURRENCY})? ?(?:\( ?((?:{CURRENCY})?\d[\d.,'’\s]*%?) ?\)|(\d[\d.,'’\s]*)[-−])")
# From 1927 to 2099. A smaller count is as likely a year, or a plain number.
_DAY_COUNT = re.compile(r"([1-6]\d{4}|7[0-2]\d{3})(?:[.,]\d+)?")
_ADDRESS = re.compile(r"[A-Za-z]+://|[A-Za-z][\w.]*@")
_DIALLED = re.compile(r"\+[\d ]+")
_SEVERAL_NUMBERS = re.compile(r"\d, +\d")
_NOT_A_LIST = re.compile(r"://|&#?\w+;|[(<{\x1b]")


def items_of(text: str) -> list[str]:
    """The items of a cell that is a list. "Acme,Inc." and "Joss Emberly,Jr." are one each."""
    marks = [
        mark
        for mark, following in zip(BETWEEN_ITEMS.finditer(text), BETWEEN_ITEMS.split(text)[1:], strict=True)
        if mark[0] != "," or not _ends_a_name(following)
    ]
    starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _ends_a_name(text: str) -> bool:
    """Two capitals, as in "NV", more often stand for a state or a country."""
    key, words = loose_key(text), name_words()
    is_code = len(text) == 2 and text.isupper()
    return not is_code and (key in words.legal_forms or key in words.generations)


def without_footnotes(text: str) -> str:
    """A table that was copied from a web page brings its marks: "Virginia[2]"."""
    return _FOOTNOTES.sub("", text)


def plain_figure(text: str) -> str:
    """A date or a number without a typesetter's marks: "45*", "+8", "=3", or a dash for a minus."""
    text = _PADDING.sub("", _MARK_AFTER_A_FIGURE.sub("", without_footnotes(text)))
    text = _SIGN.sub(lambda sign: "" if sign[0] == "+" else "-", text)
    text = _MINUS_AFTER_CURRENCY.sub(r"-\1", text)
    rank = _RANK.fullmatch(text)
    return (rank[1] or rank[2]) if rank else text


def with_minus(text: str) -> str:
    """A negative sum as accountants write it, "(300)" or "300-", with a minus before it instead."""
    match = _ACCOUNTED.fullmatch(text)
    return f"-{match[1] or ''}{(match[2] or match[3]).strip()}" if match else text


def is_figure(text: str) -> bool:
    """A date or a number, with at most a sign such as "$" or "%"."""
    if len(text) > _LONGEST_FIGURE or not _DIGIT.search(text):
        return False
    if _BARE_NUMBER.fullmatch(text.strip("$€£¥% ")):
        return True
    return bool(read_date(without_time(text), "dmy"))


@dataclass
class _Column:
    is_money: bool = False
    is_dated: bool = False
    may_count_days: bool = False
    seen: Counter[str] = field(default_factory=Counter)
    longest: int = 0
    orders: set[DateOrder] = field(default_factory=set)
    marks: set[DecimalMark] = field(default_factory=set)
    # Of each kind of cell that reads in two ways, the first: its row and its text.
    doubts: dict[str, tuple[Row, str]] = field(default_factory=dict)

    def see(self, text: str, row: Row, typed: bool, times: int) -> None:
        """`row` is the first of those that hold the text."""
        seen: list[str] = []
        if not is_non_value(text):
            self._see_value(text, row, typed, seen)
        elif _SHORT_CODE.fullmatch(text):
            seen.append("unknowns")
        for kind in seen:
            self.seen[kind] += times

    def _see_value(self, text: str, row: Row, typed: bool, seen: list[str]) -> None:
        seen.append("cells")
        self.longest = max(self.longest, len(text))
        if self.may_count_days and _DAY_COUNT.fullmatch(text):
            seen.append("day counts")
            self.doubts.setdefault("day count", (row, text))
        if _WHOLE_NUMBER.fullmatch(text):
            seen.append("numbers")
            seen.append(f"{len(text)} digits")
        elif plain := _PLAIN_AMOUNT.fullmatch(text):
            seen.extend(("with units", "amounts") if plain["currency"] else ("numbers",))
            self.marks.update(("point",) if plain["fraction"] else ())
        elif _PLAIN_DAY.fullmatch(text):
            seen.append("dates")
        else:
            seen += ["short codes"] * bool(_SHORT_CODE.fullmatch(text))
            seen += ["open ends"] * (text.lower() in vocabulary().cells.open_ends)
            if _DIGIT.search(text) and not _ADDRESS.match(text):
                text = self._see_digits(text, row, typed, seen)
            if BETWEEN_ITEMS.search(text) and len(items := items_of(text)) > 1:
                short = all(len(item.split()) <= _LONGEST_ITEM_WORDS for item in items)
                seen.append("lists" if short and not _NOT_A_LIST.search(text) else "sentences")

    def _see_digits(self, text: str, row: Row, typed: bool, seen: list[str]) -> str:
        """Returns the text without its marks and remarks."""
        # "1994-" is a span that has not ended.
        if (
            text[-1] in ")-−"
            and (self.is_money or not read_date(text[:-1]))
            and (signed := with_minus(text)) != text
        ):
            self.doubts.setdefault("minus", (row, text))
            text = signed if self.is_money else text
        if not text.isalnum() and len(text) <= _LONGEST_FIGURE:
            seen += ["with plus"] * (bool(_DIALLED.fullmatch(text)))
            text = plain_figure(text)
            seen += ["with minus"] * (text[0] in "-−")
        # "2013 (1888)" and "c. 1974" are of the kind of their figure.
        text = with_remark(text)[0] if text[-1] == ")" or not text[0].isdigit() else text
        if _WHOLE_NUMBER.fullmatch(text):
            seen.append("numbers")
            seen.append(f"{len(text)} digits")
        elif len(text) <= _LONGEST_FIGURE and _DIGIT.search(text) and not self._see_date(text, row, seen):
            self._see_number(text, row, typed, seen)
        return text

    def _see_date(self, text: str, row: Row, seen: list[str]) -> bool:
        day = without_time(text)
        readings = date_readings(day)
        if len(readings) == 1:
            self.orders.update(readings)
        elif len(set(readings.values())) > 1:
            self.doubts.setdefault("date", (row, text))
            seen.append("with dots" if "." in day else "with slashes")
        if not readings and not read_date(day):
            return False
        # A new date property would lose the time of day.
        seen += ["dates"] * (not re.search("[1-9]", text[len(day) :]) and not text.isdigit())
        return True

    def _see_number(self, text: str, row: Row, typed: bool, seen: list[str]) -> None:
        readings = quantity_readings(text)
        if len(readings) == 1:
            self.marks.update(readings)
        elif len(set(readings.values())) > 1:
            self.doubts.setdefault("number", (row, text))
            if typed and "." in text:
                self.marks.add("point")
        if _BARE_NUMBER.fullmatch(text):
            is_list = _SEVERAL_NUMBERS.search(text)
            seen.append("numbers" if readings else "several numbers" if is_list else "codes")
        else:
            seen += ["with units"] * (bool(readings))
            seen += ["amounts"] * (any(is_known_unit(each.unit) for each in readings.values()))

    def counts_days(self) -> bool:
        """Among dates, a few day counts are cells that lost their format. Among years, they are slips."""
        seen = self.seen
        others = seen["numbers"] + seen["codes"] - seen["day counts"]
        return (
            seen["day counts"] >= max(1, others) and seen["day counts"] + seen["dates"] >= seen["cells"] / 2
        )

    def holds_quantities(self) -> bool:
        return (
            self.seen["numbers"] + self.seen["with units"] > _MOST * self.seen["cells"]
            and not self.seen["codes"]
        )

    def kind(self) -> Literal["text", "date", "quantity", "list"]:
        seen = self.seen
        # "Present" among years says nothing against their being years.
        most = _MOST * (seen["cells"] - seen["open ends"])
        if seen["dates"] and seen["dates"] + seen["4 digits"] > most:
            return "date"
        # Beside "007" or "1,2,3", the others are codes and lists too, however much they look like numbers.
        # Whole numbers of which most have a plus, and none a minus, may be dialling codes: "+47".
        has_codes = seen["codes"] or (seen["with plus"] > _MOST * seen["cells"] and not seen["with minus"])
        if seen["numbers"] + seen["amounts"] > most and not has_codes:
            return "quantity"
        return "list" if seen["lists"] and not seen["sentences"] else "text"


class ColumnSurvey:
    """Is shown every row of a table, and then gives each column's form."""

    def __init__(self, table: Table, options: FileOptions) -> None:
        self._table, self._options = table, options
        self._columns: dict[int, _Column] = {}

    def see(self, rows: Sequence[Row]) -> None:
        """A column at a time, so that a text is looked at once however many of the rows hold it."""
        for index in range(max(len(row.cells) for row in rows)):
            cells = [(text, row) for row in rows for text in row.texts(index)]
            if cells and index not in self._columns:
                self._columns[index] = self._column(index)
            first = dict(reversed(cells))
            for text, times in Counter(text for text, _ in cells).items():
                self._columns[index].see(text, first[text], self._table.typed, times)

    def _column(self, index: int) -> _Column:
        header, words = self._table.columns[index], vocabulary().headers
        is_priced = index in self._table.units or any(map(caption_unit, self._table.captions))
        is_money = has_word(header, words.money) or (
            is_priced and not has_word(header, words.ratios) and not _says_date(header)
        )
        is_dated = _says_date(header) or any(each.value == "date" for each in properties_of(header))
        return _Column(
            is_money=is_money,
            is_dated=is_dated,
            may_count_days=is_dated or header_key(header) in (*words.start, *words.end, *words.occasions),
        )

    def is_empty(self, index: int) -> bool:
        return index not in self._columns

    def longer_than(self, chars: int) -> frozenset[int]:
        """The columns that have such a cell."""
        return frozenset(index for index, column in self._columns.items() if column.longest > chars)

    def forms(self) -> dict[int, ColumnForm]:
        forms = {}
        numeric = [column for column in self._columns.values() if column.kind() == "quantity"]
        table_marks = {mark for column in numeric for mark in column.marks}
        for index, column in sorted(self._columns.items()):
            is_version = header_key(self._table.columns[index]) in vocabulary().headers.versions
            counts_days = column.counts_days() and _says_date(self._table.columns[index])
            kind = "date" if counts_days else column.kind()
            form = ColumnForm(
                kind="text" if is_version and kind == "quantity" else kind,
                date_order=self._date_order(column),
                decimal=self._decimal(column, table_marks),
                day_counts=counts_days or column.seen["5 digits"] >= max(1, column.seen["4 digits"]),
                day_zero=self._table.day_zero if counts_days else None,
                accounting=column.is_money and "minus" in column.doubts,
                codes=self._holds_codes(index, column),
            )
            for note in self._remarks(column, form):
                self._table.note(f'The column "{self._table.columns[index]}" {note}')
            if form != ColumnForm():
                forms[index] = form
        return forms

    def _holds_codes(self, index: int, column: _Column) -> bool:
        """Only asked of a column that has a word such as "NA"."""
        if not column.seen["unknowns"]:
            return False
        is_headed = vocabulary().cells.code_words.intersection(header_key(self._table.columns[index]).split())
        return bool(is_headed) or column.seen["short codes"] > _MOST * column.seen["cells"]

    def _date_order(self, column: _Column) -> DateOrder | None:
        if "date" not in column.doubts:
            return None
        if len(column.orders) == 1:
            return next(iter(column.orders))
        # No country writes the month first with dots.
        dotted = not column.orders and not column.seen["with slashes"]
        return self._options.date_order or ("dmy" if dotted else None)

    def _decimal(self, column: _Column, table_marks: set[DecimalMark]) -> DecimalMark | None:
        if len(column.marks) == 1:
            return next(iter(column.marks))
        if "number" not in column.doubts:
            return "point"
        if self._options.decimal or column.marks:
            return self._options.decimal
        if table_marks:
            return next(iter(table_marks)) if len(table_marks) == 1 else None
        return self._table.usual_decimal

    def _remarks(self, column: _Column, form: ColumnForm) -> Iterator[str]:
        if "date" in column.doubts and form.date_order is None:
            yield (
                f"has dates that read day first or month first, such as {self._example(column, 'date')}. "
                "Those are kept as written; --date-order dmy or mdy settles it."
            )
        if form.decimal is None and column.holds_quantities() and not column.is_dated:
            yield (
                f"has numbers that read in two ways, such as {self._example(column, 'number')}. "
                "Those are kept as written; --decimal point or comma settles it."
            )
        elif form.decimal == "comma" and form.kind == "quantity":
            yield "was read with a decimal comma."
        if form.day_zero:
            yield (
                f"holds a spreadsheet's day counts, such as {self._example(column, 'day count')}. "
                f"They were read as dates, counted from {form.day_zero}."
            )
        elif column.counts_days():
            yield (
                "has numbers that may be a spreadsheet's day counts, such as "
                f"{self._example(column, 'day count')}. "
                'If they are, format the column as dates, or put "date" in its header.'
            )
        if "minus" in column.doubts and form.accounting:
            yield f"has sums that were read as negative, such as {self._example(column, 'minus')}."
        elif "minus" in column.doubts and form.kind == "quantity":
            yield (
                f"has numbers that may be negative, such as {self._example(column, 'minus')}. "
                "Those are kept as written; a minus before them settles it."
            )

    def _example(self, column: _Column, doubt: str) -> str:
        row, text = column.doubts[doubt]
        return f'"{text}" in {self._table.locator(row)}'


def _says_date(header: str) -> bool:
    """ "Sales to date" is no date."""
    key, words = header_key(header), vocabulary().headers
    is_sum = key.endswith("to date") or (has_word(header, words.money) and not key.endswith("date"))
    return key in words.events or (not words.dates.isdisjoint(key.split()) and not is_sum)
