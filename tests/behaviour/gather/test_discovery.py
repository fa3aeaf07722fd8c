from contextlib import asynccontextmanager

import pytest

from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, clean, fact, give, values
from tests.support.llm import SILENCE, completion, llm_endpoint
from tests.support.providers import entity, statement, time
from tests.support.sites import settings_for

FOUNDED, MAMMAL = "When was Calder Mill founded?", "Is Fido a mammal?"


@pytest.fixture
def discovering(tmp_path, site, providers):
    @asynccontextmanager
    async def opened(**more):
        settings = settings_for(site, discovery=True, **more)
        async with open_sqlite(tmp_path / "kb") as store, agents_on(store, **settings) as kb:
            yield kb

    return opened


def report(reply):
    (action,) = (each for each in reply.model_dump()["actions"] if each["action"] == "ontology_discovery")
    return action["facts_added"], action["iterations"], action["concepts_discovered"]


def memory(*facts):
    return completion({"facts": [fact(*each) for each in facts]})


async def test_it_is_off_by_default_and_only_ever_serves_reasoning_about_now(online_kb, discovering, site):
    await online_kb.ask(FOUNDED, mode="reasoning")
    async with discovering() as kb:
        await kb.ask(FOUNDED)
        await kb.ask(FOUNDED, mode="reasoning", as_of=0)
    assert site.visits == []


async def test_sourced_facts_serve_the_extrapolation_alone_until_they_are_approved(store, site, providers):
    url = providers.item("Q1", "Calder Mill", P571=statement(time("+1801-00-00", 9)))
    providers.item("Q2", "Calder Mill Road", P571=statement(time("+1950-00-00", 9)))
    async with agents_on(store, **settings_for(site, discovery=True)) as kb:
        reply = await kb.ask(FOUNDED, mode="reasoning")
        assert (reply.status, reply.values, reply.citations) == ("card_missing", [], [])
        assert "1801" not in reply.text and "If you want extrapolation" in reply.text
        assert all(part in reply.extrapolation for part in ("nobody has reviewed", "1801", url))
        assert report(reply) == (1, 1, ["Calder Mill"])
        assert ((await kb.ask(FOUNDED)).status, len(await kb.gaps())) == ("card_missing", 1)
        assert (await kb.ask(FOUNDED, mode="reasoning")).extrapolation == reply.extrapolation
        (diff,) = await kb.diffs()
        await kb.approve(diff.diff_id)
        assert await values(kb, FOUNDED) == ["1801"]
        await clean(kb)


async def test_a_rejected_source_serves_nothing(discovering, providers):
    providers.item("Q1", "Calder Mill", P571=statement(time("+1801-00-00", 9)))
    async with discovering() as kb:
        await kb.ask(FOUNDED, mode="reasoning")
        await kb.reject((await kb.diffs())[0].diff_id)
        assert "1801" not in (await kb.ask(FOUNDED, mode="reasoning")).model_dump_json()
        assert len(await kb.diffs()) == 1


@pytest.mark.parametrize(
    ("most", "found"), [(5, (3, 3, ["dog", "canine", "carnivore"])), (2, (2, 2, ["dog", "canine"]))]
)
async def test_it_goes_on_from_stored_facts_until_the_answer_or_the_limit(
    discovering, providers, most, found
):
    for number, name in enumerate(["dog", "canine", "carnivore"]):
        providers.item(f"Q{number}", name, P279=statement(entity(f"Q{number + 1}")))
    providers.item("Q3", "mammal")
    async with discovering(discovery_max_iterations=most) as kb:
        await give(kb, "a", fact("Fido", "is_a", "dog"))
        reply = await kb.ask(MAMMAL, mode="reasoning")
    assert (report(reply), reply.truth) == (found, "unknown")
    assert (reply.assumed_truth == "true") == (most == 5)


async def test_an_llms_own_facts_are_marked_and_quarantined(discovering):
    with llm_endpoint() as llm:
        llm.replies = [memory(("dog", "is_a", "mammal"), ("dog", "made_up", "x"), ("Fido", "is_a", "dog"))]
        async with discovering(**llm.settings) as kb:
            await give(kb, "a", fact("Fido", "is_a", "dog"))
            reply = await kb.ask(MAMMAL, mode="reasoning")
            assert (reply.truth, reply.assumed_truth, report(reply)) == ("unknown", "true", (1, 1, ["dog"]))
            assert "An LLM's own knowledge" in reply.extrapolation
            diff = await kb.wait((await kb.diffs())[-1].diff_id)
            assert (diff.counts.claims, diff.counts.quarantined) == (0, 1)
            await kb.approve(diff.diff_id)
            assert (await kb.ask(MAMMAL)).truth == "unknown"
            await clean(kb)


async def test_it_stops_when_nothing_is_new(discovering):
    with llm_endpoint() as llm:
        llm.replies = [memory(("dog", "is_a", "pet"))]
        async with discovering(discovery_max_iterations=9, **llm.settings) as kb:
            await give(kb, "a", fact("Fido", "is_a", "dog"))
            assert report(await kb.ask(MAMMAL, mode="reasoning")) == (1, 2, ["dog"])


@pytest.mark.parametrize(
    ("reply", "reason"), [(completion("no"), "not valid JSON"), (SILENCE, "MAX_DISCOVERY_SECONDS")]
)
async def test_failures_leave_the_kbs_own_answer(discovering, site, reply, reason):
    site.pages.clear()
    with llm_endpoint() as llm:
        llm.replies = [reply]
        async with discovering(max_discovery_seconds=3, **llm.settings) as kb:
            answer = await kb.ask(FOUNDED, mode="reasoning")
    failures = " ".join(each.detail for each in answer.actions if each.action == "discovery_failed")
    assert answer.status == "card_missing" and reason in failures
