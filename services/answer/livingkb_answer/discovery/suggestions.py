"""Facts from an LLM's own memory. They have no source, so they can never be stored."""

import json
from importlib.resources import files

from livingkb_answer.context import QuestionContext
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.knowledge.claims import LABEL, Claim, Evidence, Source, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_contracts.validation import clean_tree, validated
from livingkb_knowledge.names.normalize import loose_key, slug
from livingkb_knowledge.render.claims import object_label
from livingkb_knowledge.values.literals import read_value
from livingkb_models.llm import LLM
from livingkb_store.graph.snapshot import Snapshot

_MOST_FACTS, _KNOWN_SHOWN = 20, 50


class _Suggestion(Model):
    subject: str
    property: str
    object: str


class _Reply(Model):
    facts: list[_Suggestion]


async def suggested(
    llm: LLM, concepts: list[str], context: QuestionContext, snapshot: Snapshot
) -> list[Fact]:
    """Those of declared properties that are not known already."""
    declared = {name: each.value for name, each in snapshot.ontology.properties.items() if not each.field}
    entities = {entity.id for found in (await snapshot.named(concepts)).values() for entity in found}
    claims = [claim for claim in await snapshot.claims_about(entities, declared) if claim.asserted]
    labels = await snapshot.labels(claims)
    known = [(labels.get(claim.subject, ""), claim.property, object_label(claim, labels)) for claim in claims]
    given = {"question": context.question.question, "concepts": concepts, "known": known[:_KNOWN_SHOWN]}
    instructions = files(__package__).joinpath("suggest_facts.txt").read_text("utf-8")
    text = json.dumps(given | {"properties": declared}, ensure_ascii=False)
    data = (await llm.complete(instructions, text, _Reply.model_json_schema())).data
    reply = validated(_Reply, clean_tree(data, context.limits, "the LLM's reply"), "the LLM's reply")
    seen, facts = {tuple(map(loose_key, fact)) for fact in known}, []
    for each in reply.facts[:_MOST_FACTS]:
        subject, value = " ".join(each.subject.split()), " ".join(each.object.split())
        key = tuple(map(loose_key, (subject, each.property, value)))
        fits = all(0 < len(name) <= context.limits.max_label_chars for name in (subject, value))
        if fits and each.property in declared and key not in seen:
            facts.append(Fact(subject=subject, property=each.property, object=value))
            seen.add(key)
    return facts


async def as_claims(facts: list[Fact], source: Source, snapshot: Snapshot) -> list[Claim]:
    """A fact with a name that several entities have is left out."""
    kinds = {fact.property: snapshot.ontology.properties[fact.property].value for fact in facts}
    named = await snapshot.named({name for fact in facts for name in (fact.subject, str(fact.object))})
    claims = []
    for number, fact in enumerate(facts, start=1):
        text, kind = str(fact.object), kinds[fact.property]
        names = [fact.subject] if kind in LITERAL_KINDS else [fact.subject, text]
        if any(len(named.get(name, ())) > 1 for name in names):
            continue
        evidence = (
            Evidence(source_id=source.id, version=source.version, quote=text, locator=f"fact {number}"),
        )
        # The suffix keeps it from an entity that has that id and another name.
        ids = {name: named[name][0].id if name in named else f"{slug(name)}_suggested" for name in names}
        claims += [
            Claim(subject=ids[name], property=LABEL, object=Value(value=name), evidence=evidence)
            for name in names
            if name not in named
        ]
        target = read_value(text, kind) if kind in LITERAL_KINDS else Value.entity(ids[text])
        claims.append(
            Claim(subject=ids[fact.subject], property=fact.property, object=target, evidence=evidence)
        )
    return claims
