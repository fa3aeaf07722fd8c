"""Stores and dumps of every released format open, are upgraded all or nothing, and newer ones are refused."""

import asyncio
import io
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from livingkb import InvalidInput, LivingKBError, Unavailable
from livingkb_store import format_version
from livingkb_store.backup import migrations as dump_migrations
from livingkb_store.neo4j import migrations as neo4j_migrations
from livingkb_store.neo4j import open_neo4j
from livingkb_store.records.api_keys import ApiKeys
from livingkb_store.sqlite import migrations as sqlite_migrations
from livingkb_store.sqlite import open_sqlite
from tests.fixtures import neo4j_text
from tests.fixtures.make import PRODUCTS
from tests.support.agents import agents_on, clean, fact, give, values
from tests.support.dumps import exported, lines_of, sealed

FIXTURES = Path(__file__).parents[2] / "fixtures"
NOW = format_version.CURRENT
LATEST = FIXTURES / f"format_{NOW}"

every_format = pytest.mark.parametrize("fixture", [f"format_{number}" for number in range(1, NOW + 1)])


async def carries_on(kb):
    await clean(kb)
    assert await values(kb, "Who founded Calder Mill?") == ["Brea Holt"]
    assert await values(kb, "Who founded Calder Mill?", as_of=2) == ["Avi Strand"]
    assert await values(kb, "What is the industry of Calder Mill?") == []
    assert (await kb.card("weir")).slots == {"definition": "A low dam."}
    assert "fibres must lock" in (await kb.ask("Why is wet cloth pounded for hours?")).text
    assert "What is the mission of Calder Mill?" in [gap.question for gap in await kb.gaps()]
    (rejected,) = await kb.diffs(["rejected"])
    assert (rejected.decision.note, rejected.decided.by) == ("No source.", "user:curator")

    (pending,) = await kb.diffs(["pending"])
    assert [claim.object.label for claim in await kb.claims(pending.diff_id)] == ["Tarnwick"]
    assert (await kb.approve(pending.diff_id, digest=pending.digest)).status == "committed"
    assert await values(kb, "Where is Calder Mill headquartered?") == ["Tarnwick"]

    revised = await give(kb, "mill", fact("Calder Mill", "founded", "1874"))
    assert (revised.counts.claims, revised.counts.withdrawn) == (0, 1)
    assert await values(kb, "Who founded Calder Mill?") == []
    await keeps_what_curators_did(kb)
    await takes_back_what_curators_did(kb)
    await clean(kb)


async def keeps_what_curators_did(kb):
    keys = await ApiKeys(kb.assembly.diff_repo.records).keys()
    assert [(key.name, bool(key.revoked)) for key in keys] == [("crm", False), ("old", True)]
    assert (await kb.card("sarn_crossing")).id == "lorne_ferry"
    assert (await kb.ask("Where does Oren Talvik live?")).status == "ambiguous"
    assert (await kb.card("Velmor Foundry")).consensus_level == "consensus_mixed"
    assert [entry.status for entry in await kb.conflicts()] == ["standing"]
    assert "motto" not in (await kb.ontology()).properties
    assert [diff.source_id for diff in await kb.diffs() if diff.purged] == ["leak"]
    revised = await give(kb, "products", *PRODUCTS, fact("Calder Mill", "products", "yarn"))
    assert (revised.counts.claims, revised.counts.turned_down) == (1, 1)


async def takes_back_what_curators_did(kb):
    diffs = await kb.diffs(["committed"])
    edits = {diff.reason: diff for diff in diffs if diff.reason in ("undo", "merge", "split", "add")}
    removal = [diff for diff in diffs if diff.kind == "ontology"][-1]
    assert [claim.object.value for claim in await kb.claims(edits["undo"].diff_id)] == ["A low dam."]
    for diff in (*edits.values(), removal):
        assert (await kb.undo(diff.diff_id, approve=True)).status == "committed"
    assert (await kb.ask("What is a weir?")).status == "card_missing"
    assert (await kb.card("sarn_crossing")).slots == {"industry": "transport"}
    assert await values(kb, "Where does Oren Talvik live?") == ["Orland"]
    assert await values(kb, "When was Brea Holt born?") == []
    assert "motto" in (await kb.ontology()).properties


@pytest.mark.models
@every_format
async def test_a_released_sqlite_store_opens(fixture, tmp_path):
    folder = shutil.copytree(FIXTURES / fixture / "sqlite", tmp_path / "kb")
    async with open_sqlite(folder) as store, agents_on(store) as kb:
        await carries_on(kb)


@pytest.mark.models
@every_format
async def test_a_released_neo4j_store_opens(fixture, empty_neo4j):
    neo4j_text.load(empty_neo4j, FIXTURES / fixture / "neo4j.jsonl")
    async with open_neo4j(empty_neo4j.uri, empty_neo4j.auth) as store, agents_on(store) as kb:
        await carries_on(kb)


@pytest.mark.models
@every_format
async def test_a_released_dump_is_restored(fixture, kb):
    await kb.restore(FIXTURES / fixture / "dump.jsonl")
    await carries_on(kb)


@pytest.fixture
def later_release(monkeypatch):
    """Makes this a release that is some formats ahead, with the steps that lead there."""

    def become(migrations, *steps):
        monkeypatch.setattr(format_version, "CURRENT", NOW + len(steps))
        monkeypatch.setattr(migrations, "STEPS", migrations.STEPS | dict(enumerate(steps, NOW + 1)))

    return become


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(LATEST / "sqlite", tmp_path / "old")


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.sqlite*")}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def running(statement):
    return lambda db: db.execute(statement)


async def just_open(opening):
    async with opening:
        pass


def test_sqlite_is_upgraded_once_however_many_open_it_together(folder, later_release):
    later_release(
        sqlite_migrations,
        {"graph": running("CREATE TABLE marks (n)"), "records": running("UPDATE gaps SET count = count + 1")},
        {"graph": running("INSERT INTO marks VALUES (1)")},
    )
    with ThreadPoolExecutor(6) as openers:
        list(openers.map(lambda _: asyncio.run(just_open(open_sqlite(folder))), range(6)))
    assert sql(folder / "graph.sqlite", "SELECT * FROM marks") == [(1,)]
    assert sql(folder / "records.sqlite", "SELECT count FROM gaps") == [(2,)]
    assert [sql(path, "PRAGMA user_version") for path in folder.glob("*.sqlite")] == [[(NOW + 2,)]] * 2


@pytest.mark.parametrize(
    "failing", [running("DELETE FROM nothing"), lambda db: db.executescript("DELETE FROM pages; nonsense")]
)
async def test_an_upgrade_that_fails_halfway_leaves_both_sqlite_files_as_they_were(
    folder, later_release, failing
):
    before = files_of(folder)
    first = {"graph": running("DROP TABLE evidence"), "records": running("DELETE FROM diffs")}
    later_release(sqlite_migrations, first, {"records": failing})
    with pytest.raises(LivingKBError, match=f"could not be upgraded to format {NOW + 2}, and is as it was"):
        await just_open(open_sqlite(folder))
    assert files_of(folder) == before


async def test_a_crash_between_the_two_files_is_made_good(folder, later_release):
    sql(folder / "records.sqlite", f"PRAGMA user_version = {NOW + 1}")
    step = {"graph": running("CREATE TABLE marks (n)"), "records": running("DELETE FROM gaps")}
    later_release(sqlite_migrations, step)
    await just_open(open_sqlite(folder))
    assert sql(folder / "graph.sqlite", "SELECT * FROM marks") == []
    assert sql(folder / "records.sqlite", "SELECT count(*) FROM gaps") == [(1,)]


@pytest.mark.parametrize("newer", ["graph", "records"])
async def test_one_newer_sqlite_file_leaves_the_older_one_untouched(folder, later_release, newer):
    sql(folder / f"{newer}.sqlite", f"PRAGMA user_version = {NOW + 2}")
    before = files_of(folder)
    later_release(sqlite_migrations, {})
    with pytest.raises(InvalidInput, match=f"{newer}.sqlite is in format {NOW + 2}.*upgrade LivingKB"):
        await just_open(open_sqlite(folder))
    assert files_of(folder) == before


async def test_a_process_stops_writing_once_a_later_release_has_upgraded_its_files(folder):
    async with open_sqlite(folder) as store:
        sql(folder / "records.sqlite", f"PRAGMA user_version = {NOW + 1}")
        with pytest.raises(Unavailable, match="a newer LivingKB has upgraded"):
            await store.records.put("shelf", {0: b""})


@pytest.fixture
def old_neo4j(empty_neo4j):
    neo4j_text.load(empty_neo4j, LATEST / "neo4j.jsonl")
    yield empty_neo4j
    empty_neo4j.query("DROP INDEX mark IF EXISTS")


MARK_INDEX = "CREATE INDEX mark IF NOT EXISTS FOR (n:Mark) ON (n.id)"


def cypher(statement, *schema):
    async def run(transaction):
        await (await transaction.run(statement)).consume()

    return neo4j_migrations.MigrationStep(run, schema)


def marks_in(server):
    """The format, the Mark nodes, and the indexes on them."""
    (found,) = server.query("MATCH (h:Head) RETURN h.format AS format, COUNT { (:Mark) } AS marks")
    return found["format"], found["marks"], len(server.query("SHOW INDEXES WHERE name = 'mark'"))


async def test_neo4j_is_upgraded_once_however_many_open_it_together(old_neo4j, later_release):
    later_release(neo4j_migrations, cypher("CREATE (:Mark)", MARK_INDEX), neo4j_migrations.MigrationStep())
    await asyncio.gather(*(just_open(open_neo4j(old_neo4j.uri, old_neo4j.auth)) for _ in range(4)))
    assert marks_in(old_neo4j) == (NOW + 2, 1, 1)


async def test_an_upgrade_that_fails_halfway_leaves_neo4j_as_it_was(old_neo4j, later_release, tmp_path):
    neo4j_text.save(old_neo4j, tmp_path / "before")
    later_release(
        neo4j_migrations, cypher("MATCH (n:Claim) DETACH DELETE n", MARK_INDEX), cypher("RETURN 1/0")
    )
    with pytest.raises(LivingKBError, match="could not be upgraded"):
        await just_open(open_neo4j(old_neo4j.uri, old_neo4j.auth))
    neo4j_text.save(old_neo4j, tmp_path / "after")
    assert (tmp_path / "after").read_text() == (tmp_path / "before").read_text()


async def test_neo4j_takes_up_a_schema_change_that_stopped(old_neo4j, later_release):
    later_release(neo4j_migrations, cypher("CREATE (:Mark)", "nonsense", MARK_INDEX))
    with pytest.raises(LivingKBError, match="but for its schema"):
        await just_open(open_neo4j(old_neo4j.uri, old_neo4j.auth))
    later_release(neo4j_migrations, cypher("CREATE (:Mark)", MARK_INDEX))
    await just_open(open_neo4j(old_neo4j.uri, old_neo4j.auth))
    assert marks_in(old_neo4j) == (NOW + 1, 1, 1)


@pytest.mark.models
async def test_an_older_dump_is_upgraded_as_it_is_read(quick_kb, monkeypatch):
    current = (LATEST / "dump.jsonl").read_bytes()
    older = [("commit" if kind == "revision" else kind, content) for kind, content in lines_of(current)]
    older = sealed([("livingkb_dump", {"format": NOW - 1}), *older[1:], ("obsolete", {})])
    monkeypatch.setattr(dump_migrations, "STEPS", {})
    with pytest.raises(InvalidInput, match=f"format {NOW - 1}, which this LivingKB cannot upgrade"):
        await quick_kb.restore(io.BytesIO(older))

    def step(kind, content):
        return [] if kind == "obsolete" else [("revision" if kind == "commit" else kind, content)]

    dump_migrations.STEPS[NOW] = step
    await quick_kb.restore(io.BytesIO(older))
    assert (await exported(quick_kb)).count(b'{"revision":') == current.count(b'{"revision":')
    await carries_on(quick_kb)
