"""A diff of many parts: what it stores, and what it and those behind it are told meanwhile."""

import asyncio
import json
from dataclasses import replace

import pytest

from livingkb_contracts.knowledge.claims import LABEL
from livingkb_documents import drafts
from tests.support.agents import agents_on, clean, eventually, fact, give, values
from tests.support.tables import give_table


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(drafts, "FACTS_PER_PART", 2)


def born(numbers):
    return [fact(f"Person {n}", "place_of_birth", "Avik") for n in numbers]


async def quotes_of_the_name(kb):
    snapshot = await kb.assembly.graph.snapshot()
    (name,) = await snapshot.claims_about(["avik"], [LABEL])
    return [item.locator for item in name.evidence]


async def test_a_name_that_every_part_gives_is_stored_twice_and_outlives_its_first_rows(store):
    async with agents_on(store) as kb:
        await give(kb, "people", *born(range(30)))
        assert await quotes_of_the_name(kb) == ["fact 1", "fact 3"]
        second = await give(kb, "people", *born(range(9, 30)))
        assert (second.counts.withdrawn, len(await quotes_of_the_name(kb))) == (9, 2)
        assert await values(kb, "Where was Person 29 born?") == ["Avik"]
        await kb.undo(second.diff_id, approve=True)
        assert await values(kb, "How many people were born in Avik?") == ["30"]
        await clean(kb)


class HeldWriter:
    def __init__(self, writer):
        self.writer, self.free = writer, asyncio.Event()

    async def apply(self, *changes):
        if changes[0].revision.step:
            await self.free.wait()
        return await self.writer.apply(*changes)


async def test_an_approval_behind_a_long_commit_is_told_its_place_and_its_wait(store):
    writer = HeldWriter(store.writer)

    async def progress(diff):
        return (await kb.diff(diff.diff_id)).progress

    async def is_waiting(diff):
        return (await progress(diff)).ahead

    async with agents_on(replace(store, writer=writer)) as kb:
        large = await kb.ingest(facts=born(range(20)))
        small = [await kb.ingest(facts=[fact("Mill", "industry", trade)]) for trade in ("flax", "wool")]
        approving = [asyncio.create_task(kb.approve(large.diff_id))]
        await eventually(lambda: store.reader.revision(1))
        for diff in small:
            approving.append(asyncio.create_task(kb.approve(diff.diff_id)))
            await eventually(lambda diff=diff: is_waiting(diff))
        own, first, second = [await progress(diff) for diff in (large, *small)]
        writer.free.set()
        assert [diff.status for diff in await asyncio.gather(*approving)] == ["committed"] * 3
    assert (own.done, own.total, own.ahead, first.ahead, second.ahead) == (1, 10, 0, 1, 2)
    assert 0 < own.seconds_left <= first.seconds_left <= second.seconds_left
    assert second.detail.startswith("Waiting behind 2 approved diffs, for about ")


async def test_a_row_of_only_a_name_counts_though_many_cells_gave_that_name_before(quick_kb, tmp_path):
    lines = [f"Person {n},Mara Quist" for n in range(600)]
    (table := tmp_path / "staff.csv").write_text("\n".join(["Employee,Mother", *lines, "Mara Quist,"]))
    await quick_kb.ingest(table, approve=True)
    assert await values(quick_kb, "How many employees are there?") == ["601"]


async def test_rows_of_only_a_name_count_though_earlier_parts_gave_that_name(quick_kb, tmp_path):
    lines = ["Mara Quist," if n % 300 == 0 else f"Person {n},{n}" for n in range(1_201)]
    await give_table(quick_kb, tmp_path, " / ".join(["name,score", *lines]), source_id="t")
    assert "Left out: 5 with" in (await quick_kb.ask("What is the total score?")).text
    await clean(quick_kb)


async def test_a_card_keeps_its_first_label_though_earlier_cards_gave_that_name(quick_kb, tmp_path):
    slots = {"place_of_birth": "Avik"}
    cards = [{"id": f"p{n}", "entity_type": "Person", "labels": [f"P {n}"], "slots": slots} for n in range(4)]
    cards.append({"id": "avik", "entity_type": "Place", "labels": ["Avik", "Old Avik"]})
    (file := tmp_path / "cards.json").write_text(json.dumps(cards))
    await quick_kb.ingest(file, approve=True)
    assert (await quick_kb.card("avik")).labels == ["Avik", "Old Avik"]
    await clean(quick_kb)
