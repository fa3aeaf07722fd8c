"""A reviewer's values for claims: reading what was typed, and putting it beside what was proposed."""

from collections.abc import Iterator, Mapping

from livingkb_contracts.diffs.findings import CorrectedValue, Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import IDENTITY, LABEL, LIKELY_TYPE, THING, Claim, Evidence, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.values.literals import read_value, with_remark

_EXAMPLES = {
    "date": "a date, such as 1902, 1902-03-31 or 31 March 1902",
    "quantity": "a number, such as 1200, 5.5 km or $3,000",
    "coordinates": "a latitude and a longitude, such as 51.45, -2.58",
}


def literal_for(text: str, claim: Claim, ontology: Ontology) -> tuple[Value, str | None] | None:
    """`text` as the claim's new value, with its remark. None where that is an entity.

    A source's value of the wrong kind is kept as written, but a person can be asked to type it again.
    """
    declared, label = ontology.properties[claim.property], ontology.label_of(claim.property)
    if declared.value not in LITERAL_KINDS or claim.object.kind == "entity":
        return None
    figure, remark = with_remark(text.strip()) if declared.value in ("date", "quantity") else (text, None)
    value = read_value(figure, declared.value)
    if value.kind != declared.value:
        raise InvalidInput(f'"{text[:200]}" cannot be the {label}, which takes {_EXAMPLES[declared.value]}')
    if not declared.allows(value):
        raise InvalidInput(f"the {label} must be one of {', '.join(declared.choices)}")
    return value, remark


def with_corrections(part: ProposedPart, values: Mapping[str, CorrectedValue]) -> ProposedPart:
    """The corrected claims stay in the part, so that their sentences can be found. Commit links new names."""
    claims, entities, links = list(part.findings.claims), list(part.findings.entities), dict(part.links)
    for claim in part.findings.claims:
        corrected = values.get(claim.id)
        if corrected is None or corrected.taken_back:
            continue
        evidence = _typed(corrected, claim)
        if (mention := corrected.mention) and mention.id not in links:
            entities.append(mention)
            links[mention.id] = Link(
                id=mention.wanted_id or slug(mention.label), label=mention.label, new=True
            )
            names = {LABEL: mention.label} | ({} if mention.type == THING else {LIKELY_TYPE: mention.type})
            claims += [
                Claim(subject=mention.id, property=name, object=Value(value=text), evidence=(evidence,))
                for name, text in names.items()
            ]
        new = claim.model_copy(update={"object": corrected.value, "evidence": (evidence,), "repeat": 0})
        claims.append(_beside_its_equals(new, claims))
    findings = part.findings.model_copy(update={"claims": claims, "entities": entities})
    return part.model_copy(update={"findings": findings, "links": links})


def corrections_in(part: ProposedPart) -> Iterator[tuple[Claim, Claim]]:
    """Each claim that a reviewer corrected, with the one that takes its place."""
    claims = part.findings.claims
    typed = {claim.evidence[0].corrects: claim for claim in claims if is_correction(claim)}
    return ((claim, typed[claim.id]) for claim in (claims if typed else ()) if claim.id in typed)


def is_correction(claim: Claim) -> bool:
    return bool(claim.evidence and claim.evidence[0].corrects) and claim.property not in IDENTITY


def _typed(corrected: CorrectedValue, claim: Claim) -> Evidence:
    source = claim.evidence[0]
    return Evidence(
        source_id=source.source_id,
        version=source.version,
        quote=corrected.text,
        locator=f"{source.locator}, corrected in review",
        stance=source.stance,
        # A sentence's hedge is about the claim, and a cell's remark about the value that is gone.
        qualifier=corrected.remark or (None if source.start is None else source.qualifier),
        subject_mention=source.subject_mention,
        object_mention=corrected.text,
        pointer=source.pointer,
        corrects=claim.id,
    )


def _beside_its_equals(new: Claim, claims: list[Claim]) -> Claim:
    """A figure in a list may be corrected to one that the list has already, and still counts."""
    if new.object.kind != "quantity":
        return new
    equal = (each for each in claims if each.model_copy(update={"repeat": 0}).id == new.id)
    others = (each.repeat for each in equal if each.evidence[0].corrects != new.evidence[0].corrects)
    return new.model_copy(update={"repeat": max(others, default=-1) + 1})
