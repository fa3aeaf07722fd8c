"""A body may come in pieces, and one that stops coming is refused."""

import asyncio

from tests.support.agents import fact, give
from tests.support.web import http_of

JSON = {"content-type": "application/json"}


async def test_a_question_that_comes_in_pieces_is_answered(quick_kb):
    await give(quick_kb, "a", fact("Calder Mill", "founded", "1874"))

    async def pieces():
        for piece in (b'{"question": "When was ', b"Calder Mill ", b'founded?"}'):
            await asyncio.sleep(0)
            await asyncio.sleep(0.001)
            yield piece

    async with http_of(quick_kb) as http:
        assert (await http.post("/v1/ask", content=pieces(), headers=JSON)).json()["values"] == ["1874"]


async def test_a_body_that_stops_coming_is_refused_and_no_longer_read(quick_kb, monkeypatch):
    monkeypatch.setattr("livingkb_runtime.http.stalls._STALLED_SECONDS", 0.01)
    ended = []

    async def stalling():
        try:
            yield b'{"question": '
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    async with http_of(quick_kb) as http:
        reply = await http.post("/v1/ask", content=stalling(), headers=JSON)
    assert (reply.status_code, ended) == (422, [True])
    assert reply.json()["detail"] == "no more of the body came for 0.01 s"
    assert reply.headers["cache-control"] == "no-store"
