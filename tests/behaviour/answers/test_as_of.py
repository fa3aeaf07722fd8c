"""Questions, queries and cards read the KB as it was at a revision, a date or a time."""

from datetime import date, timedelta, timezone

import pytest

from livingkb import InvalidInput, NotFound
from tests.support.agents import fact, give, values

BORN = "Where was Mara Quist born?"


async def test_a_revision_and_its_time_read_the_same_whatever_came_later(kb):
    await give(kb, "a", fact("Mara Quist", "place_of_birth", "Avik"))
    await give(kb, "b", fact("Runa Velde", "place_of_birth", "Brea"))
    merged = await kb.merge("Runa Velde", "Mara Quist", approve=True)
    await kb.undo(merged.diff_id, approve=True)
    await kb.add("Mara Quist", "occupations", "potter", approve=True)
    await kb.retract("a", approve=True)
    events = sorted(await kb.history(), key=lambda event: event.revision)
    places = (["Avik"], ["Avik"], ["Avik", "Brea"], ["Avik"], ["Avik"], [])
    for event, expected in zip(events, places, strict=True):
        elsewhere = event.time.astimezone(timezone(timedelta(hours=-8))).isoformat()
        for as_of in (event.revision, event.time, elsewhere):
            reply = await kb.ask(BORN, as_of=as_of)
            assert (reply.revision, sorted(reply.values)) == (event.revision, expected)
        found = await kb.query("Mara Quist", "place_of_birth", as_of=event.time)
        assert len(found.items) == len(expected)
        card = await kb.card("Mara Quist", as_of=event.time)
        assert ("disputes" in card.meta) == (len(expected) == 2)
    assert (await kb.card("runa_velde", as_of=events[2].revision)).id == "mara_quist"
    assert (await kb.card("runa_velde", as_of=events[1].revision)).id == "runa_velde"


async def test_a_day_is_its_end_and_the_past_is_empty(quick_kb):
    await give(quick_kb, "a", fact("Mara Quist", "place_of_birth", "Avik"))
    (event,) = await quick_kb.history()
    for as_of in (event.time.date(), str(event.time.date()), date.max):
        assert await values(quick_kb, BORN, as_of=as_of) == ["Avik"]
    for as_of in (0, event.time - timedelta(microseconds=1), event.time.date() - timedelta(days=1), date.min):
        reply = await quick_kb.ask(BORN, as_of=as_of)
        assert (reply.status, reply.revision) == ("card_missing", 0)
    with pytest.raises(NotFound, match="as of 0"):
        await quick_kb.card("Mara Quist", as_of=0)


async def test_what_is_no_revision_or_time_is_refused(quick_kb):
    refusals = dict.fromkeys(("yesterday", "", "2025-02-30", "2025-03", -1, 1.5, True), "give a revision")
    refusals |= {2015: "for a date, write 2015-12-31", 10**30: "there is no revision"}
    for as_of, reason in refusals.items():
        for read in (quick_kb.ask, quick_kb.query, quick_kb.card):
            with pytest.raises(InvalidInput, match=reason):
                await read("Mara Quist", as_of=as_of)
