"""Checking each segment of a reply against what its `ref` names, read afresh from the store."""

import json
import re

from livingkb_answer.render.wording import in_the_past, wording
from livingkb_contracts.ontology.builtin_rules import RULE_NAMES
from livingkb_knowledge.render.claims import saying
from livingkb_knowledge.values.literals import show_value


async def audit(reply, snapshot):
    assert "".join(segment.text for segment in reply.segments) == reply.text
    for segment in reply.segments:
        if segment.origin == "field":
            assert segment.text in await _stored(segment.ref, snapshot), segment
        else:
            assert _is_template(segment.text, segment.ref, snapshot.ontology), segment


async def _stored(ref, snapshot):
    """The texts that the field may be: a claim has a quote for each piece of evidence."""
    kind, _, rest = ref.partition(":")
    if kind.startswith("source"):
        (source,) = await snapshot.reader.sources([rest], snapshot.revision)
        credits = {"source_author": source.authors, "source_year": [str(source.year)]}
        return [source.title or source.id] if kind == "source" else credits[kind]
    if kind == "entity":
        key, _, part = rest.rpartition("/")
        return [getattr((await snapshot.entities([key]))[key], part)]
    key, _, part = rest.partition("/")
    (claim,) = await snapshot.claims([key])
    if not part:
        written = [item.object_mention for item in claim.evidence if item.pointer and item.object_mention]
        labels = await snapshot.labels([claim])
        return written or [
            labels[claim.object.value] if claim.object.kind == "entity" else show_value(claim.object)
        ]
    if span := re.fullmatch(r"(\d+)-(\d+)", part):
        return [claim.object.value[int(span[1]) : int(span[2])]]
    if part in ("quote", "qualifier"):
        return [getattr(item, part) for item in claim.evidence]
    if part == "heading":
        return [heading for item in claim.evidence for heading in item.headings]
    if part in ("valid_from", "valid_to"):
        return [getattr(claim, part)]
    entry = json.loads(claim.object.value)[part]
    return entry if isinstance(entry, list) else [str(entry)]


def _is_template(text, ref, ontology):
    kind, _, name = ref.partition(":")
    match kind:
        case "reply":
            return text in re.split(r"\{\w+\}", wording().replies[name])
        case "assumption":
            return text == wording().assumptions[name]
        case "property":
            sayings = [saying(name, value, ontology) for value in ("x", "a", "2000-01-01")]
            sayings += list(map(in_the_past, sayings))
            return text == ontology.label_of(name) or any(
                text in re.split(r"\{\w+\}", each) for each in sayings
            )
        case "intent":
            intents = {template.intent for template in ontology.templates}
            return text in {*ontology.properties, *intents, *wording().topics.values()}
        case "rule":
            return text in RULE_NAMES or any(text in rule.text for rule in ontology.rules)
    return ref == "count" and text.isdecimal()
