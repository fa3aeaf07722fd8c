"""What both adapters of the graph must do."""

import asyncio
from collections import Counter
from datetime import date

import pytest

from livingkb_contracts.knowledge.claims import (
    ALIAS,
    EXTERNAL_ID,
    LABEL,
    STATEMENT,
    Claim,
    Evidence,
    Source,
    Value,
)
from livingkb_contracts.ontology.model import Declaration
from livingkb_knowledge.names.blocking_keys import sought_keys
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.measures import DAYS
from livingkb_store.graph.changes import Endings, Entries
from livingkb_store.graph.prefetch import MOST_EVIDENCE, MOST_NAMES
from livingkb_store.graph.reader import Excerpt, Expected, Head, Opened, Range, Revision
from livingkb_store.graph.rows import external_key, name_key
from livingkb_store.graph.writer import GraphChange


def evidence(source_id="a", quote="q", **more):
    return Evidence(source_id=source_id, version=1, quote=quote, locator="line 1", **more)


def claim(subject="mara", property="occupations", value="potter", cited=None, **more):
    target = value if isinstance(value, Value) else Value(value=value)
    return Claim(subject=subject, property=property, object=target, evidence=(cited or evidence(),), **more)


def change(
    number, *claims, source=None, diff_id=None, step=0, steps=1, declarations=(), closing=(), excerpts=()
):
    revision = Revision(
        number=number, diff_id=diff_id or f"d{number}", attempt=1, step=step, steps=steps, time="t"
    )
    opening = Entries(claims=claims, sources=[source or Source(id="a", version=1)], declarations=declarations)
    return GraphChange(revision, opening, Endings(dict(closing)), excerpts)


def closing(*claims):
    return {item.id_for(each.id): each.id for each in claims for item in each.evidence}


async def test_an_empty_graph_is_at_revision_zero(store):
    assert await store.reader.head() == Head(revision=0, written=0, ontology_revision=0)
    assert await store.reader.revision(0) is None
    assert await store.reader.claims_about(["mara"], 0) == []


async def test_every_field_of_a_claim_comes_back(store):
    cited = evidence(
        quote="'\"`\\ $x {y} 岚\n",
        start=0,
        end=9,
        stance="refutes",
        qualifier="may",
        subject_mention="M.",
        object_mention="4,5",
        headings=("A", "B"),
        mentions=("avik",),
        pointer="/slots/x",
        note="n",
    )
    length = Value(kind="quantity", value="4.5", unit="km")
    full = claim("m'); --", "length", length, cited, negated=True, valid_from="1874", valid_to="1901-02")
    await store.writer.apply(change(1, full))
    assert await store.reader.claims([full.id], 1) == [full]
    assert await store.reader.claims_about([full.subject], 1) == [full]


async def test_only_the_next_revision_is_taken(store):
    assert not await store.writer.apply(change(2, claim()))
    assert await store.writer.apply(change(1, claim()))
    assert not await store.writer.apply(change(1, claim(value="weaver"), diff_id="rival"))
    assert await store.reader.claims_about(["mara"], 9) == [claim()]
    assert await store.reader.revisions_of("rival", 1) == []


async def test_one_of_several_racing_writers_wins(store, open_store):
    async with open_store() as other:
        writers = [store.writer, other.writer] * 3
        outcomes = await asyncio.gather(
            *(
                writer.apply(change(1, claim(value=f"v{n}"), diff_id=f"r{n}"))
                for n, writer in enumerate(writers)
            )
        )
    assert outcomes.count(True) == 1
    assert len(await store.reader.claims_about(["mara"], 1)) == 1


async def test_opening_open_evidence_changes_nothing(store):
    await store.writer.apply(change(1, claim(), claim()))
    await store.writer.apply(change(2, claim()))
    assert await store.reader.claims_about(["mara"], 2) == [claim()]


async def test_a_claim_lives_while_it_has_open_evidence(store):
    first, second = claim(), claim(cited=evidence("b"))
    await store.writer.apply(change(1, first))
    await store.writer.apply(change(2, second, source=Source(id="b", version=1)))
    await store.writer.apply(change(3, closing=closing(first)))
    await store.writer.apply(change(4, closing=closing(second)))
    await store.writer.apply(change(5, first))
    cited = [
        [e.source_id for c in await store.reader.claims([first.id], at) for e in c.evidence]
        for at in range(6)
    ]
    assert cited == [[], ["a"], ["a", "b"], ["b"], [], ["a"]]
    assert await store.reader.claims([first.id], 2, "b") == [second]


async def test_claims_are_filtered_by_property(store):
    await store.writer.apply(change(1, claim(), claim(property="awards")))
    assert await store.reader.claims_about(["mara", "mara"], 1, ["awards"]) == [claim(property="awards")]
    assert await store.reader.claims_about(["mara"], 1, []) == []


async def test_entities_are_found_by_their_live_names_and_ids(store):
    label, alias = claim(property=LABEL, value="Mára Quist"), claim(property=ALIAS, value="MQ")
    await store.writer.apply(change(1, label, alias, claim(property=EXTERNAL_ID, value="Q1"), claim()))
    await store.writer.apply(change(2, claim("other", LABEL, "mara quist"), closing=closing(alias)))
    keys = [name_key("MARA QUIST"), name_key("mq"), external_key("Q1"), name_key("potter")]
    found = [[("mara", "Mára Quist")], [("mara", "MQ")], [("mara", "Q1")]]
    assert await store.reader.names_under(keys, 1) == dict(zip(keys[:3], found, strict=True))
    assert await store.reader.names_under(keys, 2) == {
        keys[0]: [*found[0], ("other", "mara quist")],
        keys[2]: found[2],
    }


async def test_a_limit_keeps_the_first_live_names_under_each_key(store):
    names = {entity: claim(entity, LABEL, "Ann Lee") for entity in ("é", "d", "a", "c", "b", "岚")}
    await store.writer.apply(change(1, *names.values(), claim("z", LABEL, "Avik")))
    await store.writer.apply(change(2, names["c"], closing=closing(names["a"])))
    found = await store.reader.names_under([name_key("Ann Lee"), name_key("Avik")], 2, 4)
    assert {key: [named.entity_id for named in each] for key, each in found.items()} == {
        name_key("Ann Lee"): ["b", "c", "d", "é"],
        name_key("Avik"): ["z"],
    }


async def test_a_name_is_found_under_the_keys_that_a_similar_one_seeks(store):
    denied = claim("other", ALIAS, "Зарвельск", negated=True)
    await store.writer.apply(change(1, claim(property=LABEL, value="Зарвельск"), denied))
    found = await store.reader.names_under(sought_keys("Зарвелск"), 1)
    assert {named for each in found.values() for named in each} == {("mara", "Зарвельск")}


async def test_naming_claims_come_oldest_first(store):
    names = ["Zed", "Abe", "Mid"]
    for number, name in enumerate(names, start=1):
        await store.writer.apply(change(number, claim(property=LABEL, value=name), claim()))
    assert [each.object.value for each in await store.reader.naming_claims(["mara"], 3)] == names


async def test_naming_claims_of_one_revision_come_as_they_were_written(store):
    names = ["Zed", "Abe", "Mid", "Kit"]
    await store.writer.apply(change(1, *(claim(property=LABEL, value=name) for name in [*names, "Zed"])))
    assert [each.object.value for each in await store.reader.naming_claims(["mara"], 1)] == names


async def test_the_longest_names_can_be_indexed(store):
    name = "ﷺ" * 500  # Each of these normalises to eighteen characters.
    await store.writer.apply(
        change(1, claim(property=LABEL, value=name), source=Source(id="𝒳" * 1_000, version=1))
    )
    assert await store.reader.names_under([name_key(name)], 1) == {name_key(name): [("mara", name)]}


async def test_a_sources_claims_page_in_order(store):
    claims = [claim(value=f"v{n}") for n in range(7)]
    await store.writer.apply(change(1, *claims, claim(value="v0", cited=evidence(quote="again"))))
    await store.writer.apply(
        change(2, claim(value="foreign", cited=evidence("b")), source=Source(id="b", version=1))
    )
    first = await store.reader.claim_ids_from("a", 2, "", 4)
    rest = await store.reader.claim_ids_from("a", 2, first[-1], 4)
    assert (len(first), first + rest) == (4, sorted(each.id for each in claims))


async def test_statements_are_found_through_what_they_mention(store):
    statement = claim("document", STATEMENT, "Mara lives here.", evidence(mentions=("mara",)))
    await store.writer.apply(change(1, statement))
    await store.writer.apply(change(2, closing=closing(statement)))
    assert await store.reader.statement_ids_mentioning("mara", 1, 5) == [statement.id]
    assert await store.reader.statement_ids_mentioning("mara", 2, 5) == []


async def test_a_source_is_read_at_its_latest_version(store):
    old, new = Source(id="a", version=1, title="Old"), Source(id="a", version=3, url="https://example.org")
    await store.writer.apply(change(1, source=old))
    await store.writer.apply(change(2, source=new))
    assert [await store.reader.sources(["a", "b"], at) for at in range(3)] == [[], [old], [new]]


async def test_declarations_keep_their_order_and_move_the_ontology_revision(store):
    items = [Declaration(section="types", name=name, fields={"is_a": "Thing"}) for name in "ZAM"]
    await store.writer.apply(change(1, declarations=items[:2]))
    await store.writer.apply(change(2, declarations=items[2:]))
    await store.writer.apply(change(3))
    assert await store.reader.head() == Head(revision=3, written=3, ontology_revision=2)
    assert [await store.reader.declarations(at) for at in (1, 3)] == [items[:2], items]


async def test_a_diffs_steps_are_recorded(store):
    changes = [change(number + 1, diff_id="d", step=number, steps=2) for number in range(2)]
    for each in changes:
        await store.writer.apply(each)
    assert await store.reader.revisions_of("d", 1) == [each.revision for each in changes]
    assert await store.reader.revisions_of("d", 2) == []
    assert (await store.reader.revision(2)).last


async def test_what_is_written_is_there_when_the_store_is_opened_again(open_store):
    async with open_store() as store:
        await store.writer.apply(change(1, claim()))
    async with open_store() as store:
        assert await store.reader.claims_about(["mara"], (await store.reader.head()).revision) == [claim()]


async def test_claims_are_found_by_their_object_in_one_order(store):
    avik = Value(kind="entity", value="avik")
    born = [claim(f"p{n}", "place_of_birth", avik, negated=n == 0) for n in range(5)]
    elsewhere = claim("q", "place_of_birth", Value(kind="entity", value="brea"))
    await store.writer.apply(change(1, *born, elsewhere, claim("r", "residence", avik)))
    await store.writer.apply(change(2, closing=closing(born[1])))
    ids, key = sorted(each.id for each in born), value_key(avik)
    assert await store.reader.claim_ids_with("place_of_birth", [key], 1, 9) == ids
    assert await store.reader.claim_ids_with("place_of_birth", [key], 1, 2) == ids[:2]
    assert await store.reader.claim_ids_with("place_of_birth", [], 1, 9) == []
    ids.remove(born[1].id)
    assert await store.reader.claim_ids_with("place_of_birth", None, 2, 9) == [*ids, elsewhere.id]


def indexed(text, pieces=1):
    """A statement, and its excerpts."""
    statement = claim("doc", STATEMENT, text)
    (evidence_id,) = closing(statement)
    words, vector = b"\x00\xff'\"", bytes(range(256))
    return statement, [
        Excerpt(f"{text}{n}", evidence_id, statement.id, "a", 7, n, n + 1, words, vector)
        for n in range(pieces)
    ]


async def test_an_excerpt_comes_back_whole_and_lives_as_long_as_its_evidence(store):
    statement, (excerpt,) = indexed("kept")
    await store.writer.apply(change(1, statement, excerpts=[excerpt]))
    await store.writer.apply(change(2, statement, excerpts=[excerpt]))
    await store.writer.apply(change(3, closing=closing(statement)))
    await store.writer.apply(change(4, statement, excerpts=[excerpt]))
    opened, closed = store.reader.excerpts_opened, store.reader.excerpts_closed
    live = [await opened(0, at, 10) for at in range(5)]
    assert live == [[], [Opened(1, excerpt)], [Opened(1, excerpt)], [], [Opened(4, excerpt)]]
    assert await opened(1, 2, 10) == []
    assert await closed(2, 3) == await closed(1, 4) == [excerpt.id]
    assert await closed(0, 4) == await closed(1, 2) == await closed(3, 4) == []


async def test_a_page_of_excerpts_holds_whole_revisions(store):
    for number, pieces in enumerate((1, 3, 1), start=1):
        statement, excerpts = indexed(f"s{number}", pieces)
        await store.writer.apply(change(number, statement, excerpts=excerpts))
    pages = [await store.reader.excerpts_opened(after, 3, 2) for after in (0, 2, 3)]
    assert [sorted(each.revision for each in page) for page in pages] == [[1, 2, 2, 2], [3], []]


async def test_what_has_ended_since_a_revision_comes_in_pages_of_whole_revisions(store):
    made = [indexed(f"s{number}", pieces) for number, pieces in enumerate((1, 3, 1, 1))]
    late, its_own = indexed("late")
    statements = [statement for statement, _ in made]
    await store.writer.apply(change(1, *statements, excerpts=[each for _, own in made for each in own]))
    await store.writer.apply(change(2, late, excerpts=its_own, closing=closing(statements[0])))
    await store.writer.apply(change(3, closing=closing(statements[1], late)))
    await store.writer.apply(change(4, closing=closing(statements[2])))
    pages = [await store.reader.excerpts_ended(1, after, 4, 2) for after in (1, 3, 4)]
    assert [sorted(closed for closed, _ in page) for page in pages] == [[2, 3, 3, 3], [4], []]
    assert await store.reader.excerpts_ended(1, 1, 2, 9) == [(2, Opened(1, made[0][1][0]))]


async def test_a_prefetch_holds_what_the_separate_reads_give(store):
    gone, town = claim(value="weaver"), Value(kind="entity", value="avik")
    names = [claim(each, LABEL, each.title()) for each in ("mara", "avik")]
    await store.writer.apply(change(1, *names, gone, claim(), claim(property="place_of_birth", value=town)))
    again = claim(cited=evidence("b"))
    await store.writer.apply(change(2, again, source=Source(id="b", version=1), closing=closing(gone)))
    keys, properties = [name_key("Mara"), name_key("Nobody")], ["occupations", "place_of_birth"]
    reader = store.reader
    for expected in ([Expected(keys, properties)], [Expected(keys, [name]) for name in properties * 2]):
        prefetch = await reader.prefetch(expected)
        assert {each.id for each in prefetch.claims} == {
            each.model_copy(update={}).id for each in prefetch.claims
        }
        assert (prefetch.head, prefetch.names) == (await reader.head(), await reader.names_under(keys, 2))
        for held, separate in (
            (prefetch.claims, await reader.claims_about(["mara"], 2, properties)),
            (prefetch.naming, await reader.naming_claims(["mara", "avik"], 2)),
            (prefetch.sources, await reader.sources(["a", "b"], 2)),
        ):
            assert separate
            assert Counter(held) == Counter(separate)
    apart = await reader.prefetch([Expected(keys, ["awards"]), Expected([name_key("Avik")], properties)])
    assert apart.claims == []


async def test_a_prefetch_gives_up_on_many_names_or_much_evidence(store):
    namesakes = [claim(f"lee_{n}", LABEL, "Lee") for n in range(MOST_NAMES + 1)]
    trades = [claim(value=f"trade {n}") for n in range(MOST_EVIDENCE + 1)]
    await store.writer.apply(change(1, claim(property=LABEL, value="Mara"), *namesakes, *trades))
    assert await store.reader.prefetch([Expected([name_key("Lee")], ["awards"])]) is None
    assert await store.reader.prefetch([Expected([name_key("Mara")], ["occupations"])]) is None
    assert await store.reader.prefetch([Expected([name_key("Mara")], ["awards"])])


async def test_dates_and_quantities_are_sorted_and_ranged_over(store):
    lengths = [("10", "m"), ("9", "m"), ("0.5", "km"), ("-3", "m"), ("1", "mile"), ("20", "$"), ("20", None)]
    amounts = [
        claim(property="size", value=Value(kind="quantity", value=n, unit=unit)) for n, unit in lengths
    ]
    days = ["1874-03-21", "0999", "1874", "1875-01"]
    dates = [claim(property="size", value=Value(kind="date", value=day)) for day in days]
    await store.writer.apply(change(1, *amounts, *dates, claim(property="size", value="12")))
    await store.writer.apply(change(2, closing=closing(amounts[0])))
    shown = {each.id: each.object.value for each in (*amounts, *dates)}

    async def between(span, at=1, limit=9, **order):
        return [shown[key] for key in await store.reader.claim_ids_between("size", span, at, limit, **order)]

    assert await between(Range("m")) == ["-3", "9", "10", "0.5", "1"]
    assert await between(Range("m"), limit=2, descending=True) == ["1", "0.5"]
    assert await between(Range("m", 9, 500), at=2) == ["9", "0.5"]
    assert [await between(Range(scale)) for scale in ("$", "", "kg")] == [["20"], ["20"], []]
    assert await between(Range(DAYS, high=date(1874, 12, 31).toordinal())) == ["0999", "1874", "1874-03-21"]


async def test_a_cell_comes_back_whatever_its_locator_and_mentions_share(store):
    locators = [
        'row 2 (Mill), column "a"',
        'row 2 (Mill (old)), field "b, column "", item 2',
        "()",
        "(Mill)",
        "",
    ]
    mentions = [None, "", "1", "0", "Mill", "Mill (old)", "old", "q"]
    cells = [
        Evidence(
            source_id="a", version=1, quote="q", locator=locator, subject_mention=one, object_mention=other
        )
        for locator in locators
        for one in mentions
        for other in mentions
    ]
    claims = [claim(value=f"v{number}", cited=cell) for number, cell in enumerate(cells)]
    await store.writer.apply(change(1, *claims))
    assert set(await store.reader.claims_about(["mara"], 1)) == set(claims)


@pytest.mark.parametrize("share", [2, 20], ids=["a large source", "a small one"])
async def test_a_source_is_paged_in_order_among_the_claims_of_others(store, share):
    claims = [claim(value=f"v{n}", cited=evidence("b" if n % share else "a")) for n in range(100)]
    await store.writer.apply(change(1, *claims))
    found = []
    while page := await store.reader.claim_ids_from("a", 1, found[-1] if found else "", 3):
        found += page
    assert found == sorted(each.id for each in claims[::share])


async def test_several_changes_are_applied_until_one_is_not_the_next(store):
    first, second, stray = (change(number, claim(value=f"v{number}")) for number in (1, 2, 4))
    assert not await store.writer.apply(first, second, stray)
    assert len(await store.reader.claims_about(["mara"], 4)) == (await store.reader.head()).revision == 2
