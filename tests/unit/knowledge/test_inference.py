"""The rules of inference one by one. Every verdict here has had its proof replayed."""

import pytest

from livingkb_contracts.knowledge.claims import Value
from livingkb_knowledge.inference import Reasoner, can_be_derived
from tests.support.theories import Theory

BIRDS = ("bird has_property 'can fly'", "penguin is_a bird", "not penguin has_property 'can fly'")


def rules_in(derivation):
    return [line.rule for line in derivation.flattened()]


def objects(derivations):
    return [derivation.assertion.object.value for derivation in derivations]


def chain(length):
    return Theory(*(f"k{number} is_a k{number + 1}" for number in range(length)))


@pytest.mark.parametrize(
    ("goal", "truth"),
    [
        ("rex is_a animal", "true"),
        ("not rex is_a animal", "false"),
        ("animal is_a dog", "unknown"),
        ("rex is_a tabby", "false"),
        ("tabby is_a dog", "false"),
        ("cat is_a dog", "false"),
        ("animal is_a cat", "unknown"),
        ("pebble is_a dog", "false"),
        ("rex has_property 'WARM   blooded'", "true"),
        ("rex has_property sour", "false"),
        ("animal has_property sour", "unknown"),
    ],
)
async def test_kinds_pass_down_what_is_said_and_denied_of_them(goal, truth):
    theory = Theory("rex is_a dog", "dog is_a animal", "tabby is_a cat", "dog disjoint_with cat")
    theory.add("animal has_property 'warm blooded'").add("not dog has_property sour").add(
        "not pebble is_a animal"
    )
    assert await theory.truth(goal) == truth


async def test_a_denied_kind_is_not_inherited():
    assert await Theory("not animal is_a dog", "poodle is_a animal").truth("poodle is_a dog") == "unknown"


@pytest.mark.parametrize(
    ("date", "truth"),
    [
        ("1867", "true"),
        ("1867-11", "true"),
        ("1867-11-07", "unknown"),
        ("1867-12-01", "false"),
        ("1900", "false"),
    ],
)
async def test_a_date_proves_a_vaguer_one_and_rules_out_another(date, truth):
    assert await Theory("ada date_of_birth 1867-11").truth(f"ada date_of_birth {date}") == truth


async def test_only_a_fixed_and_comparable_literal_rules_out_another_value():
    theory = Theory(
        "avik population_estimate 300",
        "ada place_of_birth avik",
        "ada date_of_birth 'about 1900'",
        "road length '5 km'",
        properties={"length": {"value": "quantity", "one": True}},
    )
    open_questions = ["avik population_estimate 400", "ada place_of_birth orland", "ada date_of_birth 1901"]
    for goal in (*open_questions, "road length '5000 m'"):
        assert await theory.truth(goal) == "unknown"
    assert [await theory.truth(f"road length '{km} km'") for km in ("5.0", "6")] == ["true", "false"]


async def test_sources_that_differ_dispute_only_what_they_differ_about():
    theory = Theory().add("ada date_of_birth 1867-11-07", "a").add("ada date_of_birth 1867-12-01", "b")
    truths = [await theory.truth(f"ada date_of_birth {date}") for date in ("1867-11-07", "1867", "1900")]
    assert truths == ["disputed", "true", "false"]
    both = Theory("ada date_of_birth 1867", "ada date_of_birth 1868")
    assert await both.truth("ada date_of_birth 1867") == "disputed"


async def test_two_birthplaces_are_disputed_unless_one_lies_in_the_other():
    theory = Theory().add("ada place_of_birth avik", "a").add("ada place_of_birth orland", "b")
    verdict = await theory.decide("ada place_of_birth avik")
    assert (verdict.truth, verdict.disproof.rule) == ("disputed", "conflict")
    assert await theory.add("avik located_in orland").truth("ada place_of_birth avik") == "true"


async def test_a_place_within_another_decides_but_is_not_listed():
    theory = Theory(
        "ada place_of_birth praga", "praga located_in avik", "avik country orland", "dun capital avik"
    )
    theory.add("not bo place_of_birth orland")
    assert await theory.truth("ada place_of_birth orland") == "true"
    assert await theory.truth("bo place_of_birth praga") == "false"
    assert await theory.truth("dun capital orland") == "unknown"
    assert objects((await Reasoner(theory, 99).find("ada", "place_of_birth", None)).derivations) == ["praga"]
    assert await theory.add("avik country vesk").truth("ada place_of_birth orland") == "unknown"


@pytest.mark.parametrize("caveat", [{"qualifier": "may"}, {"valid_from": "1990"}, {"valid_to": "1990"}])
async def test_a_hedge_or_a_period_proves_nothing_and_is_reported(caveat):
    theory = Theory("a part_of b").add("b part_of c", **caveat).add("a part_of d", **caveat)
    for goal in ("b part_of c", "a part_of c"):
        verdict = await theory.decide(goal, suppose=True)
        assert (verdict.truth, [claim.object.value for claim in verdict.caveated]) == ("unknown", ["c"])


async def test_one_plain_quote_is_enough_and_a_refutation_counts_against():
    theory = Theory().add("a causes b", qualifier="may").add("a causes b", "other")
    assert await theory.truth("a causes b") == "true"
    assert await theory.add("a causes b", "third", stance="refutes").truth("a causes b") == "disputed"
    assert await theory.add("a causes c", stance="refutes").truth("a causes c") == "false"


async def test_a_denied_premise_disputes_a_proof_unless_there_is_a_way_round():
    theory = Theory("a part_of b", "b part_of c", "not a part_of b")
    verdict = await theory.decide("a part_of c")
    assert (verdict.truth, verdict.disproof.assertion) == ("disputed", theory.assertion("not a part_of b"))
    theory.add("a part_of x").add("x part_of y").add("y part_of c")
    verdict = await theory.decide("a part_of c")
    assert (verdict.truth, rules_in(verdict.proof).count("stored")) == ("true", 3)


async def test_an_exception_is_a_dispute_until_the_more_specific_may_win():
    theory = Theory(*BIRDS, "pingu is_a penguin", "ace is_a penguin", "ace has_property 'can fly'")
    for name, truth in (("penguin", "false"), ("pingu", "false"), ("ace", "true")):
        goal = f"{name} has_property 'can fly'"
        assert await theory.truth(goal) == "disputed"
        verdict = await theory.decide(goal, suppose=True)
        (derivation,) = verdict.derivations()
        assert (verdict.truth, derivation.rule, derivation.assumed) == (truth, "more_specific", True)


async def test_neither_of_two_unrelated_kinds_wins():
    theory = Theory("n is_a quaker", "n is_a hawk", "quaker has_property calm", "not hawk has_property calm")
    assert await theory.truth("n has_property calm", suppose=True) == "disputed"


async def test_what_is_usual_is_assumed_only_when_supposing():
    theory = Theory("robin is_a bird").add(BIRDS[0], qualifier="usually")
    assert await theory.truth("robin has_property 'can fly'") == "unknown"
    verdict = await theory.decide("robin has_property 'can fly'", suppose=True)
    assert (verdict.truth, verdict.proof.assumed) == ("true", True)
    assert rules_in(verdict.proof) == ["stored", "usually", "inherited"]


async def test_the_closed_world_denies_only_of_a_subject_with_known_values():
    theory = Theory("rex is_a dog", "tom causes noise", "ada date_of_birth 1867")
    verdict = await theory.decide("rex is_a cat", suppose=True)
    assert (verdict.truth, verdict.disproof.rule, verdict.disproof.assumed) == ("false", "closed_world", True)
    assert await theory.truth("not rex is_a cat", suppose=True) == "true"
    theory.add("ada place_of_birth orland").add("avik located_in orland")
    for goal in ("tom is_a cat", "rex is_a rex", "ada date_of_birth 1867-11-07", "ada place_of_birth avik"):
        assert await theory.truth(goal, suppose=True) == "unknown"


async def test_a_type_is_stated_or_implied_but_never_guessed():
    theory = Theory(
        *("ada votes_in avik", "fulling @type Process", "mill located_in avik", "bo place_of_birth dun"),
        properties={"votes_in": {"of": "Person", "value": "Place"}, "flows": {"of": "Process"}},
    )
    theory.types["bo"] = "Person"
    for goal in ("ada @type person", "avik @type Place", "fulling @type Concept"):
        assert await theory.truth(goal) == "true"
    for goal in ("bo @type Person", "dun @type Place", "mill @type Place", "fulling @type Person"):
        assert await theory.truth(goal) == "unknown"
    assert await theory.add("ada flows fast").truth("ada @type Person") == "unknown"


async def test_rules_have_no_negation_as_failure_and_no_contraposition():
    rule = {"if": ["?x is_a dog", "not ?x has_property old"], "then": "?x has_property quick"}
    theory = Theory("a is_a dog", "b is_a dog", "not b has_property old", rules=[rule])
    theory.add("c is_a dog").add("not c has_property quick")
    goals = ("a has_property quick", "b has_property quick", "c has_property old")
    assert [await theory.truth(goal) for goal in goals] == ["unknown", "true", "unknown"]


async def test_findings_list_the_stored_then_the_nearest_and_keep_the_disputed_apart():
    theory = Theory("c is_a d", "b is_a c", "a is_a z", "a is_a b", "d is_a a")
    found = await Reasoner(theory, 999).find("a", "is_a", None)
    assert (objects(found.derivations), found.complete) == (["z", "b", "c", "d"], True)
    birds = Theory(*BIRDS, "robin is_a bird")
    fliers = await Reasoner(birds, 999).find(None, "has_property", Value(value="Can fly"))
    assert [each.assertion.subject for each in fliers.derivations] == ["bird", "robin"]
    assert [each.assertion.subject for each in fliers.disputed] == ["penguin"]


async def test_a_chain_of_two_thousand_links_is_proved_within_the_default_budget():
    verdict = await chain(2_000).decide("k0 is_a k2000")
    assert (verdict.truth, rules_in(verdict.proof).count("stored")) == ("true", 2_000)


async def test_no_budget_gives_a_guess():
    theory = Theory(*BIRDS, "pingu is_a penguin", "robin is_a bird")
    verdicts = [await theory.decide("pingu has_property 'can fly'", budget) for budget in range(1, 80)]
    assert {(each.truth, each.exhausted) for each in verdicts} == {("unknown", True), ("disputed", False)}
    for budget in range(1, 80):
        found = await Reasoner(theory, budget).find(None, "has_property", Value(value="can fly"))
        names = {each.assertion.subject for each in found.derivations}
        assert names == {"bird", "robin"} if found.complete else names <= {"bird", "robin"}
    assert found.complete


async def test_a_question_reads_no_more_when_the_kb_grows():
    costs = []
    for others in (0, 500):
        theory = Theory("poodle is_a dog", "dog is_a animal", "animal disjoint_with plant")
        for number in range(others):
            theory.add(f"beast{number} is_a animal").add(f"weed{number} is_a plant")
        goals = ("poodle is_a animal", "poodle is_a plant", "poodle has_property loud")
        assert [await theory.truth(goal) for goal in goals] == ["true", "false", "unknown"]
        costs.append((theory.reads, theory.claims_read))
    assert costs[0] == costs[1]


async def test_the_members_of_a_kind_are_read_a_level_at_a_time():
    theory = Theory(*(f"d{n} is_a dog" for n in range(300)), "dog is_a animal")
    found = await Reasoner(theory, 50_000).find(None, "is_a", Value(kind="entity", value="animal"))
    assert (len(found.derivations), found.complete) == (301, True)
    assert theory.reads < 10


def test_only_traits_and_rules_make_a_property_derivable():
    ontology = Theory(rules=[{"if": "?x children ?y", "then": "?x related_concepts ?y"}]).ontology
    names = ("is_a", "spouse", "has_property", "related_concepts", "children", "place_of_birth")
    assert [can_be_derived(name, ontology) for name in names] == [True, True, True, True, False, False]
