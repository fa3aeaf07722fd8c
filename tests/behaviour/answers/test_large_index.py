"""Replies from a KB that is large enough for the vector index and its cache, with the limits lowered."""

import pytest

from livingkb_passages.index import follower, search
from tests.support.agents import agents_on

pytestmark = pytest.mark.models

THINGS = ["travel", "training", "hardware", "catering", "parking", "library", "uniform", "postage"]
QUESTION = "What is the hardware budget?"


def budgets(dollars):
    return "\n\n".join(f"The {thing} budget is ${dollars + n} a year." for n, thing in enumerate(THINGS))


async def test_quotes_verdicts_and_passages_follow_sources_revisions_and_a_purge(kb, store, monkeypatch):
    monkeypatch.setattr(search, "EXACT_UP_TO", 4)
    monkeypatch.setattr(search, "CANDIDATES", 3)
    monkeypatch.setattr(follower, "SAVE_AFTER", 4)
    cache, options = await store.reader.index_cache(), {"statements_only": True, "approve": True}
    first = await kb.ingest(text=budgets(100), source_id="north", **options)
    await kb.ingest(text=budgets(200), source_id="north", **options)
    await kb.ingest(text="Lunch is served at noon in the old weaving shed.", source_id="canteen", **options)
    assert (await kb.ask(QUESTION)).values == ["The hardware budget is $202 a year."]
    async with agents_on(store) as restarted:
        then = await restarted.ask(QUESTION, as_of=first.revision)
        assert then.values == ["The hardware budget is $102 a year."]
        assert (await restarted.verify("The parking budget is $204 a year.")).verdict == "supported"
        assert (await restarted.retrieve("when is lunch")).items[0].source_id == "canteen"
        found = await restarted.retrieve("when is lunch", sources=["north"])
        assert {each.source_id for each in found.items} == {"north"}
    assert await cache.names()
    await kb.purge("north", approve=True)
    assert await cache.names() == []
    assert (await kb.ask(QUESTION, as_of=first.revision)).values == []
    assert [each.source_id for each in (await kb.retrieve("lunch budget")).items] == ["canteen"]
