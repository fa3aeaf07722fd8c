"""RDF with PROV-O. Each claim is described, with its evidence; only a plain one is also asserted."""

from collections.abc import Iterator

from livingkb_console.backup.export.rdf_terms import Pair, block, iri, literal, term
from livingkb_console.backup.export.subjects import Subjects
from livingkb_contracts.knowledge.claims import (
    CARD_EMPTY_SLOT,
    IDENTITY,
    RESERVED,
    UNKNOWN_END,
    Claim,
    Entity,
    Evidence,
    Source,
    Value,
)
from livingkb_knowledge.conflicts.rules import is_firm
from livingkb_store.graph.snapshot import Snapshot

_PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "kb": "urn:livingkb:term:",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_NOT_DESCRIBED = IDENTITY | {CARD_EMPTY_SLOT}


def preamble(snapshot: Snapshot) -> str:
    lines = [f"# LivingKB at revision {snapshot.revision}\n"]
    lines += [f"@prefix {name}: <{address}> .\n" for name, address in _PREFIXES.items()]
    for name, declared in snapshot.ontology.types.items():
        parent = None if declared.is_a == name else iri("type", declared.is_a)
        pairs = [("a", "rdfs:Class"), ("rdfs:label", literal(name)), ("rdfs:subClassOf", parent)]
        lines.append(block(iri("type", name), pairs))
    for name in snapshot.ontology.properties:
        label = literal(snapshot.ontology.label_of(name))
        lines.append(block(_predicate(name), [("a", "rdf:Property"), ("rdfs:label", label)]))
    return "".join(lines)


def blocks(subjects: Subjects) -> Iterator[str]:
    cited: set[tuple[str, int]] = set()
    for entity, own in subjects.about:
        claims = [claim for claim in own if claim.property not in _NOT_DESCRIBED]
        yield block(iri("entity", entity.id), [*_names(entity), *_plain(claims)])
        for claim in claims:
            yield _claim(claim)
            yield from (_evidence(claim, evidence) for evidence in claim.evidence)
            cited.update((evidence.source_id, evidence.version) for evidence in claim.evidence)
    yield from (_source(subjects.sources[source_id]) for source_id in sorted({key for key, _ in cited}))
    yield from (_version(*version) for version in sorted(cited))


def _names(entity: Entity) -> Iterator[Pair]:
    yield "a" if entity.type_stated else "kb:likelyType", iri("type", entity.type)
    yield "rdfs:label", literal(entity.label)
    yield from (("kb:otherLabel", literal(label)) for label in entity.labels[1:])
    yield from (("dcterms:identifier", literal(external_id)) for external_id in entity.external_ids)


def _plain(claims: list[Claim]) -> Iterator[Pair]:
    """A triple has no room for a denial, a hedge, a period or a row, nor for a source that says otherwise."""
    denied = {
        (claim.property, claim.object)
        for claim in claims
        if claim.negated or any(evidence.stance == "refutes" for evidence in claim.evidence)
    }
    for claim in claims:
        if is_firm(claim) and (claim.property, claim.object) not in denied:
            yield _predicate(claim.property), term(claim.object)


def _claim(claim: Claim) -> str:
    # Not rdf:Statement, whose readers know nothing of `negated` and would take a denial for its opposite.
    cells = claim.record.cells if claim.record else ()
    pairs = [
        ("a", "kb:Claim, prov:Entity"),
        ("kb:subject", iri("entity", claim.subject)),
        ("kb:property", _predicate(claim.property)),
        ("kb:object", term(claim.object)),
        ("kb:unit", literal(claim.object.unit)),
        ("kb:negated", literal(claim.negated)),
        ("kb:validFrom", _date(claim.valid_from)),
        ("kb:validTo", _date(claim.valid_to)),
        ("kb:record", literal(claim.record.key if claim.record else None)),
        *(("kb:recordCell", literal(f"{header}: {text}")) for header, text in cells),
    ]
    for evidence in claim.evidence:
        link = "prov:wasDerivedFrom" if evidence.stance == "supports" else "kb:refutedBy"
        pairs.append((link, iri("evidence", evidence.id_for(claim.id))))
    return block(iri("claim", claim.id), pairs)


def _evidence(claim: Claim, evidence: Evidence) -> str:
    pairs = [
        ("a", "kb:Evidence, prov:Entity"),
        ("prov:value", literal(evidence.quote)),
        ("prov:wasQuotedFrom", iri("version", evidence.source_id, evidence.version)),
        ("kb:locator", literal(evidence.locator)),
        ("kb:start", literal(evidence.start)),
        ("kb:end", literal(evidence.end)),
        ("kb:qualifier", literal(evidence.qualifier)),
        ("kb:confidence", literal(evidence.confidence)),
    ]
    return block(iri("evidence", evidence.id_for(claim.id)), pairs)


def _source(source: Source) -> str:
    pairs = [
        ("a", "kb:Source, prov:Entity"),
        ("dcterms:identifier", literal(source.id)),
        ("dcterms:title", literal(source.title)),
        ("kb:url", literal(source.url)),
        ("kb:year", literal(source.year)),
        *(("dcterms:creator", literal(author)) for author in source.authors),
    ]
    return block(iri("source", source.id), pairs)


def _version(source_id: str, number: int) -> str:
    pairs = [
        ("a", "kb:SourceVersion, prov:Entity"),
        ("prov:specializationOf", iri("source", source_id)),
        ("kb:version", literal(number)),
    ]
    return block(iri("version", source_id, number), pairs)


def _predicate(name: str) -> str:
    return f"kb:{name.removeprefix('@')}" if name in RESERVED else iri("property", name)


def _date(text: str | None) -> str | None:
    return term(Value(kind="text" if text == UNKNOWN_END else "date", value=text)) if text else None
