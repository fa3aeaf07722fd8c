"""What only `reasoning` mode may assume: the more specific claim wins, and what is not known is false."""

from typing import NamedTuple

from livingkb_contracts.knowledge.claims import TYPE
from livingkb_contracts.ontology.builtin_rules import CLOSED_WORLD, INHERITED, MORE_SPECIFIC
from livingkb_knowledge.inference.atoms import Atom, Goal, Support, Term, entity_id, term_of
from livingkb_knowledge.inference.conflicts import Case, Examiner
from livingkb_knowledge.inference.derivations import Derivation, concluded
from livingkb_knowledge.inference.rules.argument_types import types_of
from livingkb_knowledge.inference.rules.clauses import IS_A
from livingkb_knowledge.inference.shortest_proof import Proofs
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.values.literals import agree

_KNOWN_VALUES_SHOWN = 3


class _Holder(NamedTuple):
    """The subject or one of its kinds, of which a claim says the goal or its opposite."""

    kind: Term
    said: Derivation
    conclusion: Derivation


async def more_specific(atom: Atom, case: Case, examiner: Examiner) -> Derivation | None:
    """The atom or its opposite, if each claim on the other side is about a wider kind than one on its own."""
    sides = [_holders(side, case) for side in (atom, atom.opposite())]
    if not all(sides):
        return None
    kinds = dict.fromkeys(holder.kind for side in sides for holder in side)
    search = await examiner.solved([Goal(kind, IS_A, None, False) for kind in kinds])
    taxonomy = await examiner.proofs(search.reasons, Support.USUAL)
    for ours, theirs in (sides, sides[::-1]):
        winners = [next((own for own in ours if _narrower(own, other, taxonomy)), None) for other in theirs]
        if all(winners) and (winner := winners[0]):
            link = taxonomy[Atom(winner.kind, IS_A, theirs[0].kind, False)]
            return concluded(
                winner.conclusion.assertion, MORE_SPECIFIC, winner.conclusion, theirs[0].said, link
            )
    return None


def _holders(atom: Atom, case: Case) -> list[_Holder]:
    """None if the atom also follows in some other way, since only claims about kinds can be ranked."""
    holders = []
    if atom in case.proofs and case.proofs[atom].claim:
        holders.append(_Holder(atom.subject, case.proofs[atom], case.proofs[atom]))
    for reason in case.reasons.get(atom, ()):
        if reason.claim or not all(premise in case.proofs for premise in reason.premises):
            continue
        if reason.rule != INHERITED:
            return []
        link, said = reason.premises
        if link not in case.sound or link in case.denials or not case.proofs[said].claim:
            return []
        conclusion = concluded(case.proofs[atom].assertion, INHERITED, case.sound[link], case.proofs[said])
        holders.append(_Holder(said.subject, case.proofs[said], conclusion))
    return holders


def _narrower(first: _Holder, second: _Holder, taxonomy: Proofs) -> bool:
    upwards, downwards = (
        Atom(first.kind, IS_A, second.kind, False),
        Atom(second.kind, IS_A, first.kind, False),
    )
    return upwards in taxonomy and downwards not in taxonomy


async def closed_world(atom: Atom, examiner: Examiner) -> Derivation | None:
    """The denial of a positive atom that has no proof, if other values or kinds of its subject are known."""
    known = await _known(atom, examiner)
    if not known or atom.subject == atom.object or await _known_vaguely(atom, known, examiner):
        return None
    denial = examiner.facts.terms.assertion(atom.opposite())
    return concluded(denial, CLOSED_WORLD, *known[:_KNOWN_VALUES_SHOWN])


async def _known_vaguely(atom: Atom, known: list[Derivation], examiner: Examiner) -> bool:
    """Born in 1867 leaves the day open, and born in Poland the town."""
    wanted, values = examiner.facts.terms.value(atom.object), [each.assertion.object for each in known]
    if wanted.kind != "entity":
        return any(agree(value, wanted) for value in values)
    declared = examiner.facts.knowledge.ontology.properties.get(atom.property)
    wider = await examiner.around(atom.object, declared.within if declared else ())
    return not wider.isdisjoint(map(term_of, values))


async def _known(atom: Atom, examiner: Examiner) -> list[Derivation]:
    ontology = examiner.facts.knowledge.ontology
    if atom.property == TYPE:
        types = (await types_of(entity_id(atom.subject), examiner.facts)).values()
        is_declared = exact_key(examiner.facts.terms.value(atom.object).value) in map(
            exact_key, ontology.types
        )
        return list(types)[:1] if is_declared else []
    declared = ontology.properties.get(atom.property)
    for name in [atom.property, IS_A] if declared and declared.inherited else [atom.property]:
        goal = Goal(atom.subject, name, None, False)
        search = await examiner.solved([goal])
        proofs = await examiner.proofs(search.reasons)
        if values := [value for value in search.answers(goal) if value in proofs]:
            return [proofs[value] for value in sorted(values, key=proofs.sizes.__getitem__)]
    return []
