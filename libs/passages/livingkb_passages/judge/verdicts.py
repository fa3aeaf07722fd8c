"""What approved sentences make of one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal

from livingkb_models.ner import Tagged, load_name_finder
from livingkb_models.nli import CAREFUL, RELEASE, Inference, load_entailment
from livingkb_models.onnx_session import Release
from livingkb_models.spacy_pipeline import parsed_words
from livingkb_passages.judge.clauses import clauses_of, sentences_within
from livingkb_passages.judge.conditions import scope_in
from livingkb_passages.judge.figures import respelled
from livingkb_passages.judge.objections import Case, objection
from livingkb_passages.judge.parse import Parse
from livingkb_passages.judge.premises import Candidates, Premise
from livingkb_passages.judge.rivals import (
    have_other_limits,
    hold_for_the_same,
    is_scoped,
    may_contradict,
    with_their_figures,
)
from livingkb_passages.judge.vocabulary import terms_in, vocabulary
from livingkb_runtime.settings.model import Settings

Verdict = Literal["supported", "contradicted", "disputed", "unknown"]
Relation = Literal["entailment", "contradiction"]

# Chosen on the tuning part of `benchmarks/verify`.
_SURE: dict[Relation, float] = {"entailment": 0.9, "contradiction": 0.97}
_LIKELY = 0.5
# What the second model must give if the first is sure, and if that only finds it likely.
_CONFIRMS, _DECIDES = 0.8, 0.98
_TRIES, _RIVALS = 2, 3
# Another premise is worth the model's time if it has this much of what the best has of the clause.
_NEARLY_AS_MUCH, _A_RIVALS_SHARE = 0.7, 0.4
_REMEMBERED = 2_048


@dataclass(frozen=True)
class Ruling:
    """If it is `unknown`, the premises are the nearest, and do not bear the sentence out."""

    verdict: Verdict
    premises: tuple[Premise, ...] = ()
    reason: str | None = None


class Judge:
    """Its methods run the models, so they belong in a thread."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.parse = lru_cache(_REMEMBERED)(self._parse)
        self.scope_in = lru_cache(_REMEMBERED)(partial(scope_in, tag=self.tagged))
        self._infer = lru_cache(_REMEMBERED)(self._inferred)

    def clauses(self, sentence: Parse) -> list[Parse]:
        return [
            self.parse(clause)
            for each in sentences_within(sentence, self.parse)
            for clause in clauses_of(each)
        ]

    def ruling(self, clause: Parse, sentence: str, premises: Sequence[Premise]) -> Ruling:
        """`sentence` is the one that the clause is from."""
        candidates = Candidates(clause.text, list(map(self.with_its_scopes, premises)))
        if not candidates.ranked or not candidates.share(candidates.ranked[0]):
            return Ruling("unknown", reason="No approved passage speaks of this.")
        found = self._support(clause, sentence, candidates)
        is_supported = found.verdict == "supported"
        near = candidates.having(_A_RIVALS_SHARE if is_supported else _NEARLY_AS_MUCH)
        others = (each for each in near if not (is_supported and each in found.premises))
        rivals = [each for each in others if may_contradict(each, clause)][:_RIVALS]
        rivals = [
            each
            for each in rivals
            # The first model's word is enough to keep a clause from being supported.
            if (is_supported and self._contradicts(each.in_context, clause.text, alone=True))
            or self._contradicts(each.in_context, clause.text)
        ]
        if is_supported:
            return _beside(found, rivals)
        return (
            Ruling("contradicted", tuple(rivals), "An approved passage says otherwise.") if rivals else found
        )

    def at_odds(self, one: Premise, other: Premise) -> bool:
        """Whether they cannot both hold, being about the same thing and for the same people and places.

        A person reviews what this finds, so the second model is not asked.
        """
        one, other = self.with_its_scopes(one), self.with_its_scopes(other)
        return hold_for_the_same(one, other) and any(
            may_contradict(premise, self.parse(said.text))
            and self._contradicts(premise.in_context, said.text, alone=True)
            for premise, said in ((one, other), (other, one))
        )

    def with_its_scopes(self, premise: Premise) -> Premise:
        return replace(premise, scopes=tuple(filter(None, map(self.scope_in, premise.headings))))

    def tagged(self, text: str) -> list[Tagged]:
        return load_name_finder(self._settings.models_dir, self._settings.model_threads).tag(text)

    def _support(self, clause: Parse, sentence: str, candidates: Candidates) -> Ruling:
        """Without a verb the model would guess how the words go together, so one premise must have them."""
        rulings = []
        for first in candidates.having(_NEARLY_AS_MUCH)[:_TRIES]:
            premises = candidates.covering(first) if clause.is_a_clause or clause.tense == "VB" else [first]
            case = Case(clause, premises, candidates.ranked, self.parse(first.text), sentence)
            reason = objection(case) or self._wider_subject(case)
            if reason is None and self._both_find("entailment", case.evidence, clause.text):
                return Ruling("supported", tuple(case.premises))
            rulings.append(
                Ruling("unknown", (first,), reason or "The nearest passage does not bear out all of it.")
            )
        return rulings[0]

    def _contradicts(self, premise: str, clause: str, *, alone: bool = False) -> bool:
        """Another figure does so only if the clause would be borne out with that figure."""
        contradiction = self._infer(premise, clause).contradiction
        if corrected := list(with_their_figures(clause, premise)):
            is_another = contradiction >= _LIKELY or have_other_limits(clause, premise)
            return is_another and any(self._infer(premise, each).entailment >= _LIKELY for each in corrected)
        if alone:
            return contradiction >= _SURE["contradiction"]
        return self._both_find("contradiction", premise, clause)

    def _both_find(self, relation: Relation, premise: str, clause: str) -> bool:
        """The first model can be sure of a long sentence in which one word is turned round."""
        first: float = getattr(self._infer(premise, clause), relation)
        if first < _LIKELY:
            return False
        second: float = getattr(self._infer(premise, clause, CAREFUL), relation)
        return second >= (_CONFIRMS if first >= _SURE[relation] else _DECIDES)

    def _wider_subject(self, case: Case) -> str | None:
        """What holds of bicycles holds of bikes, but what holds of dogs need not hold of pets."""
        said, given = case.clause.subject, case.parsed_key.subject
        if not (said and given and said.tag == given.tag == "NNS") or said.lemma in vocabulary().everyone:
            return None
        if terms_in(said.text) <= terms_in(case.evidence):
            return None
        kind, other = (f"They are {each.text.lower()}." for each in (said, given))
        return (
            None
            if self._infer(kind, other).entailment >= _LIKELY
            else f'The evidence speaks of "{given.text}".'
        )

    def _parse(self, sentence: str) -> Parse:
        return Parse(sentence, parsed_words(sentence, self._settings.models_dir))

    def _inferred(self, premise: str, hypothesis: str, release: Release = RELEASE) -> Inference:
        model = load_entailment(release, self._settings.models_dir, self._settings.model_threads)
        return model.infer(premise, respelled(hypothesis, premise))


def review_judge(settings: Settings) -> Judge | None:
    return Judge(settings) if settings.entailment_check else None


def _beside(support: Ruling, rivals: Sequence[Premise]) -> Ruling:
    """A general rule stands beside its exceptions. What holds for some is not thereby so for all."""
    key = support.premises[0]
    if same := [each for each in rivals if hold_for_the_same(key, each)]:
        return Ruling("disputed", (*support.premises, *same), "Approved passages disagree on this.")
    if others := [each for each in rivals if is_scoped(key) or not is_scoped(each)]:
        reason = "It depends on whom or what it is about, and the sentence does not say."
        return Ruling("unknown", (key, *others), reason)
    return support
