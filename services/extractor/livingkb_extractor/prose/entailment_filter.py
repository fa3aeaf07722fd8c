"""The entailment check: does a sentence bear out the relation that a rule read from it?"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from livingkb_contracts.ontology.model import Ontology
from livingkb_english.morphology import nominative
from livingkb_english.sentences import brackets
from livingkb_english.word_lists import word_set
from livingkb_extractor.prose.modality.sentence import is_doubted
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.rules.relation import ExtractedRelation
from livingkb_knowledge.render.claims import pieces, saying

# Where a property's first `says` is no plain sentence.
_WORDINGS = {
    "date_of_birth": "{subject} was born in {object}.",
    "date_of_death": "{subject} died in {object}.",
    "nationalities": "{subject} is {object}.",
    "occupations": "{subject} is a {object}.",
    "employer": "{subject} worked at {object}.",
    "member_of": "{subject} was a member of {object}.",
    "residence": "{subject} lived in {object}.",
    "education": "{subject} studied at {object}.",
    "key_people": "{object} leads {subject}.",
    "parent_organization": "{subject} belongs to {object}.",
    "children": "{object} is a child of {subject}.",
}
_VETO_BELOW = 0.3
# The model is sure of nearly every true claim about a person or a founding, so a doubt there means more.
_VETO_CLEAR_CUT_BELOW = 0.8
# In a sentence no longer than this, the parser is more reliable than the model.
_SURELY_PARSED_WORDS = 15
_SURE_TOGETHER = 0.9
_MOST_TOGETHER = 6
_UNSURE = word_set("may might could can $probability_adverbs likely")


class Assessment(NamedTuple):
    # From 0 to 1, or None if the check is switched off.
    support: float | None
    vetoed: bool = False


@dataclass(frozen=True)
class EntailmentFilter:
    ontology: Ontology
    models: Models

    def verdicts(self, sentence: str, relations: Sequence[ExtractedRelation]) -> list[Assessment]:
        """One look at all of a sentence's relations together usually settles them."""
        premise = without_brackets(sentence)
        claims = [hypothesis(each, self.ontology) for each in relations if not each.literal]
        is_few = 1 < len(claims) <= _MOST_TOGETHER
        together = self.models.support(premise, " ".join(claims)) if is_few else None
        settled = Assessment(together) if together and together >= _SURE_TOGETHER else None
        return [
            self._of_literal(each, sentence) if each.literal else settled or self._of(each, premise)
            for each in relations
        ]

    def _of(self, relation: ExtractedRelation, premise: str) -> Assessment:
        support = self.models.support(premise, hypothesis(relation, self.ontology))
        is_plain = not (
            relation.wording or relation.qualifier or relation.negated or relation.property == "is_a"
        )
        is_clear_cut = relation.subject.kind == "person" or relation.property in ("founded", "founded_by")
        is_long = len(premise.split()) > _SURELY_PARSED_WORDS
        least = _VETO_CLEAR_CUT_BELOW if is_plain and is_clear_cut and is_long else _VETO_BELOW
        return Assessment(support, support is not None and support < least)

    def _of_literal(self, relation: ExtractedRelation, sentence: str) -> Assessment:
        """One that has a `wording` is a paraphrase of it, which the model has already let pass."""
        return Assessment(self._of(relation, sentence).support if relation.wording else 1.0)


def without_brackets(sentence: str) -> str:
    """No checked relation comes from inside one, and the check takes time by the word."""
    for start, end in reversed(brackets(sentence)):
        if end - start < len(sentence) and not is_doubted(sentence[start : end - 1]):
            sentence = sentence[:start].rstrip() + sentence[end:]
    return sentence


def hypothesis(relation: ExtractedRelation, ontology: Ontology) -> str:
    name = relation.property
    fills = {
        "subject": nominative(relation.subject.written),
        "object": nominative(relation.object.written),
        "property": ontology.label_of(name),
    }
    template = relation.wording or _WORDINGS.get(name) or saying(name, relation.object.label, ontology)
    text = "".join(text + fills.get(slot or "", "") for text, slot in pieces(template))
    if relation.valid_to or relation.qualifier in ("was", "were", "former"):
        text = text.replace(" is ", " was ")
    if relation.negated:
        return f"It is not true that {text}"
    # A hedged sentence does not bear out the plain claim, only that it may be so.
    is_hedged = not _UNSURE.isdisjoint(re.findall(r"\w+", (relation.qualifier or "").lower()))
    return f"It is possible that {text}" if is_hedged else text[0].upper() + text[1:]
