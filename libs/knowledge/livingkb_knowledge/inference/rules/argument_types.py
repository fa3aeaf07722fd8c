"""Whether an entity is of a type: a source says so, or a person declared that its claims need that type."""

from collections.abc import Sequence

from livingkb_contracts.knowledge.claims import TYPE, Claim, Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.builtin_rules import ARGUMENT_TYPE, SUBTYPE
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.inference.atoms import Support
from livingkb_knowledge.inference.derivations import Derivation, concluded
from livingkb_knowledge.inference.facts import KnownFacts, facts_in
from livingkb_knowledge.inference.shortest_proof import derivation_of
from livingkb_knowledge.names.normalize import exact_key

# Any one firm claim is proof enough, and a city may be the object of millions.
_CLAIMS_TRIED = 20


async def types_of(subject: str, facts: KnownFacts) -> dict[str, Derivation]:
    """Each type that the entity provably has, under its `exact_key`."""
    ontology = facts.knowledge.ontology
    stated = _firm(await facts.knowledge.claims_about([subject], [TYPE]), facts)
    found: dict[str, Derivation] = {}
    direct = [*stated, *await _implied(subject, facts)]
    for proof in direct:
        found.setdefault(exact_key(proof.assertion.object.value), proof)
    for proof in direct:
        for name in ontology.lineage(proof.assertion.object.value):
            found.setdefault(exact_key(name), concluded(_typed(subject, name), SUBTYPE, proof))
    return found


async def _implied(subject: str, facts: KnownFacts) -> list[Derivation]:
    """None if the entity's claims, or its stated or likely type, point to types that are unrelated."""
    knowledge, ontology = facts.knowledge, facts.knowledge.ontology
    entity = (await knowledge.entities([subject])).get(subject)
    if entity is None:
        return []
    owners = {name: owner for name, entry in ontology.properties.items() if (owner := entry.proven_owner)}
    about = _firm(await knowledge.claims_about([subject], owners), facts)
    implied = [(owners[premise.assertion.property], premise) for premise in about]
    itself = Value.entity(subject)
    for name, declared in ontology.properties.items():
        if declared.proves_value:
            claims = await knowledge.claims_with(name, [itself], _CLAIMS_TRIED)
            naming = _firm([claim for claim in claims if claim.object == itself], facts)
            implied += [(declared.value, premise) for premise in naming[:1]]
    types = {entity.type, *(name for name, _ in implied)}
    if not all(ontology.related(first, second) for first in types for second in types):
        return []
    return [concluded(_typed(subject, name), ARGUMENT_TYPE, premise) for name, premise in implied]


def _firm(claims: Sequence[Claim], facts: KnownFacts) -> list[Derivation]:
    """The claims that are asserted without a caveat, and that none of the others denies."""
    facts.budget.left -= len(claims)
    said = [fact for claim in in_source_order(claims) for fact in facts_in(claim, facts.terms)]
    firm = [fact for fact in said if fact.strength == Support.FIRM]
    denied = {fact.atom.opposite() for fact in firm}
    return [derivation_of(f, facts.terms) for f in firm if not f.atom.negated and f.atom not in denied]


def _typed(subject: str, type_name: str) -> Assertion:
    return Assertion(subject=subject, property=TYPE, object=Value(value=type_name))
