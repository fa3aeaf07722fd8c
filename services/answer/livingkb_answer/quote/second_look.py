"""Where a passage's score is near zero, the entailment model reads the question restated with its answer.

The rerankers go by wording. They miss that a pay scale which is adjusted is reviewed, and take a fast before
a test for one before an operation.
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

# Chosen on the tuning parts of `benchmarks/statements`. A restatement is often clumsy, so the model only
# overrules a score if it is sure.
_JUST_SHORT, _JUST_ENOUGH = -1.5, 2
_ENTAILED, _UNRELATED = 0.9, 0.03


def reconsidered(
    query: PassageQuery, verdicts: Sequence[PassageVerdict], settings: Settings
) -> list[PassageVerdict]:
    """`verdicts` are best first. Only the best that nothing refuses is looked at again."""
    found = list(verdicts)
    for at, verdict in enumerate(verdicts):
        if verdict.objection is None and settings.entailment_check:
            found[at] = _reconsidered(query, verdict, settings)
        if found[at].objection is None:
            break
    return found


def _reconsidered(query: PassageQuery, verdict: PassageVerdict, settings: Settings) -> PassageVerdict:
    if query.is_keywords or not _JUST_SHORT < verdict.score < _JUST_ENOUGH:
        return verdict
    statement = _statement(query, verdict, settings)
    if statement is None:
        return verdict
    model, passage = load_entailment(settings.models_dir, settings.model_threads), verdict.passage
    premises = dict.fromkeys((passage.focused_on(verdict.best), passage.text))
    inferences = (model.infer(premise, statement) for premise in premises)
    if verdict.score <= 0:
        is_an_aside = screening.is_an_aside(query, passage, verdict.best)
        is_entailed = not is_an_aside and any(each.entailment >= _ENTAILED for each in inferences)
        return replace(verdict, is_entailed=is_entailed)
    # A no is an answer too.
    if all(each.entailment + query.is_yes_or_no * each.contradiction < _UNRELATED for each in inferences):
        return replace(verdict, objection="is_not_entailed")
    return verdict


def _statement(query: PassageQuery, verdict: PassageVerdict, settings: Settings) -> str | None:
    text = query.well_written(verdict.passage.name_terms)
    *_, (start, end) = sentences(text)
    question = text[start:end]
    return restated(Parse(question, parsed_words(question, settings.models_dir)), verdict.answer)
