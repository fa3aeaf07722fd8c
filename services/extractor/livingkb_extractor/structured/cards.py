"""TopicCards as claims. Evidence keeps each value's place, so the card reads back the same."""

from collections import Counter
from typing import Any

from livingkb_contracts.diffs.parts import Cards, written
from livingkb_contracts.knowledge.cards import Slot, TopicCard, pointer
from livingkb_contracts.knowledge.claims import (
    ALIAS,
    CARD_EMPTY_SLOT,
    CARD_META,
    CARD_REFERENCE,
    THING,
    Evidence,
    Value,
)
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_knowledge.cards.card import ASSESSMENTS, UNASSESSED
from livingkb_knowledge.values.literals import read_date, typed_value


def read_cards(content: Cards, builder: FindingsBuilder) -> None:
    if content.ignored_fields:
        builder.note(f"Left out, as not fields of a TopicCard: {', '.join(content.ignored_fields)}.")
    for card in content.cards:
        _CardReader(card, builder).read()


class _CardReader:
    def __init__(self, card: TopicCard, builder: FindingsBuilder) -> None:
        self._card, self._builder = card, builder
        self._type = builder.type_called(card.entity_type)
        name, place = (card.labels[0], ("labels", 0)) if card.labels else (card.id, ("id",))
        self._ref = builder.mention(
            name, self._evidence(name, *place), self._type, stated=True, wanted_id=card.id, standalone=True
        )

    def read(self) -> None:
        card = self._card
        for index, label in enumerate(card.labels[1:], start=1):
            self._text(ALIAS, label, "labels", index)
        self._read_fields()
        for name, slot in card.slots.items():
            self._read_slot(name, slot)
        for index, relation in enumerate(card.relations):
            evidence = self._evidence(relation.type, "relations", index, note=relation.description)
            target = self._builder.mention(None, evidence, wanted_id=relation.target_id)
            name = self._builder.property_called(relation.type, self._type, THING)
            self._builder.claim(self._ref, name, Value.entity(target), evidence)
        for index, reference in enumerate(card.evidence):
            self._text(CARD_REFERENCE, written(reference), "evidence", index)
        for key, entry in card.meta.items():
            self._entry(CARD_META, "meta", key, entry)

    def _read_fields(self) -> None:
        """The summaries and assessments, each to the property that declares its field."""
        card = self._card.model_dump(mode="json", include={"summary_variants", *ASSESSMENTS})
        fields = {
            f"summary_variants.{name}": text for name, text in card.pop("summary_variants").items()
        } | card
        for name, declared in self._builder.ontology.properties.items():
            text = fields.get(declared.field or "")
            if declared.field and text and text != UNASSESSED:
                self._text(name, text, *declared.field.split("."))

    def _read_slot(self, name: str, slot: Slot) -> None:
        if slot is None or slot == [] or (isinstance(slot, str) and not slot.strip()):
            self._entry(CARD_EMPTY_SLOT, "slots", name, slot)
        elif isinstance(slot, str):
            self._slot_text(name, slot)
        elif isinstance(slot, list):
            before: Counter[str] = Counter()
            for index, text in enumerate(slot):
                if text.strip():
                    self._slot_text(name, text, index, repeat=before[text])
                    before[text] += 1
        else:
            value = typed_value(slot)
            property_name = self._builder.property_called(name, self._type, value.kind)
            evidence = self._evidence(written(slot), "slots", name)
            if self._builder.ontology.properties[property_name].value == "date" and read_date(evidence.quote):
                value = Value(kind="date", value=evidence.quote)
            self._builder.claim(self._ref, property_name, value, evidence)

    def _slot_text(self, name: str, text: str, *index: int, repeat: int = 0) -> None:
        builder = self._builder
        property_name = builder.property_called(name, self._type)
        evidence = self._evidence(text, "slots", name, *index, object_mention=text)
        if builder.names_nothing(text, property_name):
            reason = "it is a placeholder or a status, and no name"
            return builder.quarantine(f"{self._card.id} / {name} / {text}", evidence.locator, reason)
        # Without its pointer: a name in a slot is a label of the entity named, not of this card.
        target = builder.value(text, property_name, builder.evidence(text, evidence.locator), self._ref)
        repeat = repeat if target.kind in LITERAL_KINDS and property_name != ALIAS else 0
        return builder.claim(self._ref, property_name, target, evidence, repeat=repeat)

    def _text(self, property_name: str, text: str, *place: str | int) -> None:
        self._builder.claim(self._ref, property_name, Value(value=text), self._evidence(text, *place))

    def _entry(self, property_name: str, section: str, key: str, entry: Any) -> None:
        self._text(property_name, written({key: entry}), section, key)

    def _evidence(self, quote: str, *place: str | int, **details: Any) -> Evidence:
        path = pointer(*place)
        return self._builder.evidence(quote, f"card {self._card.id}, {path}", pointer=path, **details)
