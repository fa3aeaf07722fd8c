"""A name that is a part of longer place names never means just one of them without asking."""

import pytest

from tests.support.agents import fact, give, values
from tests.support.audit import audit

IN = "Which companies are headquartered in {}?".format


async def based(kb, **places):
    await give(kb, "+".join(places), *(fact(firm, "headquarters", at) for firm, at in places.items()))


async def by_choice(kb, question):
    reply = await kb.ask(question)
    assert (reply.status, reply.values) == ("ambiguous", [])
    await audit(reply, await kb.assembly.graph.snapshot())
    return {each.label: sorted(await values(kb, question, entity_id=each.id)) for each in reply.candidates}


@pytest.mark.models
async def test_it_asks_which_washington(kb, tmp_path):
    table = tmp_path / "firms.csv"
    table.write_text('Company,Headquarters\nAmazon,"Seattle, Washington"\nDanaher,"Washington, D.C."\n')
    await kb.ingest(table, approve=True)
    expected = {"Washington, D.C.": ["Danaher"], "Seattle, Washington": ["Amazon"]}
    assert await by_choice(kb, IN("Washington")) == expected
    await based(kb, Velmor="Tacoma, Washington")
    expected["Seattle, Washington"].append("Velmor")
    assert await by_choice(kb, IN("washington")) == expected
    assert (await kb.ask("How many companies are headquartered in Washington?")).status == "ambiguous"
    assert await values(kb, IN("Washington, D.C.")) == ["Danaher"]
    assert await values(kb, IN("Seattle")) == ["Amazon"]


async def test_it_asks_among_towns_of_one_name_however_many(kb):
    await based(kb, **{f"Firm {letter}": f"Salem, {letter}land" for letter in "BCDFGHJKLM"})
    assert len(await by_choice(kb, IN("Salem"))) == 10
    await based(kb, Velmor="Portland, Maine", Globex="Portland, Oregon")
    assert await by_choice(kb, IN("Portland")) == {
        "Portland, Maine": ["Velmor"],
        "Portland, Oregon": ["Globex"],
    }


@pytest.mark.models
async def test_a_name_that_can_only_be_the_container_gives_all_that_lie_in_it(kb):
    await based(kb, Velmor="Austin, Texas", Globex="Waco, Texas, United States", Acme="Texas City, Ohio")
    reply = await kb.ask(IN("Texas"))
    assert (sorted(reply.values), reply.complete, reply.entity_id) == (["Globex", "Velmor"], True, None)
    assert "Taken to include the places that are named as lying in it" in reply.text
    await audit(reply, await kb.assembly.graph.snapshot())
    await based(kb, Initech="Texas", Pellam="Avik")
    await give(kb, "map", fact("Avik", "located_in", "Travis County, Texas"))
    assert sorted(await values(kb, IN("Texas"))) == ["Globex", "Initech", "Pellam", "Velmor"]
    assert await values(kb, "How many companies are headquartered in Texas?") == ["4"]
    assert sorted(await values(kb, IN("Texas"), as_of=reply.revision)) == ["Globex", "Velmor"]


async def test_a_town_is_found_among_crowded_ones(kb):
    towns = {"Avik": 40, "Austin, Texas": 1, "Brea": 25, "Waco, Texas": 2}
    born = [
        fact(f"{town[:3]} {n}", "place_of_birth", town) for town, size in towns.items() for n in range(size)
    ]
    await give(kb, "a", *born)
    assert await values(kb, "How many people were born in Texas?") == ["3"]


async def test_a_town_is_not_given_to_either_of_two_containers_of_one_name(kb):
    await give(
        kb,
        "a",
        fact("Velmor", "headquarters", "Georgia", object_id="x:country"),
        fact("Globex", "headquarters", "Georgia", object_id="x:state"),
        fact("Acme", "headquarters", "Atlanta, Georgia"),
    )
    candidates = (await kb.ask(IN("Georgia"))).candidates
    replies = [await kb.ask(IN("Georgia"), entity_id=each.id) for each in candidates]
    assert sorted((each.values, each.complete) for each in replies) == [
        (["Globex"], False),
        (["Velmor"], False),
    ]
