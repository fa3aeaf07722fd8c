"""Lines that fill in a form about the section's topic: "Founded: 1874", "Owner: Payments"."""

import re
from collections.abc import Iterator

from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, Property, default_ontology
from livingkb_documents.vocabulary import is_non_value
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.mentions.detect import is_capitalised
from livingkb_extractor.prose.rules.arguments import fits
from livingkb_extractor.prose.rules.generics import is_bare
from livingkb_extractor.prose.rules.relation import ExtractedRelation, text_term
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.values.literals import read_value

_FIELD = re.compile(r"(?P<key>[^:]{2,40}): (?P<value>[^:()?]{1,120}?)\.?")
_LISTED = re.compile(r",? and |, |; ")


def filled_in(references: References, ontology: Ontology) -> Iterator[ExtractedRelation]:
    topic, match = references.cast.topic, _FIELD.fullmatch(references.sentence.text)
    name = _property(match["key"], ontology) if match else None
    if not (topic and match and name):
        return
    declared, text = ontology.properties[name], match["value"]
    subject = Term(topic.label, topic.label, topic.kind, topic, by_name=False)
    if is_non_value(text) or not _can_have(subject, declared, strictly=references.sentence.directive):
        return
    if declared.value in LITERAL_KINDS - {"text"}:
        values = [text_term(text)] if read_value(text, declared.value).kind == declared.value else []
    else:
        listed = [text] if declared.one else _LISTED.split(text)
        names = {found.text for found in references.sentence.names}
        plain = all(each in names or (is_bare(each) and len(each.split()) <= 4) for each in listed)
        if declared.value in ("Person", "Place", "Organization") and name in default_ontology().properties:
            plain = plain and all(is_capitalised(each[:1] or "-") for each in listed)
        read = text_term if declared.value == "text" else references.introduce
        values = [term for each in listed if plain and (term := read(each))]
        if declared.value == "Person":
            values = [term for term in values if fits(term, "Person", telling=True)]
    yield from (ExtractedRelation(subject, name, value, literal=True) for value in values)


def _can_have(topic: Term, declared: Property, *, strictly: bool) -> bool:
    """Under "Dental Plan", "Spouse: covered" tells of no marriage. A user's own types cannot be told."""
    told = [name for name in declared.of if name in default_ontology().types]
    if len(told) < len(declared.of):
        return True
    return any(
        fits(topic, name, telling=True, strictly=strictly)
        or (name in ("Concept", "Process") and not strictly)
        for name in told
    )


def _property(key: str, ontology: Ontology) -> str | None:
    fitting = [
        name
        for name, declared in ontology.properties.items()
        if slug(key) in map(slug, (name, declared.label or name, *declared.columns)) and not declared.field
    ]
    # "Date:" and "Location:" head too many lines that are about something else.
    return fitting[0] if len(fitting) == 1 and ontology.properties[fitting[0]].of != ("Event",) else None
