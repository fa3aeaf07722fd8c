"""Holding values to the noun that a question asks for: "Which poets were born in Avik?"."""

from dataclasses import replace

from livingkb_answer.finding.outcomes import Shown
from livingkb_answer.finding.values import Values
from livingkb_answer.names.resolution import Names
from livingkb_answer.understanding.english import english, singulars
from livingkb_answer.understanding.readings import Hop
from livingkb_contracts.claims import THING, Value
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.names import loose_key


def type_called(noun: str, ontology: Ontology) -> str | None:
    types = {loose_key(name): name for name in ontology.types}
    forms = [loose_key(form) for form in (noun, *singulars(noun))]
    own = (types.get(form.replace(" ", "")) or types.get(form) for form in forms)
    return next(filter(None, (*own, *map(english().type_nouns.get, forms))), None)


def is_implied(hop: Hop, ontology: Ontology) -> bool:
    """Would any value of the hop be of its kind?"""
    if hop.kind is None:
        return True
    forms = (hop.kind, *singulars(hop.kind))
    if not hop.inverse and loose_key(ontology.label_of(hop.property)) in forms:
        return True
    wanted = type_called(hop.kind, ontology)
    if wanted is None and not hop.inverse:
        wanted = next(filter(None, map(english().value_nouns.get, forms)), None)
    return wanted == THING or all(wanted in ontology.lineage(end) for end in hop.end_types(ontology))


async def of_kind(shown: list[Shown], hop: Hop, values: Values, names: Names) -> list[Shown]:
    """Those that are known to be of the hop's kind, each with the reason if that is a claim."""
    ontology = values.snapshot.ontology
    if hop.kind is None or is_implied(hop, ontology):
        return shown
    await names.look_up([hop.kind])
    meaning = names.meanings.get(hop.kind)
    tests = [("is_a", Value.entity(kind.id)) for kind in (meaning.entities if meaning else ())]
    tests += [
        (name, Value(value=form))
        for name in english().kind_properties
        for form in (hop.kind, *singulars(hop.kind))
    ]
    wanted = type_called(hop.kind, ontology)
    entities = await values.snapshot.entities({item.end for item in shown if item.end})
    typed = {key for key, entity in entities.items() if wanted in ontology.lineage(entity.type)}
    unproved = dict.fromkeys(item.end for item in shown if item.end and item.end not in typed)
    reasons: dict[str | None, Shown] = {}
    for name, value in tests:
        reasons.update(
            await values.proving({key: None for key in unproved if key not in reasons}, name, value)
        )
    return [
        item if item.end in typed else replace(item, via=(*item.via, reasons[item.end]))
        for item in shown
        if item.end in typed or item.end in reasons
    ]
