"""Whether two entities with different names could be one, going by all their names, types and marks."""

from dataclasses import dataclass, replace

from livingkb_contracts.knowledge.claims import THING, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.names.compare import MISSPELT, OTHER_LEGAL_FORM, compare
from livingkb_knowledge.names.likeness import Kind, Likeness, Strength
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.names.parse import parsed
from livingkb_knowledge.resolution.candidates import EntityCandidate, compatible
from livingkb_knowledge.resolution.identifiers import coincidence, difference

_NAMES_COMPARED = 8
# "The Batman" is not "Batman": a title is its very letters.
_TITLED = "Work"


@dataclass(frozen=True)
class Resemblance:
    other: EntityCandidate
    strength: Strength
    reason: str
    within_a_source: bool


def names_to_compare(entity: Entity) -> tuple[str, ...]:
    return entity.labels[:_NAMES_COMPARED]


def worth_reading(entity: Entity, name: str, found: str, ontology: Ontology) -> bool:
    """Could some entity that is called `found` resemble this one? It saves reading most of them."""
    kind = _kind(entity, ontology)
    kinds = Kind if kind is Kind.OTHER else (kind,)
    return any(compare(parsed(name), parsed(found), each) for each in kinds)


def resemblance(new: EntityCandidate, other: EntityCandidate, ontology: Ontology) -> Resemblance | None:
    known_marks = {**other.marks, **other.own_marks}
    if not compatible(new.entity, other.entity, ontology) or difference(new.own_marks, known_marks, ontology):
        return None
    weakest = _weakest(new.entity, other.entity, ontology)
    found = [
        (name, likeness)
        for name, likeness in _likenesses(new.entity, other.entity, ontology)
        if likeness.strength >= weakest or (likeness == MISSPELT and weakest < Strength.LIKELY)
    ]
    if not found:
        return None
    # "Acme GmbH" is no surer to be "Acme" for the latter's also being called "Acme Inc."
    name, likeness = max(found, key=lambda item: (item[1] == OTHER_LEGAL_FORM, item[1].strength))
    strength, reason = likeness.strength, f"“{name}” {likeness.reason}"
    if strength > Strength.POSSIBLE and not _types_confirm(new.entity, other.entity, ontology):
        strength = Strength.POSSIBLE
    if strength > Strength.FAINT and (shared := coincidence(new.own_marks, known_marks, ontology)):
        return Resemblance(other, Strength.CERTAIN, f"{reason}, and {shared}", within_a_source=True)
    return Resemblance(other, strength, reason, likeness.within_a_source)


def _weakest(first: Entity, second: Entity, ontology: Ontology) -> Strength:
    """The less the types agree, the more alike the names must be."""
    kinds = {_kind(first, ontology), _kind(second, ontology)} - {Kind.OTHER}
    if len(kinds) > 1:
        return Strength.LIKELY
    return Strength.FAINT if _same_type(first, second, ontology) else Strength.POSSIBLE


def _likenesses(new: Entity, other: Entity, ontology: Ontology) -> list[tuple[str, Likeness]]:
    """Each of the other's names that is like one of the new entity's."""
    kinds = {_kind(new, ontology), _kind(other, ontology)} - {Kind.OTHER}
    kind = kinds.pop() if len(kinds) == 1 else Kind.OTHER
    found = []
    for own in names_to_compare(new):
        for name in other.labels:
            if exact_key(own) == exact_key(name):
                likeness = _shared_name(own, name, new, other)
            elif _speaks_for(own, new) and _speaks_for(name, other):
                likeness = compare(parsed(own), parsed(name), kind)
                if likeness and own != new.label and name != other.label:
                    likeness = replace(likeness, strength=Strength.FAINT)
            else:
                continue
            if likeness:
                found.append((name, likeness))
    return found


def _speaks_for(name: str, entity: Entity) -> bool:
    """An alias of one word, such as an acronym, a code or a surname, is shared by too many."""
    parts = parsed(name)
    return name == entity.label or len(parts.words + parts.legal_form) > 1


def _shared_name(own: str, name: str, new: Entity, other: Entity) -> Likeness | None:
    if own == new.label:
        return None  # `namesakes.Register` has kept the two apart.
    parts = parsed(own)
    if len(parts.words) == 1 and (own != name or name != other.label):
        return None  # The ticker CAT is no cat, and two bodies that share an acronym are still two.
    telling = len(parts.words) > 1 or len(parts.acronym or "") > 2
    sure = telling and set(map(exact_key, other.labels)) <= set(map(exact_key, new.labels))
    return Likeness(Strength.CERTAIN if sure else Strength.POSSIBLE, "is a name of both")


def _types_confirm(first: Entity, second: Entity, ontology: Ontology) -> bool:
    if _TITLED in ontology.lineage(first.type) + ontology.lineage(second.type):
        return False
    if min(len(parsed(entity.label).words) for entity in (first, second)) > 1:
        return _weakest(first, second, ontology) < Strength.LIKELY
    # One word of no known type could be anything: "Mercury" and "Mercury Inc."
    return _same_type(first, second, ontology)


def _same_type(first: Entity, second: Entity, ontology: Ontology) -> bool:
    return THING not in (first.type, second.type) and ontology.related(first.type, second.type)


def _kind(entity: Entity, ontology: Ontology) -> Kind:
    lineage = ontology.lineage(entity.type)
    return next(kind for kind in Kind if kind.value in lineage)
