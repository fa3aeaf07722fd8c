"""What a stretch of a question may stand for. The looser its fit to the KB's words, the more it costs."""

from dataclasses import dataclass
from typing import Literal

from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries.plan import Constant, Plan, Test


@dataclass(frozen=True)
class Term:
    start: int
    end: int
    cost: float


@dataclass(frozen=True)
class KindTerm(Term):
    kind: Kind
    plural: bool
    # "Orders" are rows, where "customers" are the entities that those name.
    means_rows: bool = False
    # The noun, if only a guess at the rows' type makes it theirs.
    guess: str | None = None


@dataclass(frozen=True)
class ColumnTerm(Term):
    kind: Kind
    column: Column
    plural: bool
    # For the words of a declared clause: whether what stands before them is the property's subject.
    subject_first: bool | None = None
    is_verb: bool = False
    # "Goals scored" is a noun as well.
    is_only_a_verb: bool = False
    # It is a verb whose subject is the column's value, as "directed" is for "Director".
    is_of_an_agent: bool = False
    # It names a list of entries, such as "terms", for which the column only stands in.
    means_entries: bool = False


@dataclass(frozen=True)
class NameTerm(Term):
    """Entities of a kind. If there are several, they are namesakes."""

    kind: Kind
    ids: tuple[str, ...]


@dataclass(frozen=True)
class ValueTerm(Term):
    """A value that a column holds."""

    kind: Kind
    column: Column
    test: Test
    operand: Plan
    # A few of a text's words, or "tech" for the code "TECH", are a value only beside their column's name.
    needs_its_column: bool = False


@dataclass(frozen=True)
class NumberTerm(Term):
    number: str
    unit: str | None = None
    is_ordinal: bool = False
    # It has a word such as "million".
    is_scaled: bool = False

    @property
    def whole(self) -> int | None:
        return int(self.number) if self.number.isdecimal() and not self.unit else None


@dataclass(frozen=True)
class TimeTerm(Term):
    """A date, the time from `first` to `last`, or a month of any year."""

    first: Constant
    last: Constant
    form: Literal["date", "years", "month"] = "date"
