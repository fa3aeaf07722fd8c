"""Whether "How many orders…?" asks to count the stored values, or for a stored value that is a count."""

import re
from collections import Counter
from dataclasses import replace

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import Answer, Miss, Shown
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_contracts.knowledge.claims import Value
from livingkb_english.morphology import possible_singulars
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.names.words import vocabulary
from livingkb_knowledge.render.claims import telling_cells, tells_its_row
from livingkb_knowledge.values.periods import has_period

_NUMBER = re.compile(r"[~<>]?\d[\d,.]*(?:[-–]\d[\d,.]*)?[kKM+]?")


def counted(answer: Answer, context: QuestionContext) -> Answer | Miss:
    """A Miss where the stored numbers could be either: order 7 is one order, but 3 bedrooms are three."""
    held = [item for item in answer.shown if item.is_value]
    figures = [item for item in held if not item.inverse and _is_a_figure(item.claim.object)]
    if not figures or answer.about is None:
        return replace(answer, counted=True)
    name = held[0].claim.property
    label = words(context.snapshot.ontology.label_of(name))[-1]
    # Under "order" each value is one of the orders. Under "orders" or "staff" it may be their number.
    names_one = any(label in possible_singulars(word) for word in words(context.question.question))
    if len(figures) < len(held) and (names_one or len(figures) * 2 <= len(held)):
        return replace(answer, counted=True)
    has_several = _has_several_at_once(held)
    if names_one and (has_several or all(tells_its_row(item.claim) for item in held)):
        return replace(answer, counted=True)
    if not (names_one or has_several):
        return answer
    return Miss(answer.about, name, uncounted=tuple(held))


def _has_several_at_once(held: list[Shown]) -> bool:
    """A count has one value for each entity, time, row and source."""
    plain = (item.claim for item in held if not (item.disputed or has_period(item.claim)))
    plain = (claim for claim in plain if tells_its_row(claim) or not telling_cells(claim))
    return any(n > 1 for n in Counter((each.subject, key) for each in plain for key in each.sources).values())


def _is_a_figure(value: Value) -> bool:
    """ "About 300" and "12 full-time" are, but "7 Up", "Model 3" and "$40" are not."""
    if value.kind == "quantity":
        return not value.unit or value.unit[0].isalpha()
    own = value.value.split() if value.kind == "text" else []
    while own and own[0].lower().rstrip(".") in grammar_words().approximations:
        own = own[1:]
    is_a_number = own and (_NUMBER.fullmatch(own[0]) or own[0].lower() in vocabulary().number_words)
    return bool(is_a_number) and not any(word.istitle() for word in own[1:2])
