"""Questions that arrive together share one read, and each gets the reply that it would get alone."""

import asyncio

import pytest

from livingkb_contracts.admin.audiences import holding
from livingkb_contracts.errors import Unavailable
from livingkb_contracts.queries.answers import Question
from livingkb_store.graph.prefetch import MOST_EVIDENCE, GroupedReads, Wanted
from tests.support.agents import fact, give

FIRMS = [f"{town} Mill" for town in ("Avik", "Brea", "Calder", "Dorn", "Esk", "Fenn", "Garth", "Holm", "Isk")]


@pytest.fixture
def prefetches(store, monkeypatch):
    """For each, whether it gave anything."""
    given, prefetch = [], store.reader.prefetch

    async def recorded(expected):
        found = await prefetch(expected)
        given.append(found is not None)
        return found

    monkeypatch.setattr(store.reader, "prefetch", recorded)
    return given


async def ask(kb, question, audiences=None, **options):
    with holding(audiences):
        return await kb.assembly.answer.answerer.ask(Question(question=question, **options))


async def test_replies_are_those_of_a_snapshot_that_read_nothing_ahead(kb, prefetches):
    await give(
        kb,
        "a",
        *(fact(firm, "founded", str(1800 + n)) for n, firm in enumerate(FIRMS)),
        *(fact(firm, "headquarters", "Velmor") for firm in FIRMS),
        *(fact("Avik Mill", "products", f"ware {n}") for n in range(MOST_EVIDENCE + 1)),
    )
    await give(kb, "b", fact("Brea Mill", "founded", "1900"))
    plain = [f"When was {firm} founded?" for firm in FIRMS] + [f"Where is {firm} based?" for firm in FIRMS]
    heavy = ["What does Avik Mill make?", *plain[:2]]
    revision = (await ask(kb, plain[0])).revision
    for questions, reads in ((plain, [True, True]), (heavy, [False, False, True, True])):
        alone = [await ask(kb, each, as_of=revision) for each in questions]
        prefetches.clear()
        assert await asyncio.gather(*(ask(kb, each) for each in questions)) == alone
        assert {each.status for each in alone} == {"answered"}
        assert sorted(prefetches) == reads


async def test_askers_of_other_audiences_share_nothing(kb):
    await give(kb, "a", fact("Avik Mill", "founded", "1800"))
    await kb.ingest(facts=[fact("Avik Mill", "founded", "1900")], audience="board", approve=True)
    askers = [["board"], [], None, ["staff"], ["board"], []]
    for _ in range(2):
        replies = await asyncio.gather(*(ask(kb, "When was Avik Mill founded?", each) for each in askers))
        assert ["1900" in each.model_dump_json() for each in replies] == [True, False] * 3


def wanted(name):
    return Wanted([name], frozenset())


async def test_a_question_never_joins_a_read_that_has_begun():
    reads, begun, may_end = GroupedReads(), asyncio.Event(), asyncio.Event()

    async def read(group):
        begun.set()
        await may_end.wait()
        return [each.names[0] for each in group]

    early = [asyncio.create_task(reads.join(None, wanted(name), read)) for name in "ab"]
    await begun.wait()
    late = asyncio.create_task(reads.join(None, wanted("c"), read))
    may_end.set()
    assert await asyncio.gather(*early, late) == [["a", "b"], ["a", "b"], ["c"]]


@pytest.mark.parametrize("leaving", range(3))
async def test_the_others_are_answered_if_one_asker_leaves(leaving):
    reads = GroupedReads()

    async def read(group):
        return [each.names[0] for each in group]

    tasks = {name: asyncio.create_task(reads.join(None, wanted(name), read)) for name in "abc"}
    await asyncio.sleep(0)
    tasks.pop("abc"[leaving]).cancel()
    assert [name in await task for name, task in tasks.items()] == [True, True]


async def test_an_outage_is_met_once_and_any_other_fault_is_its_own_askers():
    reads, tries = GroupedReads(), []

    async def down(group):
        tries.append(group)
        raise Unavailable("down")

    async def choosy(group):
        if wanted("b") in group:
            raise ValueError("b")
        return "read"

    for read, kinds in ((down, [Unavailable] * 3), (choosy, [str, ValueError, str])):
        joined = (reads.join(None, wanted(name), read) for name in "abc")
        assert list(map(type, await asyncio.gather(*joined, return_exceptions=True))) == kinds
    assert len(tries) == 1
