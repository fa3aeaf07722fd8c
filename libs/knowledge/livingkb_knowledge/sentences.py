"""Claims and declarations as people read them."""

import re
from collections.abc import Mapping, Sequence

from livingkb_contracts.claims import Claim, Evidence
from livingkb_contracts.diffs import ClaimView, DeclarationView, Quote, StatementView, Subject, Target
from livingkb_contracts.ontology import Declaration, Ontology
from livingkb_knowledge.values import show_value

PLAIN_SAYING = "The {property} of {subject} is {object}."
# "depends on", and "owned by" or "written in", make sentences of their own.
_VERB_AND_PREPOSITION = re.compile(
    r"(?:(?P<active>[a-z]+[^s]s)|[a-z]+e[dn]) (?:at|by|for|from|in|on|to|with)|[a-z]+ (?:of|than)"
)
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_VOWEL_SOUND = re.compile(r"[aio]|e(?!u)|u(?!ni|s|t)", re.IGNORECASE)


def pieces(template: str) -> list[tuple[str, str | None]]:
    """Each stretch of template text, with the name of the placeholder after it.

    Not `str.format`: templates are users' text, and that would let them reach attributes.
    """
    split = _PLACEHOLDER.split(template)
    return list(zip(split[::2], [*split[1::2], None], strict=True))


def saying(property_name: str, target: str, ontology: Ontology) -> str:
    """The property's sentence template, with the article or preposition that suits the value `target`."""
    declared = ontology.properties.get(property_name)
    template = (
        declared.says[0] if declared and declared.says else _plain_saying(ontology.label_of(property_name))
    )
    if _WHOLE_DATE.fullmatch(target):
        return template.replace(" in {object}", " on {object}")
    return template.replace(" a {object}", " an {object}") if _VOWEL_SOUND.match(target) else template


def _plain_saying(label: str) -> str:
    match = _VERB_AND_PREPOSITION.fullmatch(label)
    if match is None:
        return PLAIN_SAYING
    return "{subject} {property} {object}." if match["active"] else "{subject} is {property} {object}."


def object_label(claim: Claim, labels: Mapping[str, str]) -> str:
    target = claim.object
    return labels.get(target.value, target.value) if target.kind == "entity" else show_value(target)


def claim_view(claim: Claim, ontology: Ontology, labels: Mapping[str, str]) -> ClaimView:
    subject, target = labels.get(claim.subject, claim.subject), object_label(claim, labels)
    is_entity = claim.object.kind == "entity"
    first = claim.evidence[0] if claim.evidence else None  # A derived claim has none.
    return ClaimView(
        id=claim.id,
        sentence=sentence_of(claim, ontology, labels),
        subject=Subject(
            id=claim.subject, label=subject, mention=(first and first.subject_mention) or subject
        ),
        property=claim.property,
        object=Target(
            id=claim.object.value if is_entity else None,
            label=target,
            value=target if is_entity else claim.object.value,
            mention=(first and first.object_mention) or target,
            kind=claim.object.kind,
            unit=claim.object.unit,
        ),
        negated=claim.negated,
        valid_from=claim.valid_from,
        valid_to=claim.valid_to,
        evidence=[quote_of(evidence) for evidence in claim.evidence],
    )


def statement_view(claim: Claim) -> StatementView:
    return StatementView(
        id=claim.id,
        text=claim.object.value,
        headings=list(claim.evidence[0].headings),
        document_id=claim.subject,
        entity_ids=list(claim.evidence[0].mentions),
        evidence=[quote_of(evidence) for evidence in claim.evidence],
    )


def declaration_views(
    declarations: Sequence[Declaration], stored: Ontology, statements: Sequence[Claim] = ()
) -> list[DeclarationView]:
    """`statements` are those that the declarations pin questions to."""
    known = {item.id for item in stored.declarations()} if declarations else set()
    quoted = {claim.id: f"“{claim.object.value}” ({claim.evidence[0].source_id})" for claim in statements}
    views = []
    for item in declarations:
        verb = "New" if item.id not in known else "Changed" if item.explicit else "Extended"
        is_curation = item.section in ("pins", "synonyms")
        sentence = (
            _curation_sentence(item, verb, quoted) if is_curation else _declaration_sentence(item, verb)
        )
        views.append(DeclarationView(id=item.id, sentence=sentence, declaration=item))
    return views


def _curation_sentence(declaration: Declaration, verb: str, quoted: Mapping[str, str]) -> str:
    noun, target = declaration.section.removesuffix("s"), declaration.fields.get("to")
    if target is None:
        return f"Removed {noun} “{declaration.name}”"
    if declaration.section == "synonyms":
        return f"{verb} {noun}: in a question, “{declaration.name}” means “{target}”"
    statement = quoted.get(str(target), f"the statement {target}, which has been withdrawn")
    return f"{verb} {noun}: “{declaration.name}” is answered by {statement}"


def _declaration_sentence(declaration: Declaration, verb: str) -> str:
    noun = {"types": "type", "properties": "property", "rules": "rule", "templates": "question template"}
    details = "; ".join(
        f"{key}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in declaration.fields.items()
    )
    return f"{verb} {noun[declaration.section]} {declaration.name}" + (f" ({details})" if details else "")


def quote_of(evidence: Evidence) -> Quote:
    return Quote(**evidence.model_dump(include=set(Quote.model_fields)))


def sentence_of(claim: Claim, ontology: Ontology, labels: Mapping[str, str]) -> str:
    subject, target = labels.get(claim.subject, claim.subject), object_label(claim, labels)
    fills = {"subject": subject, "object": target, "property": ontology.label_of(claim.property)}
    template = saying(claim.property, target, ontology)
    if "{subject}" not in template:
        template = "{subject}, {property}: " + template
    sentence = "".join(
        text + (fills.get(name, f"{{{name}}}") if name else "") for text, name in pieces(template)
    )
    remarks = [
        *([f"from {claim.valid_from}"] if claim.valid_from else []),
        *([f"until {claim.valid_to}"] if claim.valid_to else []),
        *dict.fromkeys(f"qualified: {item.qualifier}" for item in claim.evidence if item.qualifier),
        *dict.fromkeys(item.note for item in claim.evidence if item.note),
    ]
    return (
        ("Not true: " if claim.negated else "") + sentence + (f" ({', '.join(remarks)})" if remarks else "")
    )
