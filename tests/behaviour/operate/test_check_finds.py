"""`check` finds each kind of violation that is planted in a sound KB, behind LivingKB's back."""

import asyncio
import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from livingkb.bootstrap import Assembly
from livingkb_console.audit.tally import FAULTS, MOST_LISTED
from livingkb_contracts.knowledge.claims import Claim, Evidence, Value
from livingkb_runtime.settings.model import Settings
from livingkb_store.neo4j import open_neo4j
from livingkb_store.sqlite import open_sqlite
from tests.fixtures import neo4j_text
from tests.support.agents import agents_on, fact, give

pytestmark = pytest.mark.models

SILK = Claim(subject="calder_mill", property="industry", object=Value(value="silk"))
SILK_EVIDENCE = Evidence(source_id="mill", version=1, quote="wool", locator="fact 1")


async def build(open_store):
    """The plants below go by these revisions."""
    async with open_store() as store, agents_on(store) as kb:
        said = [fact("Calder Mill", "industry", trade) for trade in ("wool", "flax")]
        more = [fact("Calder Mill", "headquarters", "Avik"), fact("Calder Mill", "looms", "many")]
        await give(kb, "mill", *said, *more)  # 1
        await give(kb, "mill", said[0], *more)  # 2
        text = "The weir holds back the river."
        await kb.ingest(text=text, source_id="weir", statements_only=True, approve=True)  # 3
        await give(kb, "works", fact("Lorne Ferry", "industry", "rope"))  # 4
        await kb.merge("lorne_ferry", "calder_mill", approve=True)  # 5
        await give(kb, "last", fact("Sarn Foundry", "industry", "iron"))  # 6
        await kb.ingest(facts=[fact("Pellam Works", "industry", "tin")], source_id="waiting")
        assert (await kb.check()).ok


class Folder:
    def __init__(self, path):
        self.path = path

    def open(self):
        return open_sqlite(self.path)

    def run(self, sql, cypher):
        with self._connection() as db:
            db.executescript(sql)

    def change_record(self, source_id, version, change):
        with self._connection() as db:
            where, key = "WHERE source_id = ? AND version = ?", (source_id, version)
            record = json.loads(db.execute(f"SELECT body FROM diffs {where}", key).fetchone()[0])
            change(record)
            db.execute(f"UPDATE diffs SET body = ?, status = ? {where}", (*_stored(record), *key))

    def change_pages(self, start, change):
        with self._connection() as db:
            for row, body in db.execute("SELECT rowid, body FROM pages WHERE shelf LIKE ?", [f"{start}%"]):
                db.execute("UPDATE pages SET body = ? WHERE rowid = ?", (_repacked(body, change), row))

    def _connection(self):
        db = sqlite3.connect(self.path / "graph.sqlite", isolation_level=None)
        db.execute("ATTACH ? AS records", [str(self.path / "records.sqlite")])
        return closing(db)


class Server:
    def __init__(self, server):
        self.server = server

    def open(self):
        return open_neo4j(self.server.uri, self.server.auth)

    def run(self, sql, cypher):
        self.server.query(cypher)

    def change_record(self, source_id, version, change):
        match = f"MATCH (d:Diff {{source_id: '{source_id}', version: {version}}})"
        record = json.loads(self.server.query(f"{match} RETURN d.body AS body")[0]["body"])
        change(record)
        body, status = _stored(record)
        self.server.query(f"{match} SET d.body = $body, d.status = $status", body=body, status=status)

    def change_pages(self, start, change):
        query = "MATCH (p:Page) WHERE p.shelf STARTS WITH $start RETURN elementId(p) AS id, p.body AS body"
        pages = self.server.query(query, start=start)
        self.server.query(
            "UNWIND $pages AS page MATCH (p:Page) WHERE elementId(p) = page.id SET p.body = page.body",
            pages=[page | {"body": _repacked(page["body"], change)} for page in pages],
        )


def _stored(record):
    return json.dumps(record), record["status"]


def _repacked(body, change):
    return zlib.compress(change(zlib.decompress(body)))


@pytest.fixture(scope="module", params=["sqlite", "neo4j"])
def copy_of_sound_kb(request, tmp_path_factory):
    saved = tmp_path_factory.mktemp("sound") / "kb"
    if request.param == "sqlite":
        asyncio.run(build(Folder(saved).open))
        return lambda path: Folder(shutil.copytree(saved, path))
    server = request.getfixturevalue("neo4j")
    server.wipe()
    asyncio.run(build(Server(server).open))
    neo4j_text.save(server, saved)

    def copy(_):
        server.wipe()
        neo4j_text.load(server, saved)
        return Server(server)

    return copy


@pytest.fixture
def stored(copy_of_sound_kb, tmp_path):
    return copy_of_sound_kb(tmp_path / "kb")


async def report_on(stored):
    async with stored.open() as store:
        return await Assembly(store, Settings()).console.auditor.check()


def raw(sql, cypher):
    return lambda stored: stored.run(sql, cypher)


def record(source_id, version, **fields):
    return lambda stored: stored.change_record(source_id, version, lambda record: record.update(fields))


def decision(**fields):
    def change(record):
        record["decisions"]["1"].update(fields)

    return lambda stored: stored.change_record("mill", 1, change)


def pages(start, old, new):
    return lambda stored: stored.change_pages(start, lambda page: page.replace(old, new))


def evidence_of(value, sql, cypher):
    return raw(
        f"{sql} WHERE claim IN (SELECT n FROM claims WHERE value = '{value}')",
        f"MATCH (e:Evidence)-->(:Claim {{value: '{value}'}}) {cypher}",
    )


def claim_of(value, sql, cypher):
    return raw(
        f"UPDATE claims SET {sql} WHERE value = '{value}'",
        f"MATCH (c:Claim {{value: '{value}'}}) SET {cypher}",
    )


def planted(revision):
    """A claim with the right ids, and a quote that really is in its source."""
    evidence_id = SILK_EVIDENCE.id_for(SILK.id)
    return raw(
        f"""INSERT INTO claims (n, id, subject, property, kind, value, target, since, position)
            VALUES (99, x'{SILK.id}', 'calder_mill', 'industry', 'text', 'silk', 'silk', {revision}, 9);
        INSERT INTO evidence SELECT x'{evidence_id}', 99, n, {revision}, NULL, 'fact 1', 'wool', 0, 0, NULL
            FROM origins WHERE source_id = 'mill' AND version = 1""",
        f"""MATCH (n:Entity {{id: 'calder_mill'}})
        CREATE (n)<-[:SUBJECT]-(:Claim {{id: '{SILK.id}', subject: n.id, property: 'industry', kind: 'text',
            value: 'silk', target: 'silk', negated: false, since: {revision}, position: 9}})
        <-[:SUPPORTS]-(:Evidence {{id: '{evidence_id}', open_id: '{evidence_id}', claim: '{SILK.id}',
            opened: {revision}, source_id: 'mill', version: 1, quote: 'wool', locator: 'fact 1'}})""",
    )


def declared(section, name, fields):
    body = json.dumps({"section": section, "name": name, "fields": fields, "explicit": True})
    return raw(
        f"INSERT INTO declarations VALUES (4, 0, '{section}:{name}', '{body}', NULL)",
        f"CREATE (:Declaration {{opened: 4, position: 0, id: '{section}:{name}', body: '{body}'}})",
    )


WOOL = SILK.model_copy(update={"object": Value(value="wool")}).id
# By what is done: the plant, and the codes that must be among those reported.
PLANTS = {
    "a claim is added to a diff": (planted(1), "claim_not_approved"),
    "a claim is added to a merge": (planted(5), "claim_not_approved"),
    "a claim is added to no revision": (planted(99), "entry_without_revision"),
    "an excluded claim is stored": (decision(exclude=[WOOL]), "claim_not_approved"),
    "a rejected diff is applied": (decision(decision="reject"), "not_approved"),
    "another digest was approved": (decision(digest="0" * 24), "wrong_digest"),
    "a proposal is changed": (pages("proposed/", b'"iron"', b'"gold"'), "proposal_altered"),
    "a record is deleted": (
        raw(
            "DELETE FROM diffs WHERE source_id = 'mill' AND version = 1",
            "MATCH (d:Diff {source_id: 'mill', version: 1}) DELETE d",
        ),
        "no_record version_lost",
    ),
    "a diff passes for purged": (record("last", 1, purged=True), "purge_not_approved"),
    "another source's claim is ended": (
        evidence_of("wool", "UPDATE evidence SET closed = 6", "SET e.closed = 6 REMOVE e.open_id"),
        "ending_not_approved",
    ),
    "a source is retitled": (
        raw(
            "UPDATE sources SET body = json_set(body, '$.title', 'Gazette') WHERE id = 'last'",
            "MATCH (s:Source {id: 'last'}) SET s.title = 'Gazette'",
        ),
        "source_not_approved",
    ),
    "a value is changed": (
        claim_of("iron", "value = 'gold'", "c.value = 'gold'"),
        "claim_altered claim_not_approved",
    ),
    "a quote is changed": (
        evidence_of("iron", "UPDATE evidence SET quote = 'gold'", "SET e.quote = 'gold'"),
        "evidence_altered quote_not_in_source",
    ),
    "a cell is changed": (pages("source/", b'"iron"', b'"gold"'), "quote_not_in_source"),
    "a text is shifted": (pages("source/", b'"The weir', b'"  The weir'), "quote_not_in_source"),
    "evidence cites another version": (
        raw(
            "UPDATE origins SET version = 7 WHERE source_id = 'last'",
            "MATCH (e:Evidence)-->(:Claim {value: 'iron'}) SET e.version = 7",
        ),
        "evidence_without_source",
    ),
    "a source is deleted": (
        raw("DELETE FROM sources WHERE id = 'last'", "MATCH (s:Source {id: 'last'}) DETACH DELETE s"),
        "source_missing",
    ),
    "evidence is deleted": (
        evidence_of("iron", "DELETE FROM evidence", "DETACH DELETE e"),
        "claim_without_evidence claim_lost",
    ),
    "moved evidence is deleted": (
        raw(
            "DELETE FROM evidence WHERE opened = 5 AND quote = 'rope'",
            "MATCH (e:Evidence {opened: 5, quote: 'rope'}) DETACH DELETE e",
        ),
        "claim_lost",
    ),
    "a name is deleted": (
        raw(
            "DELETE FROM claims WHERE value = 'Sarn Foundry'",
            "MATCH (c:Claim {value: 'Sarn Foundry'}) DETACH DELETE c",
        ),
        "evidence_without_claim entity_unnamed stray_key",
    ),
    "a wording is declared": (
        declared("properties", "industry", {"says": ["{subject} is failing at {object}."]}),
        "declaration_not_approved ontology_stale",
    ),
    "a property of no type is declared": (declared("properties", "x", {"of": ["Nil"]}), "ontology_unsound"),
    "a declaration is deleted": (
        raw("DELETE FROM declarations", "MATCH (d:Declaration) DELETE d"),
        "declaration_lost claim_misfits",
    ),
    "a key points at another entity": (
        raw(
            "UPDATE search_keys SET entity = 'avik' WHERE key = 'name:sarn foundry'",
            "MATCH (k:SearchKey {key: 'name:sarn foundry'}) SET k.entity = 'avik'",
        ),
        "missing_key stray_key",
    ),
    "an excerpt is cut otherwise": (
        raw("UPDATE excerpts SET start = 4, id = 'x'", "MATCH (x:Excerpt) SET x.start = 4, x.id = 'x'"),
        "missing_excerpt stray_excerpt",
    ),
    "an excerpt ends before its statement": (
        raw("UPDATE excerpts SET closed = 6", "MATCH (x:Excerpt) SET x.closed = 6"),
        "stray_excerpt",
    ),
    "a claim is filed under another value": (
        claim_of("iron", "target = 'x'", "c.target = 'x'"),
        "claim_misfiled",
    ),
    "a claim is wired wrongly": (
        raw(
            "UPDATE evidence SET origin = 99 WHERE opened = 6",
            "MATCH (c:Claim {value: 'iron'}), (n:Entity {id: 'avik'}) CREATE (c)-[:SUBJECT]->(n)",
        ),
        "claim_misfiled",
    ),
    "a name is backdated": (claim_of("Lorne Ferry", "since = 1", "c.since = 1"), "claim_misdated"),
    "a statement mentions another entity": (
        raw(
            """INSERT INTO mentions SELECT 'avik', claim, evidence FROM excerpts WHERE opened = 3;
            UPDATE evidence SET rest = json_set(rest, '$.mentions', json_array('x')) WHERE opened = 3""",
            """MATCH (e:Evidence {opened: 3}), (n:Entity {id: 'avik'})
            CREATE (e)-[:MENTIONS]->(n) SET e.mentions = ['x']""",
        ),
        "stray_mention missing_mention",
    ),
    "a revision is deleted": (
        raw("DELETE FROM revisions WHERE number = 4", "MATCH (r:Revision {number: 4}) DELETE r"),
        "revision_missing commit_lost",
    ),
    "the head is set back": (
        raw("UPDATE head SET revision = 5", "MATCH (h:Head) SET h.revision = 5"),
        "revision_beyond_head",
    ),
    "a diff stops short": (
        raw(
            "UPDATE revisions SET steps = 2 WHERE number = 6",
            "MATCH (r:Revision {number: 6}) SET r.steps = 2",
        ),
        "commit_lost",
    ),
    "a step is skipped": (
        raw(
            "UPDATE revisions SET step = 1 WHERE number = 4", "MATCH (r:Revision {number: 4}) SET r.step = 1"
        ),
        "steps_wrong",
    ),
    "a diff is applied again": (
        raw(
            """INSERT INTO revisions SELECT 7, diff_id, 2, 0, 1, time FROM revisions WHERE number = 6;
            UPDATE head SET revision = 7""",
            """MATCH (r:Revision {number: 6}), (h:Head) SET h.revision = 7
            CREATE (again:Revision) SET again = r {.*, number: 7, attempt: 2}""",
        ),
        "applied_twice",
    ),
    "evidence is doubled": (
        raw(
            """DROP INDEX evidence_by_claim; CREATE INDEX evidence_by_claim ON evidence (claim);
            INSERT INTO evidence SELECT * FROM evidence WHERE opened = 6""",
            """MATCH (e:Evidence {opened: 6})-[:SUPPORTS]->(c)
            CREATE (twin:Evidence)-[:SUPPORTS]->(c) SET twin = e {.*, open_id: null}""",
        ),
        "evidence_open_twice",
    ),
    "a withdrawn claim is back": (
        evidence_of("flax", "UPDATE evidence SET closed = NULL", "SET e.closed = null, e.open_id = e.id"),
        "withdrawal_lost",
    ),
    "submissions are deleted": (
        raw(
            "DELETE FROM pages WHERE shelf LIKE 'source/%'",
            "MATCH (p:Page) WHERE p.shelf STARTS WITH 'source/' DELETE p",
        ),
        "parts_lost",
    ),
    "a diff is approved by nobody": (record("waiting", 1, status="approved"), "stuck"),
    "a purge erases nothing": (record("mill", 2, kind="purge"), "purge_incomplete"),
    "a page is garbled": (pages("review/", b"{", b"<"), "unreadable"),
}


@pytest.mark.parametrize(("plant", "codes"), PLANTS.values(), ids=PLANTS)
async def test_it_is_found_when(stored, plant, codes):
    plant(stored)
    report = await report_on(stored)
    found = {(each.code, promise.number) for promise in report.promises for each in promise.violations}
    assert not report.ok
    assert found >= {(code, FAULTS[code][0]) for code in codes.split()}


def test_every_kind_of_violation_is_planted():
    assert {code for _, codes in PLANTS.values() for code in codes.split()} == FAULTS.keys()


async def test_a_violation_names_its_claim_diff_and_revision_and_no_other_promise(stored):
    planted(1)(stored)
    async with stored.open() as store:
        diff_id = (await store.reader.revision(1)).diff_id
    report = await report_on(stored)
    assert [promise.total for promise in report.promises] == [1, 0, 0, 0, 0]
    (violation,) = report.promises[0].violations
    assert (violation.item, violation.diff_id, violation.revision) == (SILK.id, diff_id, 1)


async def test_the_list_is_capped_and_the_total_is_not(stored):
    stored.run(
        """WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 50)
        INSERT INTO search_keys SELECT 'name:x', 'avik', 1000 + n FROM numbers""",
        "UNWIND range(1, 50) AS n CREATE (:SearchKey {key: 'name:x', entity: 'avik', claim: toString(n)})",
    )
    promise = (await report_on(stored)).promises[2]
    assert (len(promise.violations), promise.total) == (MOST_LISTED, 50)
