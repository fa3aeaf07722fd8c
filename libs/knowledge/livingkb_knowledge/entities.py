"""Entities as views of their naming claims."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from livingkb_contracts.knowledge.claims import (
    ALIAS,
    EXTERNAL_ID,
    IDENTITY,
    LABEL,
    LIKELY_TYPE,
    THING,
    TYPE,
    Claim,
    Entity,
    Evidence,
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
    if first.type_stated != second.type_stated:
        kind = first.type if first.type_stated else second.type
    else:
        kind = second.type if first.type == THING else _most_specific([first.type, second.type], ontology)
    return replace(
        first,
        type=kind,
        type_stated=first.type_stated or second.type_stated,
        labels=_united(first.labels + second.labels),
        external_ids=_united(first.external_ids + second.external_ids),
    )


def _united(texts: tuple[str, ...]) -> tuple[str, ...]:
    return texts if len(texts) < 2 else tuple(dict.fromkeys(texts))


def is_name_in_a_cell(claim: Claim, item: Evidence) -> bool:
    """Whether the claim gives a name, a type or an id, and `item` quotes neither a sentence nor a card."""
    return claim.property in IDENTITY and item.start is None and not item.pointer


def labels_of(entities: Mapping[str, Entity]) -> dict[str, str]:
    return {entity_id: entity.label for entity_id, entity in entities.items()}


def _most_specific(types: list[str], ontology: Ontology) -> str:
    return types[0] if len(types) == 1 else max(types, key=lambda name: len(ontology.lineage(name)))
