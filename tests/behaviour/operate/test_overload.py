"""Overload makes senders wait, and an outage delays work. Neither loses any."""

import asyncio
import json

import pytest

from livingkb_contracts.messages import PARTS_IN_FLIGHT, Accepted
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_store.sqlite import open_sqlite
from tests.contract.test_bus import listen
from tests.support.agents import agents_on, eventually, fact
from tests.support.llm import llm_endpoint, suggesting
from tests.support.web import http_of

WARES = [fact("Depot", "products", f"ware {n}") for n in range(500 * (PARTS_IN_FLIGHT + 2))]


async def test_large_diffs_go_out_a_few_parts_at_a_time_and_a_small_one_passes_them(tmp_path):
    bus = InProcessBus()
    sent = listen(bus, Accepted.topic)

    def parts_of(diff):
        return sum(record.key == diff.diff_id for record in sent)

    # No agent takes the parts, so none comes through to make room for the next.
    async with open_sqlite(tmp_path) as store, agents_on(store, bus, services=["console"]) as kb:
        large = [await kb.ingest(facts=WARES, source_id=f"large {n}", wait=False) for n in range(5)]
        await eventually(lambda: len(sent) >= 4 * PARTS_IN_FLIGHT)
        small = await kb.ingest(facts=WARES[:1], wait=False)
        await eventually(lambda: parts_of(small))
    assert sorted(map(parts_of, large)) == [0, *[PARTS_IN_FLIGHT] * 4]


async def test_a_server_that_is_full_refuses_the_next_request_but_no_probe(tmp_path):
    began, may_end = asyncio.Event(), asyncio.Event()

    async def slow_body():
        began.set()
        await may_end.wait()
        yield json.dumps({"facts": WARES[:1]}).encode()

    async with (
        open_sqlite(tmp_path) as store,
        agents_on(store, max_concurrent_requests=1) as kb,
        http_of(kb) as http,
    ):
        headers = {"content-type": "application/json"}
        slow = asyncio.create_task(http.post("/v1/sources", content=slow_body(), headers=headers))
        await began.wait()
        refused = await http.get("/v1/diffs")
        assert (refused.status_code, "retry-after" in refused.headers) == (503, True)
        assert "LIVINGKB_MAX_CONCURRENT_REQUESTS" in refused.text
        assert (await http.get("/readyz")).status_code == 200
        may_end.set()
        assert (await slow).status_code == 202
        assert (await http.get("/v1/diffs")).status_code == 200


@pytest.mark.models
async def test_a_server_waits_for_an_llm_that_is_down_past_its_retries(tmp_path):
    with llm_endpoint() as llm:
        llm.replies = [*[(503, "{}", {})] * 4, suggesting()]
        settings = llm.settings | {"llm_retries": 0, "llm_wait_out_outages": True}
        async with open_sqlite(tmp_path) as store, agents_on(store, **settings) as kb:
            diff = await kb.ingest(text="Calder Mill was founded in 1874.")
    assert (diff.status, len(llm.requests)) == ("pending", 5)
