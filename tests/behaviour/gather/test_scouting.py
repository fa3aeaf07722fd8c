import pytest

from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, give
from tests.support.providers import rss
from tests.support.sites import served, settings_for


@pytest.fixture
async def kb(store, site, providers):
    async with agents_on(store, **settings_for(site)) as opened:
        yield opened


def signals(found):
    return {each.domain: [reason.signal for reason in each.reasons] for each in found.scouting_results}


async def test_gaps_come_before_bare_names_and_both_go_once_there_are_facts(kb):
    towns = {"Calder Mill": "Avik", "Lorne Ferry": "Avik", "Pellam Works": "Dunmere"}
    await give(kb, "a", *(fact(firm, "headquarters", town) for firm, town in towns.items()))
    for question in ["When was Tarn Forge founded?"] * 3 + ["Who founded Calder Mill?"]:
        await kb.ask(question)
    found = await kb.scout()
    expected = {
        "Tarn Forge": ["gaps"],
        "Calder Mill": ["gaps"],
        "Avik": ["mentions"],
        "Dunmere": ["mentions"],
    }
    assert list(signals(found).items()) == list(expected.items())
    assert [each.entity_id for each in found.scouting_results[:2]] == [None, "calder_mill"]
    assert (
        found.scouting_results[0].reasons[0].text
        == "Asked 3 times, and not answered: “When was Tarn Forge founded?”"
    )
    await give(kb, "b", fact("Tarn Forge", "founded", "1801"), fact("Avik", "population_estimate", 950))
    assert list(signals(await kb.scout(1))) == ["Calder Mill"]
    assert list(signals(await kb.scout())) == ["Calder Mill", "Dunmere"]


@pytest.mark.models
async def test_the_news_adds_what_the_kb_lacks_and_may_fail(tmp_path, site, providers):
    site.pages["/feed"] = rss(
        "Trade news",
        ("A new loom is on its way from Siemens", "/a", "<category>weaving</category>"),
        ("Profits fall at Toyota", "/b"),
    )
    providers.stories = [
        {"title": "Ask HN: Why did Siemens buy Altair? (2024)", "points": 400, "url": None},
        {"title": None},
    ]
    settings = settings_for(site, feeds=f"{site.url}/feed")
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, **settings) as kb:
        await give(kb, "a", fact("Toyota", "founded", "1937"))
        assert (signals(await kb.scout(offline=True)), site.visits) == ({}, [])
        found = await kb.scout()
        assert signals(found) == {
            "Siemens": ["feeds", "hacker_news"],
            "weaving": ["feeds"],
            "Altair": ["hacker_news"],
        }
        assert (found.scouting_results[0].domain, found.partial) == ("Siemens", False)
        site.pages["/hacker_news/api/v1/search"] = served("", status=500)
        found = await kb.scout()
    assert (set(signals(found)), found.partial, found.shortfalls[0].provider) == (
        {"Siemens", "weaving"},
        True,
        "hacker_news",
    )
