"""Writing a part's relations and statements into its findings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from livingkb_contracts.knowledge.claims import ALIAS, THING, Evidence, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_extractor.prose.mentions.coreference import Term
from livingkb_extractor.prose.mentions.entities import Referent
from livingkb_extractor.prose.rules.relation import ExtractedRelation
from livingkb_extractor.prose.vocabulary import vocabulary
from livingkb_extractor.structured.facts import implied_owner
from livingkb_knowledge.names.normalize import exact_key


@dataclass
class Settled:
    """What a document says only once of each referent, in whichever part comes first."""

    types: dict[Referent, str] = field(default_factory=dict)
    introduced: set[Referent] = field(default_factory=set)
    summarised: set[Referent | str] = field(default_factory=set)


def note_relations(
    found: Sequence[tuple[ExtractedRelation, Evidence]], builder: FindingsBuilder, settled: Settled
) -> None:
    scribe = _Scribe(builder, settled)
    for relation, _ in found:
        scribe.learn_types(relation)
    for relation, evidence in found:
        scribe.note(relation, evidence)


class _Scribe:
    def __init__(self, builder: FindingsBuilder, settled: Settled) -> None:
        self._builder = builder
        self._types, self._introduced, self._summarised = (
            settled.types,
            settled.introduced,
            settled.summarised,
        )

    def learn_types(self, relation: ExtractedRelation) -> None:
        """In one text a name means one thing, of the type that its first telling relation implies."""
        ontology, name = self._builder.ontology, _fitted(relation)
        implied = implied_owner(name, ontology), ontology.properties[name].value
        for term, type_name in zip((relation.subject, relation.object), implied, strict=True):
            if term.referent and (described := _described_type(term.referent)):
                self._types.setdefault(term.referent, described)
            # Both towns and firms are founded, and the name finder cannot tell "Calder Mill" from a town.
            is_unclear = name in ("founded", "founded_by") and term.kind == "place"
            if term.referent and type_name in ontology.types and type_name != THING and not is_unclear:
                self._types.setdefault(term.referent, type_name)

    def note(self, relation: ExtractedRelation, evidence: Evidence) -> None:
        name, subject = _fitted(relation), self._entity(relation.subject, evidence)
        if name == ALIAS and exact_key(relation.object.label) == exact_key(relation.subject.label):
            return
        if name == "short_answer":
            if (relation.subject.referent or subject) in self._summarised:
                return
            self._summarised.add(relation.subject.referent or subject)
        if self._builder.ontology.properties[name].value in LITERAL_KINDS:
            target = self._builder.value(relation.object.label, name, evidence)
        else:
            target = Value.entity(self._entity(relation.object, evidence))
        details = {
            "subject_mention": relation.subject.mention,
            "object_mention": relation.object.mention,
            "qualifier": relation.qualifier,
        }
        evidence = evidence.model_copy(update=details)
        period = {"valid_from": relation.valid_from, "valid_to": relation.valid_to}
        self._builder.claim(subject, name, target, evidence, negated=relation.negated, **period)

    def _entity(self, term: Term, evidence: Evidence) -> str:
        referent = term.referent
        if referent is None:
            return self._builder.mention(term.label, evidence)
        marks = [referent.mark] if referent.mark else []
        ref = self._builder.mention(referent.label, evidence, self._types.get(referent, THING), marks=marks)
        fuller = term.written if term.by_name and len(term.written) > len(referent.label) else None
        if fuller and referent not in self._introduced and exact_key(fuller) != exact_key(referent.label):
            self._introduced.add(referent)
            self._builder.claim(ref, ALIAS, Value(value=fuller), evidence)
        return ref


def _described_type(referent: Referent) -> str | None:
    words = vocabulary()
    if referent.kind == "person":
        return None
    nouns = referent.nouns - words.ambiguous_nouns
    if nouns & (words.settlement_nouns | words.place_nouns):
        return "Place"
    return "Organization" if nouns & words.organization_nouns else None


def _fitted(relation: ExtractedRelation) -> str:
    """A town's founding has a property of its own."""
    referent = relation.subject.referent
    is_settlement = referent and referent.kind == "place" and referent.nouns & vocabulary().settlement_nouns
    return (
        "founded_or_incorporated" if relation.property == "founded" and is_settlement else relation.property
    )
