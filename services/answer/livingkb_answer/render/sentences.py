"""One claim as a line of a reply. Nothing that weakens a claim is left out."""

import dataclasses
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from livingkb_answer.context import QuestionContext
from livingkb_answer.render.wording import (
    Text,
    field,
    filled,
    fixed,
    in_the_past,
    joined,
    name_of,
    plain,
    reply,
    shortlist,
    wording,
)
from livingkb_contracts.knowledge.cards import Reference
from livingkb_contracts.knowledge.claims import (
    CARD_REFERENCE,
    LIKELY_TYPE,
    TYPE,
    UNKNOWN_END,
    Claim,
    Entity,
    Evidence,
    Source,
    Value,
)
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Citation
from livingkb_knowledge.cards.card import field_text, in_source_order
from livingkb_knowledge.cards.conflicts import references_for
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.ontology.cache import remembered_by_ontology
from livingkb_knowledge.render.claims import saying, telling_cells
from livingkb_knowledge.values.periods import has_ended, is_said_to_be_over

_REFERENCE_FIELDS = ("title", "authors", "year", "venue", "type", "study_type", "notes", "url")
_CREDIT_FIELDS = ("title", "authors", "year")


@dataclasses.dataclass(slots=True)
class Sentences:
    ontology: Ontology
    entities: Mapping[str, Entity]
    sources: Mapping[str, Source]
    # The names that are written in a rule, and are no stored entity.
    rule_labels: Mapping[str, str]
    # The claims at hand.
    claims: Sequence[Claim]
    # The evidence that card files list for the entities at hand.
    references: Sequence[Claim]
    labels: dict[str, str] = dataclasses.field(init=False)
    _holders: dict[Value, Claim] | None = dataclasses.field(default=None, init=False)

    def __post_init__(self) -> None:
        self.labels = {**self.rule_labels, **labels_of(self.entities)}

    @classmethod
    async def for_claims(cls, claims: Sequence[Claim], context: QuestionContext) -> Self:
        snapshot = context.snapshot
        ids = {entity_id for claim in claims for entity_id in claim.entities}
        meanings = context.names.meanings.values()
        entities = {each.id: each for meaning in meanings for each in meaning.entities if each.id in ids}
        if len(entities) < len(ids):
            entities |= await snapshot.entities(ids - entities.keys())
        carded = {claim.subject for claim in claims for item in claim.evidence if item.pointer}
        references = in_source_order(await snapshot.claims_about(carded, [CARD_REFERENCE])) if carded else []
        sources = await snapshot.sources(claims)
        return cls(snapshot.ontology, entities, sources, context.values.rule_labels, claims, references)

    def _holder(self, value: Value) -> Claim | None:
        """A derived value is shown as the stored premise that holds it."""
        if self._holders is None:
            self._holders = {claim.object: claim for claim in self.claims if claim.evidence}
        return self._holders.get(value)

    def line(self, claim: Claim, *, bare: bool = False, named: bool = False, over: bool = False) -> Text:
        """`over` says that another claim has ended it."""
        if claim.property == CARD_REFERENCE:
            return reply("reference") + joined(_parts(claim, _REFERENCE_FIELDS), "semicolon")
        denied = reply("denied") if claim.negated else []
        sentence = self.sentence(claim, self.value(claim), bare=bare, named=named, over=over)
        return denied + sentence + self.caveats(claim)

    def sentence(
        self, claim: Claim, value: Text, *, bare: bool = False, named: bool = False, over: bool = False
    ) -> Text:
        """A `named` one mentions its subject, even if the property's own wording does not."""
        ref, template = f"property:{claim.property}", self.template(claim, bare=bare)
        template = in_the_past(template) if over or self._is_over(claim) else template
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

    def _is_over(self, claim: Claim) -> bool:
        declared = self.ontology.properties.get(claim.property)
        return has_ended(claim) or bool(declared and declared.changes_over_time and is_said_to_be_over(claim))

    def template(self, claim: Claim, *, bare: bool = False) -> str:
        if claim.property in (TYPE, LIKELY_TYPE):
            return wording().replies["typed"]
        return "{object}" if bare else saying(claim.property, field_text(claim, self.labels), self.ontology)

    def is_a_sentence(self, claim: Claim) -> bool:
        """Whether its value is one, as a summary is."""
        return claim.property not in (TYPE, LIKELY_TYPE) and _says_only_the_value(
            claim.property, self.ontology
        )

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
        holder = claim if claim.evidence else self._holder(claim.object)
        if holder is None:
            return fixed(field_text(claim, self.labels), "rule")
        return field(field_text(holder, self.labels), f"claim:{holder.id}")

    def plain_value(self, claim: Claim) -> str:
        return field_text(claim, self.labels) if claim.evidence else plain(self.value(claim))

    def caveats(self, claim: Claim) -> Text:
        qualifiers = [item.qualifier for item in claim.evidence if item.qualifier]
        if not (qualifiers or claim.record or claim.valid_from or claim.valid_to):
            return []
        ref = f"claim:{claim.id}/record"
        cells = [
            reply("cell", header=field(header, ref), text=field(text, ref))
            for header, text in telling_cells(claim)
        ]
        caveats = reply("record", cells=joined(cells, "comma")) if cells else []
        for name, bound in (("since", "valid_from"), ("until", "valid_to")):
            if getattr(claim, bound) == UNKNOWN_END:
                caveats += reply("ended")
            elif date := getattr(claim, bound):
                caveats += reply(name, date=field(date, f"claim:{claim.id}/{bound}"))
        for qualifier in dict.fromkeys(qualifiers):
            caveats += reply("qualified", qualifier=field(qualifier, f"claim:{claim.id}/qualifier"))
        return caveats

    def attribution(self, claims: Iterable[Claim]) -> Text:
        """Each source with its authors and year, and with the works that a card file cites."""
        cited: dict[str, dict[str, Claim]] = {}
        for claim in claims:
            for item in claim.evidence:
                works = references_for(claim, item, self.references)
                cited.setdefault(item.source_id, {}).update({work.id: work for work in works})
        credits = [self._credit(source_id, list(works.values())) for source_id, works in cited.items()]
        return reply("attributed", source=joined(credits, "semicolon"))

    def _credit(self, source_id: str, works: list[Claim]) -> Text:
        source = self.sources[source_id]
        authors = [field(author, f"source_author:{source_id}") for author in source.authors]
        parts = [shortlist(authors, "comma")] if authors else []
        parts += [field(str(source.year), f"source_year:{source_id}")] if source.year else []
        named = [joined(_parts(work, _CREDIT_FIELDS), "comma") for work in works]
        citing = reply("citing", references=shortlist(named, "and")) if named else []
        return joined([self.title(source_id), *parts], "comma") + citing

    def title(self, source_id: str) -> Text:
        return field(self.sources[source_id].title or source_id, f"source:{source_id}")

    def citations(self, claims: Iterable[Claim]) -> list[Citation]:
        distinct = {claim.id: claim for claim in claims}.values()
        return [self._citation(claim, evidence) for claim in distinct for evidence in claim.evidence]

    def _citation(self, claim: Claim, evidence: Evidence) -> Citation:
        source = self.sources[evidence.source_id]
        works = references_for(claim, evidence, self.references) if self.references else []
        return Citation(
            source_id=evidence.source_id,
            version=evidence.version,
            quote=evidence.quote,
            start=evidence.start,
            end=evidence.end,
            locator=evidence.locator,
            qualifier=evidence.qualifier,
            confidence=evidence.confidence,
            gaps=list(evidence.gaps),
            claim_id=claim.id,
            title=source.title,
            url=source.url_at(evidence.locator),
            authors=list(source.authors),
            year=source.year,
            references=[Reference.model_validate_json(work.object.value) for work in works],
        )


@remembered_by_ontology
def _says_only_the_value(name: str, ontology: Ontology) -> bool:
    return saying(name, "", ontology).strip() == "{object}"


def _parts(reference: Claim, wanted: Sequence[str]) -> list[Text]:
    """Of an entry in a card's own list of evidence."""
    entry = json.loads(reference.object.value)
    names = [name for name in wanted if entry.get(name)] or ["source_id"]
    return [
        field(str(part), f"claim:{reference.id}/{name}")
        for name in names
        for part in (entry[name] if isinstance(entry.get(name), list) else [entry.get(name)])
        if part
    ]
