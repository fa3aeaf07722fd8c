"""Structured queries and the ontology's rules, through the Python API."""

import pytest

from livingkb import InvalidInput
from livingkb_knowledge.inference import replay
from tests.support.agents import agents_on, fact, give

SEES = {"sees": {"value": "Thing"}}


async def proved(kb, *parts, **options):
    result = await kb.query(*parts, **options)
    snapshot = await kb.assembly.graph.snapshot(result.revision)
    for proof in (result.proof, *(item.proof for item in result.items)):
        await replay(proof, snapshot)
    return result


def listed(result):
    return [(item.subject.label, item.property, item.object.value) for item in result.items]


async def test_a_whole_assertion_is_proved_from_its_quotes_the_same_way_each_time(kb):
    first = await give(kb, "a", fact("tavrin", "is_a", "bird"))
    await give(kb, "b", fact("bird", "is_a", "animal"))
    result = await proved(kb, "Tavrin", "is_a", "animal", infer=True)
    assert result.truth == "true"
    assert [(step.rule, step.premises, step.sentence) for step in result.proof] == [
        ("stored", (), "tavrin is a bird."),
        ("stored", (), "bird is an animal."),
        ("transitive", (0, 1), "tavrin is an animal."),
    ]
    assert [quote.source_id for step in result.proof for quote in step.evidence] == ["a", "b"]
    assert [(item.derived, item.evidence, item.proof) for item in result.items] == [(True, [], result.proof)]
    assert await kb.query("Tavrin", "is_a", "animal", infer=True) == result
    assert (await kb.query("tavrin", "is_a", "animal", as_of=first.revision)).truth == "unknown"
    await kb.retract("b", approve=True)
    assert (await kb.query("tavrin", "is_a", "animal")).truth == "unknown"


async def test_any_part_may_be_left_open_and_given_by_name_or_id(kb):
    await give(
        kb,
        "a",
        fact("Mara Quist", "P19", "Avik", subject_id="Q7"),
        fact("Mara Quist", "P569", "1867-11-07", subject_id="Q7"),
        fact("Ilka Morrow", "P19", "Avik", negated=True),
        fact("Avik", "population_estimate", 300),
    )
    born = ("Mara Quist", "place_of_birth", "Avik")
    for subject in ("mara_quist", "MARA QUIST", "Q7"):
        assert listed(await kb.query(subject)) == [born, ("Mara Quist", "date_of_birth", "1867-11-07")]
    assert listed(await kb.query(property="P19", negated=False)) == [born]
    assert sorted(item.negated for item in (await kb.query(object="Avik")).items) == [False, True]
    assert listed(await kb.query(object=300.0)) == [("Avik", "population_estimate", "300")]
    assert listed(await kb.query(property="P569", object=1867)) == []
    assert len((await proved(kb, property="P569", object=1867, infer=True)).items) == 1
    assert (await proved(kb, "Ilka Morrow", "P19", "Avik")).truth == "false"
    assert (await proved(kb, "Ilka Morrow", "P19", "Avik", negated=True)).truth == "true"
    assert (await kb.query("Avik", "@type", "Place")).truth == "unknown"
    await give(kb, "atlas", fact("Avik", "region", "north", subject_type="Place"))
    assert (await proved(kb, "Avik", "@type", "Place")).truth == "true"


async def test_pages_hold_every_stored_and_derived_claim_once(kb):
    dogs = [fact(f"Dog {number}", "is_a", "dog") for number in range(7)]
    denials = [fact(f"Rock {number}", "is_a", "animal", negated=True) for number in range(9)]
    await give(
        kb, "a", *dogs, *denials, *(fact(kind, "is_a", "animal") for kind in ("dog", "cat", "eel", "owl"))
    )
    items, offset = [], 0
    while offset is not None:
        page = await proved(kb, None, "is_a", "animal", negated=False, infer=True, offset=offset, limit=3)
        items, offset = items + page.items, page.next_offset
    assert [item.derived for item in items] == [False] * 4 + [True] * 7
    assert len({item.id for item in items}) == 11
    assert all(item.proof for item in items)


async def test_a_rule_may_name_anything_in_any_way(kb):
    await give(
        kb, "a", fact("bald eagle", "has_property", "Red", subject_id="E1"), fact("date palm", "is_a", "tree")
    )
    rules = [
        {"name": "watching", "if": ["the bald eagle has_property red"], "then": "bald eagle sees grey owl"},
        {"if": ["bald_eagle sees ?x", "E1 sees ?x"], "then": "not ?x sees 'date palm'"},
    ]
    await kb.apply_ontology({"properties": SEES, "rules": rules}, approve=True)
    result = await proved(kb, "Grey Owl", "sees", "date palm")
    assert (result.truth, result.notes) == ("false", ['No stored entity is called "Grey Owl".'])
    assert [step.rule for step in result.proof[:2]] == ["stored", "watching"]
    assert listed(await proved(kb, "bald eagle", "sees", infer=True)) == [("bald eagle", "sees", "grey owl")]
    await kb.apply_ontology({"rules": [rules[0] | {"if": ["E1 has_property blue"]}]}, approve=True)
    assert (await kb.query("Grey Owl", "sees", "date palm")).truth == "unknown"


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ({"if": ["?x sees ?y"], "then": "?x sees ?z"}, r"unsafe: \?z"),
        ({"if": ["?x hears ?y"], "then": "?x sees ?y"}, "hears, which is not declared"),
        ({"if": ["bald eagle hears grey owl"], "then": "a sees b"}, "not declared"),
        ({"if": ["big date palm sees cow"], "then": "a sees b"}, "could be date or sees"),
        ({"if": ["?x ?p ?y"], "then": "?x sees ?y"}, "where a property's name must"),
        ({"if": ["?x sees ?y ?z"], "then": "?x sees ?y"}, "neither one variable nor one name"),
        ({"if": ["?x sees"], "then": "?x sees ?x"}, "SUBJECT PROPERTY OBJECT"),
        ({"name": "stored", "if": ["?x sees ?y"], "then": "?y sees ?x"}, "built-in"),
    ],
)
async def test_a_rule_that_cannot_work_is_refused(quick_kb, rule, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        await quick_kb.apply_ontology({"properties": SEES, "rules": [rule]})


async def test_a_query_that_cannot_work_says_why(quick_kb):
    await give(quick_kb, "a", *(fact("Mercury", "is_a", "thing", subject_id=number) for number in (1, 2)))
    for parts, complaint in (
        ((), "at least one"),
        ((None, "place_of_brith"), 'not declared; did you mean "place_of_birth"'),
        (("Mercury",), "several entities are called"),
    ):
        with pytest.raises(InvalidInput, match=complaint):
            await quick_kb.query(*parts)
    assert len((await quick_kb.query(2)).items) == 1
    assert "taken as an id" in (await quick_kb.query("mercury")).notes[0]


async def test_only_reasoning_mode_assumes_and_says_that_it_does(quick_kb):
    await give(quick_kb, "a", fact("Rex", "is_a", "dog"), fact("Tom", "is_a", "cat", valid_to=1990))
    strict, assuming = [
        await proved(quick_kb, "Rex", "is_a", "cat", mode=m) for m in ("kb_only", "reasoning")
    ]
    assert [(each.truth, each.assumed) for each in (strict, assuming)] == [
        ("unknown", False),
        ("false", True),
    ]
    dated = await quick_kb.query("Tom", "is_a", "cat", mode="reasoning")
    assert (dated.truth, [claim.valid_to for claim in dated.caveated]) == ("unknown", ["1990"])


async def test_a_search_that_is_cut_short_says_so(store):
    async with agents_on(store, max_reasoning_steps=20) as kb:
        await give(kb, "a", *(fact(f"kind {n}", "is_a", f"kind {n + 1}") for n in range(30)))
        whole = await kb.query("kind 0", "is_a", "kind 30")
        assert (whole.truth, whole.complete) == ("unknown", False)
        assert "LIVINGKB_MAX_REASONING_STEPS" in whole.notes[0]
        assert not (await proved(kb, "kind 0", "is_a", infer=True)).complete
        assert not (await kb.query(property="is_a")).complete
