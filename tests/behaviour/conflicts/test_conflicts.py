"""What is shown as a conflict before approval, and what `conflicts` lists afterwards."""

import pytest

from livingkb import InvalidInput
from livingkb_planning.preview import conflicts
from tests.support.agents import fact, give

TRAITS = {
    "properties": {
        "likes": {"value": "Thing", "opposite_of": "hates"},
        "hates": {"value": "Thing"},
        "capital_of": {"value": "Place", "inverse_of": "capital"},
        "ceo": {"value": "Person", "one": True, "changes_over_time": True},
    },
    "rules": [{"if": ["?x has_property frozen"], "then": "not ?x has_property liquid"}],
}
IN_AVIK = fact("Mara Quist", "place_of_birth", "Avik")
IN_BREA = fact("Mara Quist", "place_of_birth", "Brea")
IN_ORLAND = fact("Mara Quist", "place_of_birth", "Orland")
AVIK_IN_ORLAND = fact("Avik", "located_in", "Orland")
APART = fact("animal", "disjoint_with", "plant")
PREMISES = [
    fact("sarn", "is_a", "moss"),
    fact("moss", "is_a", "plant"),
    fact("sarn", "is_a", "animal"),
    APART,
]


def denied(said):
    return said | {"negated": True}


def ceo(name, start=None, end=None):
    return fact("Mill", "ceo", name, valid_from=start, valid_to=end)


def filler(count):
    return [fact(f"thing {number}", "is_a", "thing") for number in range(count)]


def sentences(conflict):
    return [claim.sentence for claim in (conflict.proposed, conflict.stored)]


CONTRADICTIONS = {
    "case": ([fact("Mill", "products", "Cloth")], denied(fact("Mill", "products", "cloth"))),
    "denied year": ([fact("Mill", "founded", "7 November 1867")], denied(fact("Mill", "founded", "1867"))),
    "symmetric": ([fact("Mara", "spouse", "Oren")], denied(fact("Oren", "spouse", "Mara"))),
    "inverse": ([fact("Orland", "capital", "Avik")], denied(fact("Avik", "capital_of", "Orland"))),
    "opposite": ([fact("cat", "likes", "dog")], fact("cat", "hates", "dog")),
    "within": ([AVIK_IN_ORLAND, IN_AVIK], denied(IN_ORLAND)),
    "chain": (PREMISES[:2], denied(fact("sarn", "is_a", "plant"))),
    "rule": ([fact("pond", "has_property", "frozen")], fact("pond", "has_property", "liquid")),
}


@pytest.mark.parametrize(("stored", "proposed"), CONTRADICTIONS.values(), ids=CONTRADICTIONS)
async def test_what_the_reasoner_would_call_disputed_is_shown_first_and_listed_once(
    quick_kb, stored, proposed
):
    await quick_kb.apply_ontology(TRAITS, approve=True)
    await give(quick_kb, "a", *stored)
    (conflict,) = (await give(quick_kb, "b", proposed)).conflicts
    assert [side.evidence[0].source_id for side in (conflict.proposed, conflict.stored)] == ["b", "a"]
    assert (
        await quick_kb.query(proposed["subject"], proposed["property"], proposed["object"])
    ).truth == "disputed"
    (entry,) = await quick_kb.conflicts()
    assert {side.id for side in entry.sides} == {conflict.proposed.id, conflict.stored.id}


PAIRS = {
    "denied day": (fact("Mill", "founded", "1867"), denied(fact("Mill", "founded", "7 November 1867")), 0),
    "later start": (ceo("Mara", "2010"), ceo("Oren", "2018"), 0),
    "later end": (ceo("Mara", None, "2010"), ceo("Oren", None, "2018"), 0),
    "undated and past": (ceo("Mara"), ceo("Oren", "2001", "2005"), 0),
    "left later": (ceo("Mara", "2010"), denied(ceo("Mara", "2018")), 0),
    "same start": (ceo("Mara", "2010"), ceo("Oren", "2010-06"), 1),
    "stated overlap": (ceo("Mara", "2010", "2020"), ceo("Oren", "2018"), 1),
    "both present": (ceo("Mara"), ceo("Oren", "2018"), 1),
    "unchanging": (IN_AVIK | {"valid_from": "2010"}, IN_BREA | {"valid_from": "2018"}, 1),
    "from the far end": (fact("Orland", "capital", "Avik"), fact("Brea", "capital_of", "Orland"), 1),
    "denied opposite": (fact("cat", "likes", "dog"), denied(fact("cat", "hates", "dog")), 0),
}


@pytest.mark.parametrize(("first", "second", "count"), PAIRS.values(), ids=PAIRS)
async def test_two_claims_conflict_or_not_whichever_came_first(quick_kb, first, second, count):
    await quick_kb.apply_ontology(TRAITS, approve=True)
    await give(quick_kb, "a", first)
    assert len((await give(quick_kb, "b", second)).conflicts) == len(await quick_kb.conflicts()) == count
    await quick_kb.retract("a", approve=True)
    assert len((await give(quick_kb, "c", first)).conflicts) == count


async def test_nested_places_agree_even_if_a_later_part_says_that_they_are_nested(quick_kb):
    await give(quick_kb, "a", IN_ORLAND)
    assert len((await quick_kb.ingest(facts=[IN_AVIK], source_id="c")).conflicts) == 1
    assert (await give(quick_kb, "b", IN_AVIK, *filler(500), AVIK_IN_ORLAND)).conflicts == []
    assert [entry.status for entry in await quick_kb.conflicts()] == ["pending"]


@pytest.mark.models
async def test_a_hedged_claim_contradicts_nothing_until_a_source_says_it_plainly(quick_kb):
    await quick_kb.ingest(text="Velsin may cause tremor in mice.", source_id="a", approve=True)
    causes = fact("Velsin", "causes", "tremor")
    assert (await give(quick_kb, "b", denied(causes))).conflicts == await quick_kb.conflicts() == []
    assert [each.evidence[0].qualifier for each in (await quick_kb.query("Velsin", negated=False)).items] != [
        None
    ]
    (conflict,) = (await give(quick_kb, "c", causes)).conflicts
    assert conflict.proposed.evidence[0].source_id == "c"


async def test_a_source_that_denies_itself_parts_later_is_a_conflict(quick_kb):
    diff = await quick_kb.ingest(facts=[IN_AVIK, *filler(500), denied(IN_AVIK)])
    assert [sentences(each) for each in diff.conflicts] == [
        ["Not true: Mara Quist was born in Avik.", "Mara Quist was born in Avik."]
    ]


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        (0, ["sarn is a moss.", "sarn is an animal."]),
        (1, ["moss is a plant.", "sarn is an animal."]),
        (2, ["sarn is an animal.", "sarn is a moss."]),
        (3, ["animal is disjoint with plant.", "sarn is a moss."]),
    ],
)
async def test_disjoint_kinds_conflict_whichever_premise_comes_last(kb, last, expected):
    await give(kb, "a", *PREMISES[:last], *PREMISES[last + 1 :], fact("dwarf sarn", "is_a", "sarn"))
    diff = await kb.ingest(facts=[PREMISES[last]], source_id="b")
    (conflict,) = diff.conflicts
    assert sentences(conflict) == expected
    assert [premise.sentence in conflict.reason for premise in conflict.premises] == [True, True]
    await kb.approve(diff.diff_id, resolutions={conflict.id: "replace"})
    assert await kb.conflicts() == []


async def test_disjointness_is_found_among_new_entities_across_parts_and_is_not_raised_again(quick_kb):
    facts = [*PREMISES[:2], *filler(500), *PREMISES[2:]]
    assert len((await give(quick_kb, "a", *facts)).conflicts) == 1
    assert (await give(quick_kb, "b", *PREMISES, fact("dwarf sarn", "is_a", "sarn"))).conflicts == []
    assert [entry.status for entry in await quick_kb.conflicts()] == ["standing"]


@pytest.mark.parametrize("last", range(3))
async def test_a_stated_type_is_a_kind(quick_kb, last):
    facts = [
        fact("Avik", "region", "north", subject_type="Place"),
        fact("Avik", "is_a", "animal"),
        fact("place", "disjoint_with", "animal"),
    ]
    await give(quick_kb, "a", *facts[:last], *facts[last + 1 :])
    (conflict,) = (await give(quick_kb, "b", facts[last])).conflicts
    assert "The type of Avik is Place." in [
        *sentences(conflict),
        *(each.sentence for each in conflict.premises),
    ]


async def test_a_premise_that_the_new_version_drops_makes_no_conflict(quick_kb):
    await give(quick_kb, "a", *PREMISES[1:3], fact("stone", "disjoint_with", "moss"))
    await give(quick_kb, "b", APART)
    assert (await give(quick_kb, "b", PREMISES[0])).conflicts == []


async def test_a_search_that_is_cut_short_says_so(quick_kb, monkeypatch):
    monkeypatch.setattr(conflicts, "_MOST_MEMBERS", 5)
    await give(quick_kb, "a", *filler(10))
    diff = await quick_kb.ingest(facts=[fact("thing", "disjoint_with", "nothing")])
    assert "stopped at its limit" in diff.notes[0]


async def test_the_list_marks_what_is_pending_and_follows_retractions(kb):
    await kb.ingest(facts=[IN_AVIK], source_id="a", approve=True)
    await give(kb, "b", IN_BREA)
    waiting = await kb.ingest(facts=[IN_ORLAND], source_id="c", title="Lives")
    found = await kb.conflicts()
    assert [(entry.status, entry.diff_id) for entry in found] == [
        ("standing", None),
        *[("pending", waiting.diff_id)] * 2,
    ]
    assert {side.evidence[0].quote for side in found[0].sides} == {"Avik", "Brea"}
    assert found[1].sources[0].title == "Lives"
    await kb.retract("a", approve=True)
    assert [[side.object.label for side in entry.sides] for entry in await kb.conflicts()] == [
        ["Orland", "Brea"]
    ]


async def test_the_pages_of_a_long_list_hold_each_conflict_once(kb):
    for source_id, year in (("a", "1867"), ("b", "1900")):
        await give(kb, source_id, *(fact(f"Mill {number}", "founded", year) for number in range(260)))
    await kb.ingest(facts=[fact("Mill 7", "founded", "1950")])
    first = await kb.assembly.console.conflict_list.conflicts()
    found = await kb.conflicts()
    assert first.next and len({entry.id for entry in found}) == len(found) == 262
    assert await kb.conflicts(3) == found[:3]
    with pytest.raises(InvalidInput, match="after"):
        await kb.assembly.console.conflict_list.conflicts("nonsense")
