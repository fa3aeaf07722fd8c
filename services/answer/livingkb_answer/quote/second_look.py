"""A passage that falls just short answers after all if it entails the question restated with its answer.

The rerankers go by wording, and miss that "When does my insurance kick in?" asks when coverage begins.
"""

from collections.abc import Sequence
from dataclasses import replace

from livingkb_answer.quote.guards import screening
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.rerank import PassageVerdict
from livingkb_answer.quote.wording.restatement import restated
from livingkb_english.sentences import sentences
from livingkb_models.nli import load_entailment
from livingkb_models.spacy_pipeline import parsed_words
from livingkb_passages.judge.parse import Parse
from livingkb_runtime.settings.model import Settings

# Chosen on the tuning parts of `benchmarks/statements`.
_JUST_SHORT, _ENTAILED = -1.5, 0.8


def reconsidered(
    query: PassageQuery, verdicts: Sequence[PassageVerdict], settings: Settings
) -> list[PassageVerdict]:
    """`verdicts` are best first, and only the best that no guard refuses is looked at again."""
    best = next((each for each in verdicts if each.objection is None), None)
    if best is None or not settings.entailment_check or not _deserves_it(query, best):
        return list(verdicts)
    is_entailed = _is_entailed(query, best, settings)
    return [replace(each, is_entailed=is_entailed) if each is best else each for each in verdicts]


def _deserves_it(query: PassageQuery, verdict: PassageVerdict) -> bool:
    """Keywords state nothing, and the model takes one kind of a thing for another."""
    passage, line = verdict.passage, verdict.best
    if query.is_keywords or not _JUST_SHORT < verdict.score <= 0:
        return False
    return not (
        screening.is_doubtful(query, passage)
        or screening.names_another_kind(query, passage, line)
        or screening.is_an_aside(query, passage, line)
    )


def _is_entailed(query: PassageQuery, verdict: PassageVerdict, settings: Settings) -> bool:
    text = query.well_written(verdict.passage.name_terms)
    *_, (start, end) = sentences(text)
    question = Parse(text[start:end], parsed_words(text[start:end], settings.models_dir))
    statement = restated(question, verdict.answer)
    if statement is None:
        return False
    model = load_entailment(settings.models_dir, settings.model_threads)
    premises = dict.fromkeys((verdict.passage.focused_on(verdict.best), verdict.passage.text))
    return any(model.support(premise, statement) >= _ENTAILED for premise in premises)
