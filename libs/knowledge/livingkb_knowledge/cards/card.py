"""The TopicCard: a view of an entity and its live claims."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from livingkb_contracts.knowledge.cards import ConsensusLevel, TopicCard, pointer, pointer_steps
from livingkb_contracts.knowledge.claims import (
    ALIAS,
    CARD_EMPTY_SLOT,
    CARD_META,
    CARD_REFERENCE,
    LABEL,
    RESERVED,
    Claim,
    Entity,
    Evidence,
    Source,
)
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.conflicts import CardDisputes, lopsided
from livingkb_knowledge.cards.values import field_text, in_source_order, needs_caveat, position
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.rules import listings
from livingkb_knowledge.conflicts.slots import by_slot
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.render.claims import telling_cells
from livingkb_knowledge.values.periods import ended_among

__all__ = [
    "ASSESSMENTS",
    "UNASSESSED",
    "card_of",
    "consensus_claim",
    "consensus_rank",
    "field_path",
    "field_text",
    "in_source_order",
    "position",
    "properties_at",
    "property_at",
]

UNASSESSED: ConsensusLevel = "unassessed"
# How the source id of a suggested consensus level begins.
SUGGESTED = "added:consensus:"
# Each names both a field of a card and the property that fills it.
ASSESSMENTS = ("consensus_level", "epistemic_type", "frontier_notes")


def field_path(property_name: str, ontology: Ontology) -> str:
    return ontology.properties[property_name].field or f"slots.{property_name}"


def property_at(path: str, ontology: Ontology) -> str | None:
    if not path.startswith("slots."):
        return next((name for name, declared in ontology.properties.items() if declared.field == path), None)
    slot = path.removeprefix("slots.")
    return next((name for name in (slot, slug(slot)) if name in ontology.properties), None)


def properties_at(paths: Iterable[str], ontology: Ontology) -> tuple[str, ...]:
    """The properties that a template with those `field_paths` reads."""
    names = (property_at(path.replace("relations.", "slots.", 1), ontology) for path in paths)
    return tuple(filter(None, names))


def consensus_rank(level: str) -> int:
    """0 is the highest."""
    return get_args(ConsensusLevel).index(level)


def consensus_claim(claims: Iterable[Claim]) -> Claim | None:
    """Where sources assess an entity differently, the most cautious assessment stands."""
    levels = [claim for claim in claims if claim.property == "consensus_level" and claim.asserted]
    # A suggestion yields to any level that a person or an import gave.
    given = [claim for claim in levels if not all(key.startswith(SUGGESTED) for key in claim.sources)]
    assessed = [claim for claim in given or levels if claim.object.value != UNASSESSED]
    return max(assessed, key=lambda claim: consensus_rank(claim.object.value), default=None)


def card_of(
    entity: Entity,
    claims: Sequence[Claim],
    ontology: Ontology,
    labels: Mapping[str, str],
    sources: Mapping[str, Source],
    disputes: Sequence[ClaimConflict],
) -> TopicCard:
    """`labels` and `sources` cover the claims of the `disputes` too."""
    claims, unlisted = in_source_order(claims), lopsided(disputes)
    listed = [claim for claim in claims if claim.id not in unlisted or needs_caveat(claim)]
    sides = {side.id for dispute in disputes for side in dispute.sides}
    card, finer = _CardDraft(entity, ontology, labels), _more_precise(listed, sides, ontology)
    for claim in _with_their_ends(listed, ontology):
        card.add(finer.get(claim.id, claim))
    entries = CardDisputes(entity.id, claims, ontology, labels, sources).entries(disputes)
    card.add_disputes(entries, [claim for claim in claims if claim.id in sides])
    if consensus := consensus_claim(claims):
        card.fields["consensus_level"] = consensus.object.value
    return card.finished(sources)


def _with_their_ends(claims: Sequence[Claim], ontology: Ontology) -> list[Claim]:
    """A value that another claim says is over is given with that end, and so leaves its slot."""
    ended = ended_among(claims, ontology)
    return [
        claim.model_copy(update={"valid_to": ended[claim.id].valid_to})
        if ended and claim.id in ended
        else claim
        for claim in claims
    ]


def _more_precise(claims: Sequence[Claim], disputed: set[str], ontology: Ontology) -> dict[str, Claim]:
    """By its id, "1867" as the "1867-11-07" given elsewhere, so that a one-valued slot lists only that."""
    finer = {}
    for slot in by_slot(c for c in claims if c.object.kind == "date" and not needs_caveat(c)):
        dates = sorted(slot, key=lambda c: len(c.object.value))
        by_date: dict[str, list[Claim]] = {}
        for claim in dates:
            by_date.setdefault(claim.object.value, []).append(claim)
        for exact in dates if ontology.properties[slot[0].property].one else ():
            day = exact.object.value
            for vague in (each for end in range(1, len(day) + 1) for each in by_date.get(day[:end], ())):
                if listings(vague).isdisjoint(listings(exact)) and exact.id not in disputed:
                    cited = tuple(item for item in vague.evidence if not item.pointer)
                    finer[vague.id] = exact.model_copy(update={"evidence": exact.evidence + cited})
    return finer


class _CardDraft:
    def __init__(self, entity: Entity, ontology: Ontology, labels: Mapping[str, str]) -> None:
        self._entity, self._ontology, self._labels = entity, ontology, labels
        self._supported: dict[str, list[str]] = {}
        self._naming: list[Claim] = []
        self._caveats: dict[str, dict[str, Any]] = {}
        # What the long lists already hold, so that adding to one does not go through it.
        self._listed: dict[str, set[str]] = {}
        self._relations: dict[tuple[str, ...], int] = {}
        self._disputes: list[dict[str, Any]] = []
        self.fields: dict[str, Any] = {
            "labels": [],
            "summary_variants": {},
            "slots": {},
            "evidence": [],
            "relations": [],
            "meta": {},
        }

    def add(self, claim: Claim) -> None:
        places = [item for item in claim.evidence if item.pointer]
        text = claim.object.value
        if claim.property == LABEL or (claim.property == ALIAS and not places):
            self.fields["labels"] += [text] if places else []
            self._naming.append(claim)
        elif claim.property == CARD_REFERENCE:
            self.fields["evidence"].append(json.loads(text))
        elif claim.property == CARD_META:
            self.fields["meta"] |= json.loads(text)
        elif claim.property == CARD_EMPTY_SLOT:
            for name, nothing in json.loads(text).items():
                self.fields["slots"].setdefault(name, nothing)
        elif claim.property in RESERVED:
            return
        elif needs_caveat(claim):
            self._add_caveat(claim)
        else:
            self._add_value(claim, places)

    def add_disputes(self, entries: list[dict[str, Any]], sides: Iterable[Claim]) -> None:
        self._disputes += entries
        for claim in sides:
            self._cite(claim, pointer("meta", "disputes"))

    def finished(self, sources: Mapping[str, Source]) -> TopicCard:
        # That other cards mention this one by name adds nothing to a card file.
        for claim in self._naming:
            if claim.property == ALIAS or not self.fields["labels"]:
                self._cite(claim, pointer("labels"))
        if self._caveats:
            self._extend_meta("qualified_claims", list(self._caveats.values()))
        if self._disputes:
            self._extend_meta("disputes", self._disputes)
        for source_id, pointers in self._supported.items():
            source = sources[source_id]
            reference: dict[str, Any] = {"source_id": source_id, "title": source.title, "url": source.url}
            credits = {"authors": list(source.authors), "year": source.year}
            reference |= {key: credit for key, credit in credits.items() if credit}
            self.fields["evidence"].append(reference | {"supports_claims": list(dict.fromkeys(pointers))})
        if self._supported:
            self._extend_meta("sources", list(self._supported))
        self.fields["labels"] = list(dict.fromkeys([*self.fields["labels"], *self._entity.labels]))
        return TopicCard.model_validate(
            self.fields | {"id": self._entity.id, "entity_type": self._entity.type}
        )

    def _extend_meta(self, key: str, items: list[Any]) -> None:
        """`meta` is free-form, so a card file may have put anything under the key."""
        listed = self.fields["meta"].get(key, [])
        listed = listed if isinstance(listed, list) else [listed]
        self.fields["meta"][key] = listed + [item for item in items if item not in listed]

    def _add_value(self, claim: Claim, places: list[Evidence]) -> None:
        """A value from a card file goes back where it stood; any other goes to its property's field."""
        for item in places:
            steps = pointer_steps(item.pointer or "")
            if steps[0] == "relations":
                self._add_relation(claim, item)
            elif steps[0] == "labels":
                self.fields["labels"].append(claim.object.value)
            else:
                self._add_at(steps, claim)
        if not places:
            self._add_at(field_path(claim.property, self._ontology).split(".", 1), claim)

    def _add_relation(self, claim: Claim, place: Evidence) -> None:
        relation = {"type": place.quote, "target_id": claim.object.value}
        if place.note is not None:
            relation["description"] = place.note
        listed = self.fields["relations"]
        position = self._relations.setdefault(tuple(relation.values()), len(listed))
        if position == len(listed):
            listed.append(relation)
        self._cite(claim, pointer("relations", position))

    def _add_at(self, steps: list[str], claim: Claim) -> None:
        if steps[0] == "slots":
            self._add_slot(steps[1], claim, listed=len(steps) > 2)
        else:
            holder = self.fields[steps[0]] if len(steps) > 1 else self.fields
            holder.setdefault(steps[-1], field_text(claim, self._labels))
        self._cite(claim, pointer(*steps[:2]))

    def _add_slot(self, name: str, claim: Claim, *, listed: bool) -> None:
        slots, text = self.fields["slots"], field_text(claim, self._labels)
        present = slots.get(name)
        if present in (None, "", []):
            slots[name] = [text] if listed else _typed(claim, text)
        elif claim.repeat or present != _typed(claim, text):
            if name not in self._listed:
                slots[name] = present if isinstance(present, list) else [_untyped(present)]
                self._listed[name] = set(slots[name])
            if claim.repeat or text not in self._listed[name]:
                self._listed[name].add(text)
                slots[name].append(text)

    def _add_caveat(self, claim: Claim) -> None:
        caveat = {
            "property": claim.property,
            "value": field_text(claim, self._labels),
            "negated": not claim.asserted,
            "qualifiers": [item.qualifier for item in claim.evidence if item.qualifier],
            "valid_from": claim.valid_from,
            "valid_to": claim.valid_to,
            "record": dict(telling_cells(claim)),
        }
        self._caveats.setdefault(json.dumps([caveat, claim.repeat]), {k: v for k, v in caveat.items() if v})
        self._cite(claim, pointer("meta", "qualified_claims"))

    def _cite(self, claim: Claim, place: str) -> None:
        # A card file brings its own list of evidence.
        for item in claim.evidence:
            if not item.pointer:
                self._supported.setdefault(item.source_id, []).append(place)


def _typed(claim: Claim, text: str) -> Any:
    written = next((item for item in claim.evidence if item.pointer), None)
    if written and written.object_mention is None and claim.object.kind != "text":
        return json.loads(written.quote)
    if written is None and claim.object.kind == "coordinates":
        return dict(zip(("lat", "lon"), map(float, text.split(",")), strict=True))
    if written is None and claim.object.kind == "quantity" and not claim.object.unit:
        return json.loads(text)
    return text


def _untyped(slot: Any) -> str:
    return f"{slot['lat']},{slot['lon']}" if isinstance(slot, dict) else str(slot)
