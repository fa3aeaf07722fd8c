"""What the local models make of the retrieved passages."""

from collections.abc import Sequence
from dataclasses import dataclass

from livingkb_answer.quote.guards import screening, sentence_guards
from livingkb_answer.quote.guards.answer_types import is_only_a_time
from livingkb_answer.quote.guards.word_coverage import accounted, is_negation, unaccounted
from livingkb_answer.quote.passages import CandidatePassage
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.rows import narrowed
from livingkb_answer.quote.scoring import Signals, has_the_form, score
from livingkb_knowledge.text.statement_units import Line
from livingkb_models import reranker
from livingkb_models.extractive_qa import AnswerSpan, load_span_finder
from livingkb_models.onnx_session import Release
from livingkb_passages.index.search import Index
from livingkb_runtime.settings.model import Settings

_READ_AT_MOST = 4
# A passage is not worth reading if the first reranker scores it below this, or this far below the best.
_HOPELESS, _OUTCLASSED = -10, 9
# A passage is related if either its cosine or its first score is above these.
_NEAR_IN_MEANING, _NEAR_IN_RANK = 0.35, -5
# What the cosine is worth in the first reranker's logits, when passages are put in order.
_COSINE = 15
# And what it is worth there to have the form that the question asks for.
_FITTING_FORM = 4
# In the answer finder's logits: a line this near the best may stand in for it, if a guard refuses the best.
_NEXT_BEST = 4


@dataclass(frozen=True)
class Ranked:
    passage: CandidatePassage
    # The question in the passage's own terms.
    wording: str
    score: float

    @property
    def promise(self) -> float:
        return self.score + _COSINE * self.passage.closeness


@dataclass(frozen=True)
class PassageVerdict:
    passage: CandidatePassage
    # The best answer in each line.
    spans: list[AnswerSpan]
    # The line that answers, if any does.
    best: int
    signals: Signals
    score: float
    objection: str | None
    # Whether `second_look` found that it answers, though its score falls short.
    is_entailed: bool = False

    @property
    def key(self) -> Line:
        return self.passage.lines[self.best]

    @property
    def answer(self) -> str:
        return self.spans[self.best].text

    @property
    def answers(self) -> bool:
        return (self.score > 0 or self.is_entailed) and self.objection is None


@dataclass(frozen=True)
class Judge:
    settings: Settings

    def query(self, question: str, index: Index) -> PassageQuery:
        finder = load_span_finder(self.settings.models_dir, self.settings.model_threads)
        words = [
            word
            for word in PassageQuery(question).asked
            if word.text.isalpha() and not is_negation(word.text)
        ]
        return PassageQuery(
            question,
            unusual=frozenset(word.text for word in words if finder.is_unusual(word.text)),
            everywhere=frozenset(word.text for word in words if index.is_in_most_sources(word.term)),
        )

    def rank(self, query: PassageQuery, passages: Sequence[CandidatePassage]) -> list[Ranked]:
        """Best first."""
        ranked = []
        for passage in (narrowed(query, each) for each in passages):
            reworded = query.reworded(passage.has).with_compounds_apart(passage.terms)
            wording = reworded.well_written(passage.name_terms)
            quick = self._rerank(reranker.QUICK, query, wording, passage, passage.text)
            ranked.append(Ranked(passage, wording, quick))
        return sorted(ranked, key=lambda each: -each.promise)

    def read(self, query: PassageQuery, ranked: Sequence[Ranked]) -> list[PassageVerdict]:
        """Best first."""
        # Two documents may have the same passage.
        distinct = {each.passage.text: each for each in reversed(ranked)}.values()
        fit = [each for each in distinct if not screening.is_ruled_out(query, each.passage)]
        fit.sort(key=lambda each: -each.promise - _FITTING_FORM * has_the_form(query, each.passage))
        floor = max([_HOPELESS, *(each.score - _OUTCLASSED for each in fit)])
        fit.sort(key=lambda each: screening.is_doubtful(query, each.passage))
        hopeful = [each for each in fit if each.score >= floor][:_READ_AT_MOST]
        closest = max((each.passage.closeness for each in ranked), default=0)
        verdicts = [self._verdict(query, each, closest - each.passage.closeness) for each in hopeful]
        return sorted(verdicts, key=lambda each: -each.score)

    def _verdict(self, query: PassageQuery, ranked: Ranked, shortfall: float) -> PassageVerdict:
        passage = ranked.passage
        finder = load_span_finder(self.settings.models_dir, self.settings.model_threads)
        spans = finder.best_in(ranked.wording, passage.text, passage.spans)
        lines = _likeliest_lines(query, passage, spans)
        objections = {line: _objection(query, passage, line, spans[line]) for line in lines}
        best = next((line for line in lines if objections[line] is None), lines[0])
        # One sentence that answers is easily lost in a paragraph about other things.
        texts = {passage.text, passage.focused_on(best)}
        careful = max(self._rerank(reranker.CAREFUL, query, ranked.wording, passage, text) for text in texts)
        signals = Signals(ranked.score, careful, spans[best].margin, shortfall)
        return PassageVerdict(
            passage, spans, best, signals, score(query, passage, best, signals), objections[best]
        )

    def _rerank(
        self, release: Release, query: PassageQuery, wording: str, passage: CandidatePassage, text: str
    ) -> float:
        """A rewording may be ungrammatical, or take a word in the wrong sense, so the better score counts."""
        model = reranker.load_reranker(release, self.settings.models_dir, self.settings.model_threads)
        return max(
            model.score(question, text) for question in {query.well_written(passage.name_terms), wording}
        )


def _likeliest_lines(
    query: PassageQuery, passage: CandidatePassage, spans: Sequence[AnswerSpan]
) -> list[int]:
    """Best first."""
    lines = sorted(range(len(spans)), key=lambda line: -spans[line].margin)
    if (defining := passage.definition_of(query.topic)) is not None:
        return [defining]
    if query.is_keywords:
        lines = [line for line in lines if not screening.is_an_aside(query, passage, line)] or lines
        return [max(lines, key=lambda line: len(accounted(query, passage.lines[line].text)))]
    return [line for line in lines[:2] if spans[line].margin >= spans[lines[0]].margin - _NEXT_BEST]


def _objection(query: PassageQuery, passage: CandidatePassage, line: int, span: AnswerSpan) -> str | None:
    return (
        "is_only_a_time"
        if is_only_a_time(query, span.text)
        else sentence_guards.objection(query, passage, line)
    )


def near(query: PassageQuery, ranked: Sequence[Ranked]) -> list[CandidatePassage]:
    """The passages that are on the question's topic, best first."""
    return [each.passage for each in ranked if _is_near(query, each)]


def _is_near(query: PassageQuery, ranked: Ranked) -> bool:
    has_half_the_words = 2 * len(unaccounted(query, ranked.passage.terms)) <= len(query.asked)
    floor = _HOPELESS if has_half_the_words else _NEAR_IN_RANK
    return ranked.score >= floor or ranked.passage.closeness >= _NEAR_IN_MEANING
