"""One source can conflict with itself, and many rival values cost no more than their number."""

import random
from itertools import combinations

import pytest

from livingkb_contracts.knowledge.claims import UNKNOWN_END, Claim, Evidence, Value
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_knowledge.conflicts import direct
from livingkb_knowledge.conflicts.pairing import rival_pairs
from livingkb_knowledge.conflicts.rules import clash
from tests.support.agents import clean, fact, give, values

TWO_ROWS = "Company,Founded\nCalder Mill,1874\nCalder Mill,1880\n"
TWO_PASSAGES = "# Early\n\nCalder Mill was founded in 1874.\n\n# Late\n\nCalder Mill was founded in 1880.\n"
TWO_FACTS = [fact("Calder Mill", "founded", year) for year in ("1874", "1880")]
WHEN = "When was Calder Mill founded?"


@pytest.fixture(params=["table", "text", "facts"])
def source(request, tmp_path):
    (tmp_path / "mill.csv").write_text(TWO_ROWS)
    given = {"table": {"path": tmp_path / "mill.csv"}, "text": {"text": TWO_PASSAGES}}
    return given.get(request.param, {"facts": TWO_FACTS}) | {"source_id": "mill"}


@pytest.mark.models
async def test_two_values_of_one_source_are_a_conflict_and_then_a_dispute(kb, source):
    diff = await kb.ingest(**source)
    (conflict,) = diff.conflicts
    assert (conflict.proposed.object.label, conflict.stored.object.label) == ("1880", "1874")
    await kb.approve(diff.diff_id)
    assert [entry.status for entry in await kb.conflicts()] == ["standing"]
    asked = [await kb.ask(f"Was Calder Mill founded in {year}?") for year in (1874, 1880)]
    assert [reply.truth for reply in asked] == ["disputed"] * 2
    for reply in (*asked, await kb.ask(WHEN), await kb.ask("What was founded in 1880?")):
        assert "disagrees with itself" in reply.text and "sources disagree" not in reply.text.lower()
    (dispute,) = (await kb.card("Calder Mill")).meta["disputes"]
    assert [side["value"] for side in dispute["sides"]] == ["1874", "1880"]


@pytest.mark.models
@pytest.mark.parametrize(("choice", "kept"), [("keep_old", "1874"), ("replace", "1880")])
async def test_either_value_can_be_kept_and_the_choice_lasts(kb, source, choice, kept):
    diff = await kb.ingest(**source)
    await kb.approve(diff.diff_id, resolutions={diff.conflicts[0].id: choice})
    assert (await kb.reextract("mill")).status == "unchanged"
    assert await values(kb, WHEN) == [kept] and await kb.conflicts() == []
    await clean(kb)


def ceo(name, start=None, end=None):
    return fact("Mill", "ceo", name, valid_from=start, valid_to=end)


PAIRS = {
    "two precisions": ([fact("Mill", "founded", "1874"), fact("Mill", "founded", "1874-03-21")], 0),
    "nested places": (
        [fact("Jo", "place_of_birth", place) for place in ("Avik", "Orland")]
        + [fact("Avik", "located_in", "Orland")],
        0,
    ),
    "periods apart": ([ceo("Mara", "1990", "2000"), ceo("Ida", "2000", "2010")], 0),
    "a successor": ([ceo("Mara", "1990"), ceo("Ida", "2020")], 0),
    "one has left": ([ceo("Mara"), ceo("Mara", None, UNKNOWN_END), ceo("Ida")], 0),
    "both at present": ([ceo("Mara"), ceo("Ida")], 1),
    "overlapping": ([ceo("Mara", "1990", "2005"), ceo("Ida", "2000", "2010")], 1),
    "parts apart": ([ceo("Mara"), *(fact(f"t{n}", "mission", "m") for n in range(500)), ceo("Ida")], 1),
}


@pytest.mark.parametrize(("facts", "count"), PAIRS.values(), ids=PAIRS)
async def test_what_conflicts_within_a_source(quick_kb, facts, count):
    assert len((await give(quick_kb, "a", *facts)).conflicts) == len(await quick_kb.conflicts()) == count


async def test_a_list_in_one_cell_or_slot_is_no_conflict(kb, tmp_path):
    path = tmp_path / "lands.csv"
    path.write_text("Country,Capital\nOrland,Avik; Brea\nSarn,Dun\n")
    card = {"id": "tarn", "entity_type": "Place", "labels": ["Tarn"], "slots": {"capital": ["Ely", "Fen"]}}
    diffs = [await kb.ingest(path, approve=True), await kb.ingest(cards=[card], approve=True)]
    assert [diff.conflicts for diff in diffs] == [[], []] and await kb.conflicts() == []
    assert await values(kb, "What is the capital of Orland?") == ["Avik", "Brea"]
    assert (await kb.ask("Is Fen the capital of Tarn?")).truth == "true"


CROWD = 300
CROWDS = {
    "rivals": lambda n: fact("Avik", "population_estimate", 1_000 + n),
    "years": lambda n: fact("Avik", "population_estimate", n, valid_from=1_500 + n, valid_to=1_500 + n),
    "successors": lambda n: fact("Avik", "population_estimate", n, valid_from=1_500 + n),
}


@pytest.mark.parametrize("sources", [1, 3])
@pytest.mark.parametrize("crowd", CROWDS)
async def test_a_crowded_slot_takes_linear_work(kb, monkeypatch, crowd, sources):
    compared = []
    monkeypatch.setattr(direct, "clash", lambda *given: compared.append(1) or clash(*given))
    facts, is_disputed = list(map(CROWDS[crowd], range(CROWD))), crowd == "rivals"
    diffs = [await give(kb, f"census {n}", *facts[n::sources]) for n in range(sources)]
    listed, card = await kb.conflicts(), await kb.card("Avik")
    reply = await kb.ask("What is the population of Avik?")
    assert len(listed) == sum(len(diff.conflicts) for diff in diffs) == (CROWD - 1) * is_disputed
    assert sum(len(each["sides"]) for each in card.meta.get("disputes", [])) == CROWD * is_disputed
    assert ("disagree" in reply.text) == is_disputed
    # Every pair, once, would be 150 for each value.
    assert len(compared) < 30 * CROWD


async def test_one_new_value_can_replace_a_whole_crowd(kb):
    await give(kb, "a", *map(CROWDS["rivals"], range(30)))
    diff = await kb.ingest(facts=[fact("Avik", "population_estimate", 7)], source_id="b")
    await kb.approve(diff.diff_id, resolutions={conflict.id: "replace" for conflict in diff.conflicts})
    assert await values(kb, "What is the population of Avik?") == ["7"]


def random_claim(chance):
    start, end = sorted(f"{chance.randint(1900, 2000)}{chance.choice(['', '', '-06'])}" for _ in "ab")
    start, end = chance.choice(
        [(start, start), (start, None), (None, end), (start, end), (start, UNKNOWN_END)]
    )
    period = {"valid_from": start, "valid_to": end} if chance.random() < 0.95 else {}
    evidence = Evidence(source_id="a", version=1, quote="", locator=f"row {chance.randint(1, 8)}")
    value = Value(value=f"v{chance.randint(1, 8)}")
    return Claim(subject="mill", property="head", object=value, evidence=(evidence,), **period)


@pytest.mark.parametrize("changes", [True, False])
def test_every_value_that_has_a_rival_is_given_one(changes):
    declared = Property(one=True, changes_over_time=changes)
    ontology, chance = Ontology(properties={"head": declared}), random.Random(7)
    for _ in range(300):
        claims = [random_claim(chance) for _ in range(chance.randint(2, 14))]

        def clashes(one, other, claims=claims):
            return bool(clash(claims[one], claims[other], ontology, {}))

        every = {pair for pair in combinations(range(len(claims)), 2) if clashes(*pair)}
        found = rival_pairs(claims, declared, clashes)
        assert found <= every and set().union(*found) == set().union(*every)
