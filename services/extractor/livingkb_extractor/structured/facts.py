"""Facts as claims."""

from livingkb_contracts.diffs.parts import Facts, written
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.knowledge.claims import ALIAS, THING, Evidence, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_knowledge.values.literals import typed_value


def read_facts(content: Facts, builder: FindingsBuilder) -> None:
    for locator, fact in content.facts.items():
        text = f"{fact.subject} / {fact.property} / {written(fact.object)}"
        if content.unsourced:
            builder.quarantine(text, locator, "an LLM suggested it, and no source says it")
        elif builder.is_undeclared_wikidata_id(fact.property):
            builder.quarantine(text, locator, f"no property is declared with the Wikidata id {fact.property}")
        elif _names_nothing(fact, builder):
            builder.quarantine(text, locator, "its object is a placeholder or a status, and no name")
        else:
            _read_fact(fact, locator, content, builder)


def implied_owner(property_name: str, ontology: Ontology) -> str:
    """The type that a property's subject probably has."""
    owners = ontology.properties[property_name].of
    return owners[0] if len(owners) == 1 else THING


def _names_nothing(fact: Fact, builder: FindingsBuilder) -> bool:
    """Whoever gives the object a type or an id means an entity."""
    name = builder.find_property(fact.property, fact.subject_type or THING)
    is_meant = fact.object_type or fact.object_entity or fact.object_id is not None
    return bool(name and not is_meant and builder.names_nothing(written(fact.object), name))


def _read_fact(fact: Fact, locator: str, content: Facts, builder: FindingsBuilder) -> None:
    stated_type = fact.subject_type and builder.type_called(fact.subject_type)
    object_type = fact.object_type and builder.type_called(fact.object_type)
    kind = object_type or (THING if fact.object_entity or fact.object_id is not None else "text")
    if not isinstance(fact.object, str):
        kind = typed_value(fact.object).kind
    owner = stated_type or THING
    name = builder.property_called(builder.find_property(fact.property, owner) or fact.property, owner, kind)
    subject = builder.mention(
        fact.subject,
        builder.evidence(fact.subject, locator),
        stated_type or implied_owner(name, builder.ontology),
        stated=bool(stated_type),
        external_id=_external(fact.subject_id),
        wanted_id=fact.subject_entity,
    )
    text = written(fact.object)
    figure, remark = builder.figure_in(text, name)
    evidence = builder.evidence(
        text, locator, subject_mention=fact.subject, object_mention=figure, qualifier=remark
    )
    naming = builder.evidence(text, locator)
    target = _given(fact, name, object_type, naming, builder) or builder.value(figure, name, naming, subject)
    builder.claim(
        subject,
        name,
        target,
        evidence,
        negated=fact.negated,
        valid_from=fact.valid_from,
        valid_to=fact.valid_to,
        record=content.record,
        repeat=content.repeat,
    )


def _given(
    fact: Fact, name: str, object_type: str | None, evidence: Evidence, builder: FindingsBuilder
) -> Value | None:
    """The object, if the fact itself says what kind of value it is."""
    kind = builder.ontology.properties[name].value
    identified = object_type or fact.object_entity or fact.object_id is not None
    if identified and name != ALIAS and kind not in LITERAL_KINDS - {"text"}:
        type_name = object_type or (THING if kind == "text" else kind)
        ref = builder.mention(
            evidence.quote,
            evidence,
            type_name,
            stated=bool(object_type),
            external_id=_external(fact.object_id),
            wanted_id=fact.object_entity,
        )
        return Value.entity(ref)
    if not isinstance(fact.object, str) and kind in ("quantity", "coordinates"):
        return typed_value(fact.object)
    return None


def _external(identifier: str | int | None) -> str | None:
    return None if identifier is None else str(identifier)
