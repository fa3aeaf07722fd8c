"""The claims that fit one ontology and would not fit another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import LIKELY_TYPE, THING, TYPE, Claim, Entity
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_knowledge.conflicts.scan import Surveyable
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.render.claims import counted, sentence_of

_REASONS_SHOWN = 5


class Orphaning(NamedTuple):
    reason: str
    # One of the claims that would no longer fit, with the evidence that stays.
    example: Claim


class Misfit(NamedTuple):
    what: str
    remedy: str


class Narrowing:
    """What an ontology allowed, and the next one does not."""

    def __init__(self, before: Ontology, after: Ontology) -> None:
        self._before, self._after = before, after
        self._lost_types = before.types.keys() - after.types.keys()

    @cached_property
    def properties(self) -> list[str]:
        """Only their claims can be orphaned. It takes no read to tell."""
        narrowed = sorted(filter(self._is_narrowed, self._before.properties))
        return [*narrowed, TYPE, LIKELY_TYPE] if self._lost_types else narrowed

    def misfit(self, claim: Claim, entities: Mapping[str, Entity]) -> Misfit | None:
        name, value = claim.property, claim.object.value
        if name not in self.properties:
            return None
        if name in (TYPE, LIKELY_TYPE):
            return Misfit(f'the type "{value}" is in use', "keep it") if value in self._lost_types else None
        if name not in self._after.properties:
            return Misfit(f'the property "{name}" is in use', "keep it")
        was, now = self._before.properties[name], self._after.properties[name]
        owner = _type_of(claim.subject, entities)
        if self._loses_owner(name, owner):
            return Misfit(f'"{name}" would no longer apply to {owner}', f'add {owner} to its "of"')
        kind = _type_of(value, entities) if claim.object.kind == "entity" else claim.object.kind
        if self._loses_value(name, kind):
            return Misfit(f'"{name}" would take {now.value} values and not {kind}', "declare a new property")
        if was.allows(claim.object) and not now.allows(claim.object):
            return Misfit(f'the choices of "{name}" leave out values that are in use', "add them")
        return None

    def _is_narrowed(self, name: str) -> bool:
        was, now = self._before.properties[name], self._after.properties.get(name)
        if now is None or (now.choices and not (was.choices and set(was.choices) <= set(now.choices))):
            return True
        if was == now and not self._moves_a_type:
            return False
        loses_owner = any(self._loses_owner(name, each) for each in self._before.types)
        return loses_owner or any(
            self._loses_value(name, each) for each in (*self._before.types, *LITERAL_KINDS)
        )

    @cached_property
    def _moves_a_type(self) -> bool:
        return any(
            self._after.types.get(name, entry).is_a != entry.is_a
            for name, entry in self._before.types.items()
        )

    def _loses_owner(self, name: str, owner: str) -> bool:
        lost = self._before.applies(name, owner) and not self._after.applies(name, owner)
        return lost and owner not in self._lost_types

    def _loses_value(self, name: str, kind: str) -> bool:
        was, now = (ontology.properties[name].value for ontology in (self._before, self._after))
        # A property may hold values that it does not declare, such as "spring 1900" among dates.
        is_recast = was != now and not LITERAL_KINDS.isdisjoint((was, now))
        lost = (is_recast or _takes(self._before, name, kind)) and not _takes(self._after, name, kind)
        return lost and kind not in self._lost_types


async def orphanings(stored: Surveyable, after: Ontology) -> list[Orphaning]:
    """`stored` has the ontology as it is."""
    narrowing = Narrowing(stored.ontology, after)
    counts: Counter[Misfit] = Counter()
    examples: dict[Misfit, Claim] = {}
    for name in narrowing.properties:
        async for page in stored.claims_of(name):
            entities = await stored.entities({entity for claim in page for entity in claim.entities})
            for claim in page:
                if misfit := narrowing.misfit(claim, entities):
                    counts[misfit] += 1
                    examples.setdefault(misfit, claim)
    return [await _worded(misfit, counts[misfit], example, stored) for misfit, example in examples.items()]


def refuse(found: Sequence[Orphaning]) -> None:
    if found:
        more = f"; and {len(found) - _REASONS_SHOWN:,} more" if len(found) > _REASONS_SHOWN else ""
        reasons = "; ".join(orphaning.reason for orphaning in found[:_REASONS_SHOWN])
        raise InvalidInput(f"the change would orphan data: {reasons}{more}")


async def _worded(misfit: Misfit, count: int, example: Claim, stored: Surveyable) -> Orphaning:
    labels = labels_of(await stored.entities(example.entities))
    shown = f"“{sentence_of(example, stored.ontology, labels)[:300]}” from {example.evidence[0].source_id}"
    advice = f"{misfit.remedy}, or first retract the claims or their sources"
    return Orphaning(f"{misfit.what} ({counted(count, 'claim')}, such as {shown}): {advice}", example)


def _type_of(entity_id: str, entities: Mapping[str, Entity]) -> str:
    return entities[entity_id].type if entity_id in entities else THING


def _takes(ontology: Ontology, name: str, kind: str) -> bool:
    """`kind` is a kind of literal, or an entity's type."""
    declared = ontology.properties[name].value
    return (
        ontology.related(declared, kind) if LITERAL_KINDS.isdisjoint((declared, kind)) else kind == declared
    )
