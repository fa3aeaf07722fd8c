"""The checker accepts a proof by each rule, and no proof that has been tampered with."""

import pytest

from livingkb_contracts.errors import GuardrailViolation
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.knowledge.proofs import Step
from livingkb_contracts.ontology.builtin_rules import FIGURE_RULES
from livingkb_knowledge.inference import RULE_NAMES, replay, steps
from tests.support.theories import Theory

GOALS = [
    "rex is_a animal",
    "rex is_a tabby",
    "rex has_property loud",
    "bo child_of ada",
    "cy spouse ada",
    "ada hates cy",
    "ada place_of_birth orland",
    "bo place_of_birth avik",
    "ada date_of_birth 1867",
    "ada date_of_birth 1900",
    "ada @type Thing",
    "rex causes noise",
    "rex causes harm",
    "pingu has_property 'can fly'",
    "rex part_of choir",
]


def everything():
    theory = Theory(
        *("rex is_a dog", "dog is_a animal", "dog disjoint_with cat", "tabby is_a cat", "rex part_of pack"),
        *("ada children bo", "ada spouse cy", "ada loves cy", "ada date_of_birth 1867-11-07"),
        *("ada place_of_birth avik", "avik located_in orland", "bo place_of_birth avik"),
        *("bird has_property 'can fly'", "pingu is_a bird", "not pingu has_property 'can fly'"),
        properties={
            "child_of": {"value": "Person", "inverse_of": "children"},
            "loves": {"of": "Person", "value": "Thing"},
            "hates": {"value": "Thing", "opposite_of": "loves"},
        },
        rules=[{"name": "barking", "if": ["?x is_a dog", "?x part_of pack"], "then": "?x causes noise"}],
    )
    theory.add("dog has_property loud", qualifier="usually").add("rex causes harm", stance="refutes")
    return theory.add("bo place_of_birth dun", "other")


async def proof_of(goal, theory):
    return steps((await theory.decide(goal, suppose=True)).derivations(), theory.ontology, {})


def tamperings(step):
    said, stranger = step.conclusion, Value(kind="entity", value="stranger")
    changes = [{"subject": "stranger"}, {"negated": not said.negated}, {"property": "prerequisite_of"}]
    if step.rule != "closed_world":  # That denies whatever is not known.
        changes.append({"object": stranger})
    yield from ({"conclusion": said.model_copy(update=change)} for change in changes)
    yield {"assumed": not step.assumed}
    yield {"rule": "because"}
    yield {"claim_id": "0" * 24}
    if step.premises:
        yield from ({"premises": wrong} for wrong in ((), (*step.premises[:-1], 99), (-1,)))
    if step.evidence:
        yield {"evidence": (step.evidence[0].model_copy(update={"quote": "made up"}),)}


async def test_the_goals_use_every_rule_of_the_engine():
    theory = everything()
    used = {step.rule for goal in GOALS for step in await proof_of(goal, theory)}
    assert used == {*RULE_NAMES, "barking"} - {"dated", *FIGURE_RULES}


@pytest.mark.parametrize("goal", GOALS)
async def test_any_change_to_any_step_is_refused(goal):
    theory = everything()
    proof = await proof_of(goal, theory)
    assert proof
    for number, step in enumerate(proof):
        for change in tamperings(step):
            with pytest.raises(GuardrailViolation, match=f"step {number} "):
                await replay([*proof[:number], step.model_copy(update=change)], theory)


@pytest.mark.parametrize("caveat", [{"qualifier": "may"}, {"valid_to": "1990"}, {"stance": "refutes"}])
async def test_a_claim_with_a_caveat_is_no_stored_premise(caveat):
    theory = Theory().add("a causes b", **caveat)
    (claim_id,) = theory.stored
    step = Step(rule="stored", conclusion=theory.assertion("a causes b"), claim_id=claim_id, sentence="")
    with pytest.raises(GuardrailViolation):
        await replay([step], theory)


async def test_a_claim_with_a_period_may_be_shown_but_not_built_on():
    theory = Theory().add("ada spouse cy", valid_to="1990")
    (claim_id,) = theory.stored
    dated = Step(rule="dated", conclusion=theory.assertion("ada spouse cy"), claim_id=claim_id, sentence="")
    await replay([dated], theory)
    turned = Step(rule="symmetric", conclusion=theory.assertion("cy spouse ada"), premises=(0,), sentence="")
    with pytest.raises(GuardrailViolation, match="has a period"):
        await replay([dated, turned], theory)


async def test_a_proof_fails_without_its_trait_or_its_claim():
    claims = ("a part_of b", "b part_of c")
    proof = await proof_of("a part_of c", Theory(*claims))
    for changed in (Theory(*claims, properties={"part_of": {"transitive": False}}), Theory(claims[0])):
        with pytest.raises(GuardrailViolation):
            await replay(proof, changed)
