"""Claims as people read them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from livingkb_contracts.diffs.review import ClaimView, Quote, StatementView, Subject, Target
from livingkb_contracts.knowledge.claims import UNKNOWN_END, Claim, Evidence
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.values.literals import show_value

PLAIN_SAYING = "The {property} of {subject} is {object}."
# "depends on", and "owned by" or "written in", make sentences of their own.
_VERB_AND_PREPOSITION = re.compile(
    r"(?:(?P<active>[a-z]+[^s]s)|[a-z]+e[dn]) (?:at|by|for|from|in|on|to|with)|[a-z]+ (?:of|than)"
)
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_VOWEL_SOUND = re.compile(r"[aio]|e(?!u)|u(?!ni|s|t)", re.IGNORECASE)


@lru_cache(maxsize=1_024)
def pieces(template: str) -> tuple[tuple[str, str | None], ...]:
    """Each stretch of template text, with the name of the placeholder after it.

    Not `str.format`: templates are users' text, and that would let them reach attributes.
    """
    split = _PLACEHOLDER.split(template)
    return tuple(zip(split[::2], [*split[1::2], None], strict=True))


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


def telling_cells(claim: Claim) -> list[tuple[str, str]]:
    """The cells that say which row a value is from. The value's own cell would only say it again."""
    cells = claim.record.cells if claim.record else ()
    return [cell for cell in cells if not any(_cites(item, *cell) for item in claim.evidence)]


def tells_its_row(claim: Claim) -> bool:
    """Whether it is itself one of those cells, as an order's number is."""
    return len(telling_cells(claim)) < len(claim.record.cells if claim.record else ())


def _cites(evidence: Evidence, header: str, text: str) -> bool:
    return evidence.quote.strip() == text and f'{header}"' in evidence.locator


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
        record=claim.record and dict(telling_cells(claim)),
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


def counted(count: int, one: str, many: str | None = None, *, exact: bool = True) -> str:
    return f"{'' if exact else 'at least '}{count:,} {one if count == 1 else many or f'{one}s'}"


def quote_of(evidence: Evidence) -> Quote:
    return Quote.model_validate(evidence, from_attributes=True)


def _ending(end: str) -> str:
    return "ended, date not known" if end == UNKNOWN_END else f"until {end}"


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
        *(f"{header}: {text}" for header, text in telling_cells(claim)),
        *([f"from {claim.valid_from}"] if claim.valid_from else []),
        *([_ending(claim.valid_to)] if claim.valid_to else []),
        *dict.fromkeys(f"qualified: {item.qualifier}" for item in claim.evidence if item.qualifier),
        *dict.fromkeys(item.note for item in claim.evidence if item.note),
    ]
    return (
        ("Not true: " if claim.negated else "") + sentence + (f" ({', '.join(remarks)})" if remarks else "")
    )
