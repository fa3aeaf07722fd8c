"""Whole questions: what is asked of a noun phrase."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import graded, is_amount, is_time, measured_by
from livingkb_answer.compose.noun_phrases import NounPhrases
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.verdicts import differences, verdicts
from livingkb_answer.compose.vocabulary import key_of, vocabulary
from livingkb_answer.compose.wording import header_words, locates, plays
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p
from livingkb_english.word_lists import word_set

_NO_NOUN, _ASSUMED_HEAD, _OTHER_HEAD = 1.0, 0.5, 1.0
_AUXILIARIES = word_set("$finite_be $forms_of_do $forms_of_have")
_YEAR = ("year", "date", "day")


class Proposal(NamedTuple):
    plan: p.Plan
    cost: float
    # The kind whose noun was only a guess, if one was.
    guessed: Kind | None = None


class Questions:
    def __init__(self, lattice: Lattice, kinds: list[Kind]) -> None:
        self._lattice, self._phrases = lattice, NounPhrases(lattice, kinds)
        self._tables = [kind for kind in kinds if kind.is_table] or kinds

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
            yield from (Proposal(*each) for each in verdicts(lattice, phrases, start))
            yield from self._listed(
                each for each in self._headless(start) if each.phrase.choice and each.phrase.ranking
            )
            return
        openings = [start, *lattice.ends(start, vocabulary().commands)]
        openings += [step.at for at in openings for step in lattice.past(at, ("what", "whats"))]
        for at in dict.fromkeys(openings):
            yield from (Proposal(*each) for each in differences(lattice, phrases, at))
            yield from self._listed(phrases.starting(at))
            for step in (*lattice.past(at, ["how many"]), *lattice.past_operator(at, "count")):
                yield from self._counted(step, has_no_noun=lattice.tokens.word(step.at - 1) == "many")
            yield from self._by_question_word(at)

    def _by_question_word(self, at: int) -> Iterator[Proposal]:
        lattice = self._lattice
        for step in lattice.past(at, ("who", "whom", "whose", "which", "what")):
            word = lattice.tokens.word(step.at - 1)
            if not {"who", "whom", "which", "where"}.intersection(step.gap):
                yield from self._listed(self._headless(step.at, is_person=word.startswith("who")))
        for step in (*lattice.past(at, ["when"]), *lattice.past(at, _YEAR)):
            yield from self._about(
                step, [(k, c, 0) for k, c in self._columns() if is_time(c) or plays(c, "time")]
            )
        for step in lattice.past(at, ["where"]):
            places = [
                (k, c, c.name == "country") for k, c in self._columns() if locates(c) or c.declared.within
            ]
            yield from self._about(step, places)
        for how in lattice.past(at, ["how"]):
            for adjective in graded(lattice, how.at, "plain"):
                measure = "price" if adjective.measure is None else adjective.measure
                measured = [
                    (k, c, cost)
                    for k in self._tables
                    for c, is_more, cost in measured_by(k, measure)
                    if is_more
                ]
                if adjective.measure is None:
                    yield from self._counted(adjective.step, has_no_noun=False, only_amounts=True)
                    yield from self._about(
                        adjective.step, [(k, c, 0) for k, c in self._columns() if is_amount(c)]
                    )
                yield from self._about(adjective.step, measured, is_certain=True)
                for each in self._phrases.starting(adjective.step.at) if adjective.measure else ():
                    yield from self._listed(_measured_as(each, adjective.measure))

    def _columns(self) -> Iterator[tuple[Kind, Column]]:
        return ((kind, column) for kind in self._tables for column in kind.columns.values())

    def _about(
        self, step: Step, heads: Iterable[tuple[Kind, Column, float]], *, is_certain: bool = False
    ) -> Iterator[Proposal]:
        """A question word stands for a column. Unless that is plainly "Date" or "Location", it must be named too."""
        for kind, column, cost in heads:
            is_plain = is_certain or plays(column, "time") or locates(column)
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
                elif kind.is_named and not (is_person and kind.type in ("Work", "Event")):
                    yield each
                elif is_person:
                    named = [c for c in kind.columns.values() if c.kind == "entity" and not locates(c)]
                    yield from (each._replace(phrase=phrase.but(head=c)).plus(_OTHER_HEAD) for c in named)

    def _listed(self, parses: Iterable[Parse]) -> Iterator[Proposal]:
        for each in parses:
            phrase = each.phrase
            is_unasked = (
                phrase.head is None and phrase.is_named and not phrase.ranking and phrase.rows.op != "filter"
            )
            is_given = phrase.head and phrase.head.name in phrase.pinned and not phrase.head.survey.has_lists
            if not (is_unasked or is_given or (phrase.is_bare and not phrase.plural)):
                yield from self._ended(each)

    def _counted(self, step: Step, *, has_no_noun: bool, only_amounts: bool = False) -> Iterator[Proposal]:
        """Of a column of amounts, "how many" is their total. Of anything else it is a count."""
        found = self._phrases.starting(step.at, is_counted=True)
        if has_no_noun and self._lattice.tokens.word(step.at) in (*_AUXILIARIES, "of"):
            starts = (
                Phrase(kind, kind.plan, plural=True, has_noun=False, is_counted=True) for kind in self._tables
            )
            found += self._phrases.extended(Parse(phrase, step.at, _NO_NOUN) for phrase in starts)
        for each in (each.plus(step.cost) for each in found if each.phrase.is_counted):
            phrase, head = each.phrase, each.phrase.head
            if head and is_amount(head):
                is_one = phrase.ranking or (phrase.rows.op == "entity" and not head.survey.has_lists)
                function = phrase.function or (None if is_one else "sum")
                yield from self._ended(each._replace(phrase=phrase.but(function=function)))
            elif not (only_amounts or phrase.function or (phrase.ranking and not phrase.threshold)):
                yield from self._ended(each._replace(phrase=_count(phrase)))

    def _ended(self, parse: Parse) -> Iterator[Proposal]:
        phrase, cost = parse.phrase, self._lattice.cost_to(parse.at, self._lattice.size)
        if cost is not None and (plan := phrase.plan()):
            yield Proposal(plan, parse.cost + cost, phrase.kind if phrase.is_guess else None)


def _count(phrase: Phrase) -> Phrase:
    head = phrase.head
    if head and head.name in phrase.pinned and not head.survey.has_lists:
        # "How many competitions were the Olympics?" counts rows, since the value is given.
        return phrase.but(function="count", head=None, means_rows=True)
    return phrase.but(function="count_distinct" if head else "count")


def _measured_as(parse: Parse, measure: str | None) -> Iterator[Parse]:
    """ "How high is the highest point?" asks for the "Highest elevation"."""
    phrase, head = parse.phrase, parse.phrase.head
    if head is None:
        return
    wanted = {key_of(word) for word in vocabulary().measures[str(measure)]}
    for column in (each for each in phrase.kind.columns.values() if is_amount(each)):
        own = header_words(column)
        if column is head or (own & wanted and own - wanted and own - wanted <= header_words(head)):
            yield parse._replace(phrase=phrase.but(head=column))
