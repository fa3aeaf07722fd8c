"""A question's terms and operator words by position, with the fillers between them passed over."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from livingkb_answer.compose.columns import has_repeats, is_amount, is_time, plays
from livingkb_answer.compose.memo import listed, remembered
from livingkb_answer.compose.terms import ColumnTerm, KindTerm, Term, ValueTerm
from livingkb_answer.compose.vocabulary import key_of, keys_of, vocabulary
from livingkb_answer.parse.tokens import Tokens, Words, words_of
from livingkb_english.morphology import is_past
from livingkb_english.word_lists import word_set

T = TypeVar("T", bound=Term)

_LIGHT_WORD = 0.3
_QUOTED = re.compile(r"[\"“].+[\"”][?.,]?")


class Step(NamedTuple):
    """A position that can be reached, what that costs, and the fillers passed over on the way."""

    at: int
    cost: float = 0
    gap: Words = ()

    def then(self, other: "Step") -> "Step":
        return Step(other.at, self.cost + other.cost, self.gap)

    def plus(self, cost: float) -> "Step":
        return Step(self.at, self.cost + cost, self.gap)


class Lattice:
    def __init__(self, tokens: Tokens, terms: Iterable[Term], spare: Collection[int] = ()) -> None:
        """The words at `spare` may be passed over too."""
        self.tokens, self.size, self._spare = tokens, len(tokens), spare
        self.terms: dict[int, list[Term]] = defaultdict(list)
        for term in terms:
            self.terms[term.start].append(term)
        self.memo: dict[Hashable, Any] = {}

    @remembered
    def skips(self, at: int) -> list[Step]:
        """Here, and past each run of fillers from here."""
        cheapest = {at: Step(at)}
        for end, cost in self._fillers(at):
            for step in self.skips(end):
                if step.at not in cheapest or cost + step.cost < cheapest[step.at].cost:
                    cheapest[step.at] = Step(step.at, cost + step.cost, self.tokens.words(at, step.at))
        return list(cheapest.values())

    def cost_to(self, at: int, end: int) -> float | None:
        """None unless there are only fillers between the two."""
        return next((step.cost for step in self.skips(at) if step.at == end), None)

    def next(self, at: int, sort: type[T]) -> Sequence[tuple[T, Step]]:
        """The terms that come next. Each step ends after its term, and includes its cost."""
        found: Sequence[Any] = self._next(at, sort)
        return found

    def past(self, at: int, phrases: Sequence[str]) -> Sequence[Step]:
        """Past one of the phrases, if one comes next."""
        return self._past(at, tuple(phrases))

    def past_operator(self, at: int, name: str) -> Sequence[Step]:
        return self.past(at, vocabulary().operators[name])

    def maybe_past(self, at: int, name: str) -> list[Step]:
        return [Step(at), *self.past_operator(at, name)]

    @listed
    def past_inflected(self, at: int, words: tuple[str, ...]) -> Iterator[Step]:
        for step in self.skips(at):
            if key_of(self.tokens.word(step.at)) in keys_of(words) and not self._is_the_tables(step.at):
                yield step._replace(at=step.at + 1)

    def ends(self, at: int, phrases: Sequence[str]) -> Iterator[int]:
        """Of the phrases that start just here."""
        for phrase in _by_first_word(tuple(phrases)).get(self.tokens.word(at).partition(" ")[0], ()):
            for end in range(at + 1, min(at + len(phrase), self.size) + 1):
                if self.tokens.words(at, end) == phrase:
                    yield end

    def names_the_topic(self, at: int) -> bool:
        """In "this player", the noun is what the whole table is about, and chooses none of its rows."""
        word = self.tokens.word(at)
        terms = (
            term
            for term in self.terms.get(at, ())
            if not (isinstance(term, ValueTerm) and term.needs_its_column)
        )
        is_unknown = word.isalpha() and not any(terms) and word not in vocabulary().spans_of_time
        return is_unknown and self.tokens.word(at - 1) == "this"

    def starts_a_noun(self, at: int) -> bool:
        """Whether a word before this position would be taken as that noun's."""
        terms = self.terms.get(at, ())
        is_a_noun = any(
            not term.is_verb if isinstance(term, ColumnTerm) else isinstance(term, KindTerm | ValueTerm)
            for term in terms
        )
        return is_a_noun and len(self.skips(at)) == 1 and not self.has_comma_before(at)

    def follows_an_event(self, at: int) -> bool:
        """Whether the word before is a cell's or a header's, and a participle such as "cancelled"."""
        terms = (term for term in self.terms.get(at - 1, ()) if term.end == at)
        is_ours = any(
            isinstance(e, ValueTerm) or (isinstance(e, ColumnTerm) and is_time(e.column)) for e in terms
        )
        return is_ours and is_past(self.tokens.word(at - 1))

    def is_capitalised(self, term: Term) -> bool:
        return self.tokens.text[self.tokens.items[term.start].start].isupper()

    def has(self, words: Iterable[str]) -> bool:
        """Whether one of the words or phrases stands anywhere in the question."""
        return self._has(tuple(words))

    @remembered
    def _has(self, phrases: tuple[str, ...]) -> bool:
        return any(next(self.ends(at, phrases), 0) for at in range(self.size))

    def has_comma_before(self, at: int) -> bool:
        return 0 < at < self.size and self.tokens.written(at - 1, at).endswith((",", ',"', ":"))

    def gap(self, at: int) -> Words:
        """The fillers that come next."""
        return max(self.skips(at)).gap

    @listed
    def _next(self, at: int, sort: type[Term]) -> Iterator[tuple[Term, Step]]:
        for step in self.skips(at):
            for term in self.terms.get(step.at, ()):
                if isinstance(term, sort):
                    yield term, Step(term.end, step.cost + term.cost, step.gap)

    @listed
    def _past(self, at: int, phrases: tuple[str, ...]) -> Iterator[Step]:
        for step in self.skips(at):
            yield from (step._replace(at=end) for end in self.ends(step.at, phrases))

    def _is_the_tables(self, at: int) -> bool:
        """Where a column is called "Won", or a cell says "Open", that word is no empty verb."""
        for term in self.terms.get(at, ()):
            if isinstance(term, ColumnTerm) and term.is_verb and term.end == at + 1:
                is_its_date = is_time(term.column) and term.cost < 1 and not plays(term.column, "time")
                if is_its_date or (is_amount(term.column) and not term.cost):
                    return True
        return self._is_a_cell(at)

    def _is_a_cell(self, at: int) -> bool:
        values = (term for term in self.terms.get(at, ()) if isinstance(term, ValueTerm))
        return any(not term.cost and term.end == at + 1 and has_repeats(term.column) for term in values)

    def _fillers(self, at: int) -> Iterator[tuple[int, float]]:
        if at >= self.size or _QUOTED.fullmatch(self.tokens.written(at, at + 1)):
            return
        if self.tokens.word(at) in vocabulary().fillers:
            yield at + 1, 0
        if not self._is_the_tables(at):
            yield from ((end, _LIGHT_WORD) for end in self.ends(at, vocabulary().light_words))
        if self.tokens.word(at - 1) in ("the", "this", "that"):
            yield from ((end, _LIGHT_WORD) for end in self.ends(at, vocabulary().table_nouns))
        is_a_noun = any(isinstance(term, KindTerm) for term in self.terms.get(at, ()))
        is_a_noun &= self.tokens.word(at - 1) not in word_set("$negations $negative_contractions")
        if (at in self._spare and not (is_a_noun or self._is_a_cell(at))) or self.names_the_topic(at):
            yield at + 1, _LIGHT_WORD


@cache
def _by_first_word(phrases: tuple[str, ...]) -> dict[str, list[Words]]:
    found: dict[str, list[Words]] = defaultdict(list)
    for phrase in map(words_of, phrases):
        found[phrase[0]].append(phrase)
    return dict(found)
