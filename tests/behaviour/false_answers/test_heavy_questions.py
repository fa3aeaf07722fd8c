"""A question that reads many claims costs in proportion to them, and others are served meanwhile."""

import asyncio
import sys
import threading
from functools import partial

import pytest

from livingkb_answer.browse import cards
from livingkb_answer.browse import service as browsing
from livingkb_answer.execute import structured_query
from livingkb_answer.execute import values as finding_values
from livingkb_answer.workload import without_blocking
from livingkb_store.graph.snapshot import Graph, LongRead, read_pace
from tests.support.agents import GIVE_UP_SECONDS, fact, give, values
from tests.support.web import http_of

HEAVY = 400


def wares(firm, count):
    return [fact(firm, "products", f"ware {n}") for n in range(count)]


async def test_a_small_question_and_the_probe_are_served_while_a_heavy_request_computes(kb, monkeypatch):
    await give(kb, "a", *wares("Acme", HEAVY), fact("Calder Mill", "founded", "1874"))
    began, may_end, home = threading.Event(), threading.Event(), threading.current_thread()

    def held(function):
        """Stands for a long computation: it does not give way to any event loop."""

        def holding(*arguments):
            if any(isinstance(each, list) and len(each) >= HEAVY for each in arguments):
                assert threading.current_thread() is not home
                began.set()
                assert may_end.wait(GIVE_UP_SECONDS)
            return function(*arguments)

        return holding

    for module in (finding_values, structured_query, browsing):
        monkeypatch.setattr(module, "in_source_order", held(module.in_source_order))
    monkeypatch.setattr(cards, "card_of", held(cards.card_of))
    async with http_of(kb) as http:
        for request in (
            partial(http.post, "/v1/ask", json={"question": "What does Acme make?"}),
            partial(http.post, "/v1/query", json={"subject": "Acme", "offset": HEAVY - 1}),
            partial(http.get, "/v1/cards/acme"),
            partial(http.get, "/v1/cards?q=Acme"),
            partial(http.get, "/v1/entities/acme"),
        ):
            heavy = asyncio.create_task(request())
            try:
                while not (began.is_set() or heavy.done()):
                    await asyncio.sleep(0.01)
                assert await values(kb, "When was Calder Mill founded?") == ["1874"]
                assert (await http.get("/healthz")).status_code == 200
                assert not heavy.done()
            finally:
                may_end.set()
            assert f"ware {HEAVY - 1}" in (await heavy).text
            began.clear()
            may_end.clear()


async def test_sqlite_breaks_off_a_long_read_on_the_loop_and_gives_it_whole_in_a_thread(quick_kb):
    await give(quick_kb, "a", *wares("Acme", 3 * HEAVY), *wares("Brea Works", 2))
    snapshot = await quick_kb.assembly.graph.snapshot()
    token = read_pace.set("brief")
    assert len(await snapshot.claims_about(["brea_works"], ["products"])) == 2
    with pytest.raises(LongRead):
        await snapshot.claims_about(["acme"])
    read_pace.reset(token)
    apart = await without_blocking(lambda own: own.claims_about(["acme"]), snapshot)
    assert apart == await snapshot.claims_about(["acme"])


async def test_a_heavy_request_that_is_cancelled_stops_reading(kb, store):
    await give(kb, "a", *wares("Acme", 1))
    loop, in_thread, ended = asyncio.get_running_loop(), asyncio.Event(), []

    async def endless(snapshot):
        try:
            while await snapshot.claims_about(["acme"]):
                if asyncio.get_running_loop() is not loop:
                    loop.call_soon_threadsafe(in_thread.set)
        finally:
            ended.append(asyncio.get_running_loop() is loop)

    task = asyncio.create_task(without_blocking(endless, await Graph(store.reader).snapshot()))
    await in_thread.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert ended == [True, False]


async def lines_run(request):
    """The work done, counted in lines of the product's code, on whichever thread."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace if "/livingkb_" in frame.f_code.co_filename else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        await request()
    finally:
        sys.settrace(earlier)
    return count


@pytest.mark.slow
async def test_four_times_the_claims_take_about_four_times_the_work(quick_kb, monkeypatch):
    # Only this thread is traced.
    monkeypatch.setattr("livingkb_answer.workload._ROWS_ON_THE_LOOP", 10**9)
    monkeypatch.setattr("livingkb_store.sqlite.database._CHECKS_IF_BRIEF", 10**9)
    kb, work = quick_kb, {}
    for town, size in (("Brea", 60), ("Avik", 240)):
        people = [f"{town} Weaver {n}" for n in range(size)]
        await give(
            kb,
            town,
            *wares(f"{town} Works", size),
            *(fact(f"{town} Mill", "founded", str(1700 + n)) for n in range(size)),
            *(fact(each, "place_of_birth", town) for each in people),
            *(fact(each, "occupations", "weaver") for each in people),
            *(fact(f"{town} step {n}", "part_of", f"{town} dyeing") for n in range(size)),
            *(fact(f"{town} step {n}", "inputs", "wool") for n in range(size)),
        )
        questions = (
            f"What does {town} Works make?",
            f"How many products does {town} Works have?",
            f"Does {town} Works make ware 7?",
            f"What do you know about {town} Works?",
            f"When was {town} Mill founded?",
            f"Who was born in {town}?",
            f"Which weavers were born in {town}?",
            f"What is the occupation of the people who were born in {town}?",
            f"Zoom in on {town} dyeing.",
        )
        requests = [partial(kb.ask, each) for each in questions]
        requests += [partial(kb.card, f"{town} Works"), partial(kb.card, f"{town} Mill")]
        requests += [partial(kb.query, subject=f"{town} Works", infer=True)]
        for request in requests:
            assert getattr(await request(), "status", "answered") == "answered", request
        work[town] = [await lines_run(request) for request in requests]
    growth = {str(each): many / few for each, few, many in zip(requests, *work.values(), strict=True)}
    assert {request: ratio for request, ratio in growth.items() if ratio > 4.5} == {}
