"""Whole questions: what is asked of a noun phrase."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from livingkb_answer.compose.columns import (
    header_words,
    holds_places,
    is_amount,
    is_figure,
    is_time,
    locates,
    plays,
)
from livingkb_answer.compose.differences import differences
from livingkb_answer.compose.endings import as_listed, conjunctions, counts
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import accumulates, graded, measured_by, time_columns
from livingkb_answer.compose.noun_phrases import NounPhrases
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.plausibility import (
    chooses,
    is_given,
    is_plausible,
    may_be_who,
    takes_parts_for_the_whole,
)
from livingkb_answer.compose.terms import ColumnTerm, KindTerm
from livingkb_answer.compose.verdicts import verdicts
from livingkb_answer.compose.vocabulary import key_of, vocabulary
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p
from livingkb_english.word_lists import word_set

_NO_NOUN, _ASSUMED_HEAD, _OTHER_HEAD = 1.0, 0.5, 1.0
_AUXILIARIES = word_set("$finite_be $forms_of_do $forms_of_have")
_FORMS_OF_DO, _FORMS_OF_HAVE = word_set("$forms_of_do"), word_set("$forms_of_have")
_YEAR = ("year", "date", "day")


class Proposal(NamedTuple):
    plan: p.Plan
    cost: float
    # The noun that only a guess makes the rows', if there is one.
    guess: str | None = None


class Questions:
    def __init__(self, lattice: Lattice, kinds: list[Kind]) -> None:
        self._lattice, self._phrases = lattice, NounPhrases(lattice, kinds)
        self._tables = [kind for kind in kinds if kind.is_table]

    def proposals(self) -> list[Proposal]:
        """The cheapest first."""
        lattice, found = self._lattice, dict[p.Plan, Proposal]()
        start = lattice.tokens.past(
            lattice.tokens.past(0, grammar_words().courtesies), grammar_words().courtesies
        )
        for each in sorted(self._from(start), key=lambda each: each.cost):
            found.setdefault(each.plan, each)
        return list(found.values())

    def _from(self, start: int) -> Iterator[Proposal]:
        lattice, phrases = self._lattice, self._phrases
        if lattice.tokens.word(start) in _AUXILIARIES:
            # "Is it in Avik or Brea?" wants no yes.
            for plan, cost in verdicts(lattice, phrases, start):
                if not (lattice.has(["or"]) and any(isinstance(node, p.Or) for node in plan.walk())):
                    yield Proposal(plan, cost)
            yield from self._listed(filter(chooses, self._headless(start)))
            return
        openings = [start, *lattice.ends(start, vocabulary().commands)]
        openings += [step.at for at in openings for step in lattice.past(at, ("what", "whats"))]
        for at in dict.fromkeys(openings):
            yield from (Proposal(*each) for each in differences(lattice, phrases, at))
            yield from self._listed(
                each for each in phrases.starting(at) if self._is_asked(each.phrase, start, at)
            )
            for step in (*lattice.past(at, ["how many"]), *lattice.past_operator(at, "count")):
                # Where a column is called "Amount", "the amount of" is no count.
                terms = (
                    lattice.terms.get(step.at - 2, ()) if lattice.tokens.word(step.at - 2) == "amount" else ()
                )
                if not any(isinstance(term, ColumnTerm) and term.end == step.at - 1 for term in terms):
                    yield from self._counted(step, has_no_noun=lattice.tokens.word(step.at - 1) == "many")
            yield from self._mean_counts(at)
            yield from self._by_question_word(at)
            yield from self._by_measure(at)

    def _mean_counts(self, at: int) -> Iterator[Proposal]:
        """As in "the average number of orders per customer"."""
        for mean in self._lattice.past_operator(at, "mean"):
            for step in self._lattice.past_operator(mean.at, "count"):
                for each in self._counted(step, has_no_noun=False):
                    if isinstance(each.plan, p.Group) and each.plan.function.startswith("count"):
                        yield each._replace(plan=p.Aggregate(function="mean", of=each.plan))

    def _is_asked(self, phrase: Phrase, start: int, at: int) -> bool:
        """Whether the phrase can be what the words before it ask for."""
        lattice, head = self._lattice, phrase.head
        opening = {*lattice.tokens.words(start, at), *lattice.gap(at)}
        if opening & {*_FORMS_OF_HAVE, "whose"} or (phrase.is_bare and not opening):
            return False
        # "What did Bo order?" does not ask for Bo's order.
        is_a_deed = head and (is_amount(head) or phrase.head_is_a_verb)
        if phrase.is_named and opening & _FORMS_OF_DO and not is_a_deed:
            return False
        if "where" in opening:
            return holds_places(head) if head else phrase.kind.is_a_place
        if head and is_figure(head):
            # "Which area is densest?" asks for no figure.
            opens_with_its_kind = any(term.kind is phrase.kind for term, _ in lattice.next(at, KindTerm))
            is_chosen = (is_amount(head) and phrase.ranking) or (opens_with_its_kind and opening)
            return not ((is_chosen and opening <= {"which", "what"}) or opening & {"who", "whom"})
        return bool(head) or not (opening & {"who", "whom"} and not may_be_who(phrase.kind))

    def _by_question_word(self, at: int) -> Iterator[Proposal]:
        lattice = self._lattice
        for step in lattice.past(at, ("who", "whom", "whose", "which", "what")):
            word = lattice.tokens.word(step.at - 1)
            # "What does Bo live on?" asks for no person.
            is_a_thing = lattice.tokens.word(step.at) in _FORMS_OF_DO and word == "what"
            found = self._headless(step.at, is_person=word.startswith("who"))
            if not {"who", "whom", "which", "where"}.intersection(step.gap):
                yield from self._listed(
                    e for e in found if not (is_a_thing and e.phrase.kind.type == "Person")
                )
        for step in (*lattice.past(at, ["when"]), *lattice.past(at, _YEAR)):
            times = [(k, c, 0) for k, c in self._columns() if is_time(c) or plays(c, "time")]
            yield from self._about(step, times)
        for step in lattice.past(at, ["where"]):
            places = [
                (k, c, c.name == "country") for k, c in self._columns() if locates(c) or c.declared.within
            ]
            yield from self._about(step, places)
            # "Where is Dutch spoken?" asks for the places themselves.
            yield from self._listed(filter(_describes_places, self._headless(step.at)))

    def _by_measure(self, at: int) -> Iterator[Proposal]:
        """As in "how much", "how tall" and "the height of"."""
        lattice = self._lattice
        for adjective in (
            each for how in lattice.past(at, ["how"]) for each in graded(lattice, how.at, "plain")
        ):
            step = adjective.step
            if adjective.measure is None:
                yield from self._counted(step, has_no_noun=False, only_amounts=True)
                yield from self._about(step, [(k, c, 0) for k, c in self._columns() if is_amount(c)])
            measures = (
                (k, *each) for k in self._tables for each in measured_by(k, adjective.measure or "price")
            )
            yield from self._about(
                step, [(k, c, cost) for k, c, is_more, cost in measures if is_more], is_certain=True
            )
            yield from self._of_a_value(step, adjective.measure) if adjective.measure else ()
        for measure, nouns in vocabulary().measures.items():
            for step in lattice.past(at, [f"{noun} of" for noun in nouns if noun.isalpha()]):
                yield from self._of_a_value(step, measure)

    def _of_a_value(self, step: Step, measure: str) -> Iterator[Proposal]:
        """How high the highest point is, or one that is named, stands under "Highest elevation"."""
        wanted = {key_of(word) for word in vocabulary().measures[measure]}
        for kind, column in self._columns():
            own = header_words(column)
            if not (is_amount(column) and own & wanted and own - wanted):
                continue
            for each in self._phrases.described(kind, step.at):
                about = [each.phrase.head] if each.phrase.head else each.phrase.filtered
                if len(about) == 1 and own - wanted <= header_words(about[0]):
                    yield from self._listed(
                        [each._replace(phrase=each.phrase.but(head=column)).plus(step.cost)]
                    )

    def _columns(self) -> Iterator[tuple[Kind, Column]]:
        return ((kind, column) for kind in self._tables for column in kind.columns.values())

    def _about(
        self, step: Step, heads: Iterable[tuple[Kind, Column, float]], *, is_certain: bool = False
    ) -> Iterator[Proposal]:
        """A question word stands for a column, which must be named too unless it is plainly that word's."""
        for kind, column, cost in heads:
            is_plain = is_certain or (column, 0) in time_columns(kind) or locates(column)
            phrase = Phrase(kind, kind.plan, column, head_is_assumed=True, has_noun=False)
            found = self._phrases.extended([Parse(phrase, step.at, step.cost + cost + _ASSUMED_HEAD)])
            kept = (
                each
                for each in found
                if (is_plain or not each.phrase.head_is_assumed) and not each.phrase.is_bare
            )
            yield from self._listed(each.plus(_ASSUMED_HEAD * each.phrase.head_is_assumed) for each in kept)

    def _headless(self, at: int, *, is_person: bool = False) -> Iterator[Parse]:
        """ "Who won in 2005?" asks for the rows' names, or else for a column of names."""
        for kind in self._tables:
            for each in self._phrases.extended(
                [Parse(Phrase(kind, kind.plan, has_noun=False), at, _NO_NOUN)]
            ):
                phrase = each.phrase
                if isinstance(phrase.choice, Column):
                    yield each._replace(phrase=phrase.but(head=phrase.choice))
                elif phrase.is_bare or (phrase.is_named and not (phrase.ranking or phrase.choice)):
                    continue
                elif may_be_who(kind) if is_person else kind.is_named:
                    yield each
                elif is_person:
                    named = [c for c in kind.columns.values() if c.kind == "entity" and not locates(c)]
                    yield from (each._replace(phrase=phrase.but(head=c)).plus(_OTHER_HEAD) for c in named)

    def _listed(self, parses: Iterable[Parse]) -> Iterator[Proposal]:
        for each in parses:
            phrase = each.phrase
            is_one_of_all = phrase.is_bare and not phrase.plural
            if not (is_given(phrase) or is_one_of_all or takes_parts_for_the_whole(phrase)):
                shown = as_listed(phrase)
                # "Row 2" is nobody's name.
                if shown.head or shown.kind.is_named or shown.means_rows:
                    yield from self._ended(each._replace(phrase=shown))

    def _counted(self, step: Step, *, has_no_noun: bool, only_amounts: bool = False) -> Iterator[Proposal]:
        """Of a column of amounts, "how many" is their total. Of anything else it is a count."""
        lattice = self._lattice
        found = self._phrases.starting(step.at, is_counted=True)
        if has_no_noun and (lattice.tokens.word(step.at) in (*_AUXILIARIES, "of")):
            starts = (Phrase(k, k.plan, plural=True, has_noun=False, is_counted=True) for k in self._tables)
            found = self._phrases.extended(Parse(phrase, step.at, _NO_NOUN) for phrase in starts) + (
                found if lattice.tokens.word(step.at) == "of" else []
            )
        for each in (each.plus(step.cost) for each in found if each.phrase.is_counted):
            phrase, head = each.phrase, each.phrase.head
            if head and is_amount(head) and not (phrase.is_distinct or phrase.means_entries):
                is_one = phrase.ranking or (phrase.rows.op == "entity" and not head.survey.has_lists)
                function = phrase.function or (
                    None if is_one or not accumulates(phrase.kind, head) else "sum"
                )
                if (function or is_one or phrase.is_named or phrase.pinned) and not takes_parts_for_the_whole(
                    phrase
                ):
                    yield from self._ended(each._replace(phrase=phrase.but(function=function)))
            elif not (only_amounts or phrase.function or (phrase.ranking and not phrase.threshold)):
                for count in counts(phrase):
                    yield from self._ended(each._replace(phrase=count))

    def _ended(self, parse: Parse) -> Iterator[Proposal]:
        lattice = self._lattice
        if (cost := lattice.cost_to(parse.at, lattice.size)) is None:
            return
        for phrase in conjunctions(parse.phrase, says_both=lattice.has(["both"])):
            if (plan := phrase.plan()) and is_plausible(lattice, parse._replace(phrase=phrase), plan):
                yield Proposal(plan, parse.cost + cost, phrase.guess)


def _describes_places(parse: Parse) -> bool:
    phrase, tested = parse.phrase, parse.phrase.filtered
    is_plain = parse.cost < _NO_NOUN + _OTHER_HEAD and not phrase.is_named
    return phrase.kind.is_a_place and is_plain and bool(tested) and not any(map(holds_places, tested))
