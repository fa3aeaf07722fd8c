"""The wordings in which a question is tried."""

from collections.abc import Iterator
from itertools import islice

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.search import Search
from livingkb_answer.parse.parser import Parser
from livingkb_answer.parse.times import ASKED, EARLIER, EVER, times_in
from livingkb_answer.pins_and_synonyms import with_synonyms

_TIMES_TRIED = 2


class Wordings:
    """The question as it was asked, and then with the curators' synonyms; then each at its time.

    The first settles most questions, so the others are worked out when they are reached.
    """

    def __init__(self, parser: Parser, context: QuestionContext) -> None:
        self._parser, self._context = parser, context
        self.first = Search(context.question.question, parser, context)
        self._all: list[Search] = []

    def __iter__(self) -> Iterator[Search]:
        yield self.first
        yield from self.all[1:]

    @property
    def all(self) -> list[Search]:
        if not self._all:
            asked, context = self.first.text, self._context
            texts = dict.fromkeys((asked, with_synonyms(asked, context.snapshot.ontology)))
            timed = [
                (each.rest, each.when) for text in texts for each in islice(times_in(text), _TIMES_TRIED)
            ]
            if not timed and context.tense == EVER:
                timed = [(text, EARLIER) for text in texts]
            others = [*((text, None) for text in texts if text != asked), *timed]
            self._all = [self.first, *(Search(text, self._parser, context, when) for text, when in others)]
        return self._all

    @property
    def ask_yes_or_no(self) -> bool:
        return any(search.is_yes_or_no for search in self.all if search.when != ASKED)
