"""Where a passage's score is near zero, the entailment model reads the question restated with its answer.

The answer finder was trained on questions of fact. It knows little of "Can I…?" or "Is there…?", so there an
entailment makes up for a score that falls just short. And a passage that says neither yes nor no is refused.
"""

from collections.abc import Sequence
from dataclasses import replace

from livingkb_answer.quote.guards import screening
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.rerank import PassageVerdict
from livingkb_answer.quote.wording.restatement import restated
from livingkb_english.sentences import sentences
from livingkb_models.nli import RELEASE, Inference, load_entailment
from livingkb_models.spacy_pipeline import parsed_words
from livingkb_passages.judge.parse import Parse
from livingkb_runtime.settings.model import Settings

# Chosen on `benchmarks/statements`. A restatement is often clumsy, so the model must be sure.
_JUST_SHORT, _JUST_ENOUGH = -1.5, 2
_ENTAILED, _UNRELATED = 0.9, 0.03


def reconsidered(
    query: PassageQuery, verdicts: Sequence[PassageVerdict], settings: Settings
) -> list[PassageVerdict]:
    """`verdicts` are best first. If the best that no guard refuses is refused here, so are the rest."""
    best = next((each for each in verdicts if each.objection is None), None)
    if best is None or query.is_keywords or not settings.entailment_check:
        return list(verdicts)
    if _may_gain(query, best):
        if any(each.entailment >= _ENTAILED for each in _inferences(query, best, settings)):
            return [replace(each, is_entailed=each is best) for each in verdicts]
    elif 0 < best.score < _JUST_ENOUGH and query.is_yes_or_no and not query.is_personal:
        found = _inferences(query, best, settings)
        if found and all(each.entailment + each.contradiction < _UNRELATED for each in found):
            return []
    return list(verdicts)


def _may_gain(query: PassageQuery, verdict: PassageVerdict) -> bool:
    return (
        _JUST_SHORT < verdict.score <= 0
        and (query.is_personal or query.is_yes_or_no)
        and not screening.is_doubtful(query, verdict.passage)
        and not screening.is_an_aside(query, verdict.passage, verdict.best)
    )


def _inferences(query: PassageQuery, verdict: PassageVerdict, settings: Settings) -> list[Inference]:
    """From the key sentence, and from the whole passage. Empty if the question cannot be restated."""
    passage = verdict.passage
    text = query.well_written(passage.name_terms)
    *_, question = (text[start:end] for start, end in sentences(text))
    statement = restated(Parse(question, parsed_words(question, settings.models_dir)), verdict.answer)
    if statement is None:
        return []
    model = load_entailment(RELEASE, settings.models_dir, settings.model_threads)
    return [model.infer(premise, statement) for premise in {passage.focused_on(verdict.best), passage.text}]
