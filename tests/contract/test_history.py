"""What both adapters must remember of each revision."""

from typing import get_args

from livingkb_contracts.knowledge.claims import LABEL, Source, Value
from livingkb_contracts.ontology.model import Declaration
from livingkb_store.graph.changes import Delta, Entries, Ruling
from livingkb_store.graph.inspector import Flaw
from livingkb_store.graph.reader import Revision, Span, Version
from livingkb_store.graph.writer import GraphChange
from tests.contract.test_graph import change, claim, evidence

EVERYTHING = Entries(
    claims=[claim(property=LABEL, value="Zed"), claim(property=LABEL, value="Abe", cited=evidence("b"))],
    sources=[
        Source(id="a", version=1, title="A", authors=("Lind", "Holt"), year=1999),
        Source(id="b", version=1),
    ],
    declarations=[Declaration(section="types", name=name, fields={}) for name in ("Mill", "Ferry")],
    rulings=[
        Ruling(source_id="a", item="x", kind="declined", instead="y"),
        Ruling(source_id="b", item="x", kind="kept"),
    ],
)
NOTHING = Entries()


async def write(store, opening=NOTHING, closing=NOTHING, time="t"):
    number = (await store.reader.head()).revision + 1
    revision = Revision(number=number, diff_id=f"d{number}", attempt=1, step=0, steps=1, time=time)
    assert await store.writer.apply(GraphChange(revision, opening, closing.endings()))


async def test_every_kind_of_entry_is_closed_and_opened_again(store):
    reader = store.reader
    await write(store, EVERYTHING)
    await write(store, closing=EVERYTHING)
    await write(store, EVERYTHING)
    assert await reader.delta(1) == Delta(opened=EVERYTHING)
    closed = (await reader.delta(2)).closed
    assert sorted(closed.endings().evidence) == sorted(EVERYTHING.endings().evidence)
    assert closed.model_copy(update={"claims": EVERYTHING.claims}) == EVERYTHING
    assert await reader.delta(3) == Delta(opened=closed)
    for at, live in ((1, EVERYTHING), (2, NOTHING), (3, EVERYTHING)):
        assert await reader.naming_claims(["mara"], at) == [
            c.model_copy(update={"evidence": ()}) for c in live.claims
        ]
        assert sorted(await reader.sources(["a", "b"], at), key=lambda each: each.id) == live.sources
        assert await reader.declarations(at) == live.declarations
        assert await reader.rulings("a", at) + await reader.rulings("b", at) == live.rulings
    assert (await reader.head()).ontology_revision == 3


async def test_what_is_open_is_not_opened_twice(store):
    again = EVERYTHING.model_copy(update={"declarations": []})
    await write(store, again)
    await write(store, again)
    assert await store.reader.delta(2) == Delta()


async def test_only_the_latest_declaration_of_a_name_is_closed(store):
    first, second = (Declaration(section="types", name="Mill", fields={"is_a": of}) for of in ("A", "B"))
    await write(store, Entries(declarations=[first]))
    await write(store, Entries(declarations=[second]))
    await write(store, closing=Entries(declarations=[second]))
    assert await store.reader.declarations(3) == [first]


async def test_spans_are_all_the_evidence_that_there_ever_was(store):
    said = Entries(claims=[claim()], sources=[Source(id="a", version=1)])
    await write(store, said)
    await write(store, closing=said)
    await write(store, said)
    spans = sorted(await store.reader.spans(["mara"], 3), key=lambda span: span.opened)
    assert spans == [Span(claim(), 1, 2), Span(claim(), 3, None)]


async def test_a_time_means_the_last_revision_by_then(store):
    for day in ("01", "03", "03"):
        await write(store, time=f"2020-01-{day}")
    days = ("00", "01", "02", "03", "04")
    assert [await store.reader.published_by(f"2020-01-{day}") for day in days] == [0, 1, 1, 3, 3]


async def test_versions_are_paged_by_id_under_a_prefix(store):
    sources = [Source(id=name, version=1) for name in ("a", "d/1", "d/2", "d/岚", "e")]
    newer = Source(id="d/1", version=2)
    await write(store, Entries(sources=sources))
    await write(store, Entries(sources=[newer]))
    assert await store.reader.versions(2, start="d/", limit=2) == [Version(newer, 2), Version(sources[2], 1)]
    assert await store.reader.versions(2, start="d/", after="d/2", limit=2) == [Version(sources[3], 1)]
    assert [each.source for each in await store.reader.versions(1, start="", limit=9)] == sources


async def test_claims_are_found_by_the_entity_that_they_point_at(store):
    born = claim(property="place_of_birth", value=Value.entity("avik"))
    lives = claim(property="residence", value=Value.entity("avik"), cited=evidence("b"))
    await store.writer.apply(change(1, born, lives, claim(property="residence", value="avik")))
    found = store.reader.claim_ids_pointing_at
    assert await found("avik", ["residence", "place_of_birth"], 1) == sorted([born.id, lives.id])
    assert await found("avik", ["residence", "place_of_birth"], 1, "b") == [lives.id]
    assert await found("avik", ["residence"], 0) == []


async def test_unpublished_steps_are_taken_back_without_a_trace(store):
    reader, writer = store.reader, store.writer
    await write(store, EVERYTHING)
    before = await reader.head(), await reader.delta(1), await reader.spans(["mara"], 1)
    first, second, third = (
        Revision(number=2 + step, diff_id="d", attempt=1, step=step, steps=3, time="u") for step in range(3)
    )
    other = Entries(claims=[claim("ilka", LABEL, "Ilka")], sources=[Source(id="c", version=1)])
    assert await writer.apply(GraphChange(first, other, EVERYTHING.endings()))
    assert await writer.apply(GraphChange(second, EVERYTHING, after=first))
    assert await reader.head() == before[0].model_copy(update={"written": 3})
    assert [await reader.published_by(as_of) for as_of in (3, "z")] == [1, 1]
    assert await reader.spans(["mara"], 1) == before[2]

    await writer.take_back(first)
    assert (await reader.head()).written == 3
    for revision in (second, first, await reader.revision(1)):
        await writer.take_back(revision)
    assert (await reader.head(), await reader.delta(1), await reader.spans(["mara"], 9)) == before
    assert [await reader.delta(number) for number in (2, 3)] == [Delta()] * 2
    assert await reader.subjects("", 9) == ["mara"]
    assert [await store.inspector.flawed(flaw, 1) for flaw in get_args(Flaw)] == [(0, [])] * len(
        get_args(Flaw)
    )

    # Whoever wrote those steps must not go on after others that have their numbers.
    await write(store)
    await write(store)
    assert not await writer.apply(GraphChange(third, NOTHING, after=second))
