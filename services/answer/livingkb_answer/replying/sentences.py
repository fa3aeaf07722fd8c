"""One claim as a line of a reply. Nothing that weakens a claim is left out."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.replying.wording import Text, field, filled, fixed, joined, name_of, reply, wording
from livingkb_contracts.answers import Citation
from livingkb_contracts.claims import CARD_REFERENCE, LIKELY_TYPE, TYPE, Claim, Entity, Source
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.cards import field_text
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.names import loose_key
from livingkb_knowledge.sentences import quote_of, saying

_REFERENCE_FIELDS = ("title", "authors", "year", "venue", "type", "study_type", "notes", "url")


@dataclass(frozen=True)
class Sentences:
    ontology: Ontology
    entities: Mapping[str, Entity]
    sources: Mapping[str, Source]
    # The names that are written in a rule, and are no stored entity.
    rule_labels: Mapping[str, str]
    # The stored claims at hand, by their object: a derived value is shown as the premise that holds it.
    holders: Mapping[object, Claim]

    @classmethod
    async def for_claims(cls, claims: Sequence[Claim], inquiry: Inquiry) -> Self:
        snapshot = inquiry.snapshot
        entities = await snapshot.entities_in(claims)
        holders: dict[object, Claim] = {claim.object: claim for claim in claims if claim.evidence}
        return cls(
            snapshot.ontology, entities, await snapshot.sources(claims), inquiry.values.rule_labels, holders
        )

    @cached_property
    def labels(self) -> dict[str, str]:
        return {**self.rule_labels, **labels_of(self.entities)}

    def line(self, claim: Claim, *, bare: bool = False, named: bool = False) -> Text:
        if claim.property == CARD_REFERENCE:
            return self._reference(claim)
        denied = reply("denied") if claim.negated else []
        return denied + self.sentence(claim, self.value(claim), bare=bare, named=named) + self.caveats(claim)

    def sentence(self, claim: Claim, value: Text, *, bare: bool = False, named: bool = False) -> Text:
        """A `named` one mentions its subject, even if the property's own wording does not."""
        ref, template = f"property:{claim.property}", self.template(claim, bare=bare)
        if claim.property in (TYPE, LIKELY_TYPE):
            ref = "reply:typed"
        if template.endswith("{object}.") and value[-1].text.endswith((".", "!", "?")):
            template = template[:-1]
        fills = {
            "subject": self.name(claim.subject),
            "object": value,
            "property": fixed(self.ontology.label_of(claim.property), ref),
        }
        opening = reply("named_saying", **fills) if named and "{subject}" not in template else []
        return opening + filled(template, ref, fills)

    def template(self, claim: Claim, *, bare: bool = False) -> str:
        if claim.property in (TYPE, LIKELY_TYPE):
            return wording().replies["typed"]
        return "{object}" if bare else saying(claim.property, field_text(claim, self.labels), self.ontology)

    def premise(self, claim: Claim) -> Text:
        """In the source's own words, where it has words and they say whom they are about."""
        prose = [item for item in claim.evidence if item.start is not None]
        if not prose:
            return self.line(claim, named=True)
        written = min(prose, key=lambda item: bool(item.qualifier)).quote
        quote = field(written, f"claim:{claim.id}/quote")
        if loose_key(self.labels.get(claim.subject, claim.subject)) in loose_key(written):
            return quote + self.caveats(claim)
        return self.line(claim, named=True) + reply("with_quote", quote=quote)

    def name(self, entity_id: str) -> Text:
        if entity_id in self.entities:
            return name_of(self.entities[entity_id])
        if entity_id in self.rule_labels:
            return fixed(self.rule_labels[entity_id], "rule")
        return field(entity_id, f"entity:{entity_id}/id")

    def value(self, claim: Claim) -> Text:
        if not claim.evidence and claim.object.kind == "entity":
            return self.name(claim.object.value)
        holder = claim if claim.evidence else self.holders.get(claim.object)
        if holder is None:
            return fixed(field_text(claim, self.labels), "rule")
        return field(field_text(holder, self.labels), f"claim:{holder.id}")

    def caveats(self, claim: Claim) -> Text:
        caveats: Text = []
        for name, bound in (("since", "valid_from"), ("until", "valid_to")):
            if date := getattr(claim, bound):
                caveats += reply(name, date=field(date, f"claim:{claim.id}/{bound}"))
        for qualifier in dict.fromkeys(item.qualifier for item in claim.evidence if item.qualifier):
            caveats += reply("qualified", qualifier=field(qualifier, f"claim:{claim.id}/qualifier"))
        return caveats

    def attribution(self, claims: Iterable[Claim]) -> Text:
        cited = dict.fromkeys(item.source_id for claim in claims for item in claim.evidence)
        return reply("attributed", source=joined([self.title(name) for name in cited], "semicolon"))

    def title(self, source_id: str) -> Text:
        return field(self.sources[source_id].title or source_id, f"source:{source_id}")

    def citations(self, claims: Iterable[Claim]) -> list[Citation]:
        return [
            Citation(
                **dict(quote_of(evidence)),
                claim_id=claim_id,
                title=self.sources[evidence.source_id].title,
                url=self.sources[evidence.source_id].url,
            )
            for claim_id, claim in {claim.id: claim for claim in claims}.items()
            for evidence in claim.evidence
        ]

    def _reference(self, claim: Claim) -> Text:
        """An entry of a card's own list of evidence."""
        entry = json.loads(claim.object.value)
        names = [name for name in _REFERENCE_FIELDS if entry.get(name)] or ["source_id"]
        parts = [
            field(str(part), f"claim:{claim.id}/{name}")
            for name in names
            for part in (entry[name] if isinstance(entry.get(name), list) else [entry.get(name)])
            if part
        ]
        return reply("reference") + joined(parts, "semicolon")
