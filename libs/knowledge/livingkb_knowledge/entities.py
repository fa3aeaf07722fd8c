"""Entities as views of their naming claims."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from livingkb_contracts.knowledge.claims import (
    ALIAS,
    EXTERNAL_ID,
    LABEL,
    LIKELY_TYPE,
    THING,
    TYPE,
    Claim,
    Entity,
)
from livingkb_contracts.ontology.model import Ontology

E = TypeVar("E", bound=Entity)


def entities_from(naming_claims: Iterable[Claim], ontology: Ontology) -> dict[str, Entity]:
    """The claims come oldest first, so an entity keeps the first name that it was given."""
    named: dict[str, dict[str, list[str]]] = {}
    for claim in naming_claims:
        if not claim.negated:
            named.setdefault(claim.subject, {}).setdefault(claim.property, []).append(claim.object.value)
    return {
        entity_id: Entity(
            id=entity_id,
            type=_most_specific(values.get(TYPE) or values.get(LIKELY_TYPE) or [THING], ontology),
            type_stated=TYPE in values,
            labels=tuple(dict.fromkeys(values.get(LABEL, []) + values.get(ALIAS, []))),
            external_ids=tuple(values.get(EXTERNAL_ID, ())),
        )
        for entity_id, values in named.items()
    }


def merged(first: E, second: Entity, ontology: Ontology) -> E:
    """`first`, with what `second` knows of the same entity."""
    stated = [entity.type for entity in (first, second) if entity.type_stated]
    return first.model_copy(
        update={
            "type": _most_specific(stated or [first.type, second.type], ontology),
            "type_stated": bool(stated),
            "labels": tuple(dict.fromkeys(first.labels + second.labels)),
            "external_ids": tuple(dict.fromkeys(first.external_ids + second.external_ids)),
        }
    )


def labels_of(entities: Mapping[str, Entity]) -> dict[str, str]:
    return {entity_id: entity.label for entity_id, entity in entities.items()}


def _most_specific(types: list[str], ontology: Ontology) -> str:
    return max(types, key=lambda name: len(ontology.lineage(name)))
