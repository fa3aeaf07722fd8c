"""What the local models make of the retrieved passages."""

from collections.abc import Sequence
from dataclasses import dataclass

from livingkb_answer.statements import guards
from livingkb_answer.statements.passages import Passage
from livingkb_answer.statements.questions import Query
from livingkb_models import relevance
from livingkb_models.encoders import Release
from livingkb_models.spans import Span, load_span_finder
from livingkb_runtime.settings import Settings

# A logistic regression gave these weights, on the tuning part of `benchmarks/statements`.
_QUICK, _CAREFUL, _MARGIN = 0.09, 0.52, 0.26
_ENOUGH = 0.2
# Beyond this, a score says no more.
_CAP = 10
_READ_AT_MOST = 4
# A passage is not worth reading if the first reranker scores it below this, or this far below the best.
_HOPELESS, _OUTCLASSED = -10, 9
# A passage is related if either its cosine or its first score is above these.
_NEAR_IN_MEANING, _NEAR_IN_RANK = 0.35, -5
_COSINE = 15


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    # The question in the passage's own terms.
    wording: str
    score: float


@dataclass(frozen=True)
class Verdict:
    passage: Passage
    # The best answer in each line.
    spans: list[Span]
    score: float
    objection: str | None

    @property
    def best(self) -> int:
        return _best(self.spans)

    @property
    def answers(self) -> bool:
        return self.score >= _ENOUGH and self.objection is None


@dataclass(frozen=True)
class Judge:
    settings: Settings

    def rank(self, query: Query, passages: Sequence[Passage]) -> list[Ranked]:
        """Best first."""
        ranked = []
        for passage in passages:
            wording = query.reworded(passage.has).text
            ranked.append(Ranked(passage, wording, self._rerank(relevance.QUICK, query, wording, passage)))
        return sorted(ranked, key=lambda each: -_promise(each))

    def read(self, query: Query, ranked: Sequence[Ranked]) -> list[Verdict]:
        """Best first."""
        fit = [each for each in ranked if not guards.objection_to_passage(query, each.passage)]
        floor = max([_HOPELESS, *(each.score - _OUTCLASSED for each in fit)])
        hopeful = [each for each in fit if each.score >= floor][:_READ_AT_MOST]
        return sorted((self._verdict(query, each) for each in hopeful), key=lambda each: -each.score)

    def _verdict(self, query: Query, ranked: Ranked) -> Verdict:
        passage = ranked.passage
        finder = load_span_finder(self.settings.models_dir, self.settings.model_threads)
        spans = finder.best_in(ranked.wording, passage.text, passage.spans)
        best = _best(spans)
        careful = self._rerank(relevance.CAREFUL, query, ranked.wording, passage)
        score = _QUICK * _capped(ranked.score) + _CAREFUL * careful + _MARGIN * _capped(spans[best].margin)
        return Verdict(passage, spans, score, guards.objection_to_line(query, passage, best))

    def _rerank(self, release: Release, query: Query, wording: str, passage: Passage) -> float:
        """A rewording may be ungrammatical, or take a word in the wrong sense, so the better score counts."""
        reranker = relevance.load_reranker(release, self.settings.models_dir, self.settings.model_threads)
        return max(reranker.score(question, passage.text) for question in {query.text, wording})


def near(ranked: Sequence[Ranked]) -> list[Passage]:
    """The passages that are on the question's topic, best first."""
    return [
        each.passage
        for each in ranked
        if each.score >= _NEAR_IN_RANK or each.passage.closeness >= _NEAR_IN_MEANING
    ]


def _promise(ranked: Ranked) -> float:
    return ranked.score + _COSINE * ranked.passage.closeness


def _best(spans: Sequence[Span]) -> int:
    return max(range(len(spans)), key=lambda line: spans[line].margin)


def _capped(score: float) -> float:
    return max(-_CAP, min(score, _CAP))
