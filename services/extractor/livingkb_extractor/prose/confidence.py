"""How sure a reading of prose is. The number ranks claims for review; it is no measured probability."""

from livingkb_extractor.prose.rules.relation import ExtractedRelation

_UNCHECKED = 0.5
# The entailment model is shown "she" and "the company" as they are, so it cannot tell who is meant.
_BY_REFERENCE = 0.9
_BY_LLM = 0.8


def confidence(relation: ExtractedRelation, support: float | None, *, suggested: bool = False) -> float:
    """`support` is how well the sentence bears the relation out, or None if that was not checked."""
    sureness = _UNCHECKED if support is None else support
    if not (relation.subject.by_name and relation.object.by_name):
        sureness *= _BY_REFERENCE
    if suggested:
        sureness *= _BY_LLM
    return round(sureness, 2)
