"""SIGKILL of the commit service between two steps of a diff, on real Kafka and real Neo4j."""

import asyncio
import signal
from collections import Counter
from contextlib import contextmanager

from neo4j import GraphDatabase

import livingkb
from livingkb_documents.drafts import FACTS_PER_PART
from tests.support.agents import clean, eventually, fact, give, values

STEPS = 4
PEOPLE = (STEPS - 1) * FACTS_PER_PART
HOW_MANY = "How many people were born in Avik?"
FOUNDED = "When was Calder Mill founded?"


@contextmanager
def stopping_before(server, revision):
    """Revision numbers are unique, so Neo4j makes a writer wait while an open transaction has its number."""
    with (
        GraphDatabase.driver(server.uri, auth=server.auth) as driver,
        driver.session() as session,
        session.begin_transaction() as transaction,
    ):
        transaction.run("CREATE (:Revision {number: $number})", number=revision).consume()
        yield
        transaction.rollback()


def steps_written(server, diff_id):
    """(step, of how many) for each transaction of the diff that Neo4j holds."""
    rows = server.query(
        "MATCH (r:Revision {diff_id: $id}) RETURN r.step AS step, r.steps AS steps ORDER BY r.number",
        id=diff_id,
    )
    return [(row["step"], row["steps"]) for row in rows]


def first_steps(count):
    return [(step, STEPS) for step in range(count)]


async def what_readers_see(kb):
    return {
        "founded": await values(kb, FOUNDED),
        "people": await values(kb, HOW_MANY),
        "history": [event.diff_id for event in await kb.history()],
        "sources": [(source.id, source.version) for source in await kb.sources()],
        "revision": (await clean(kb)).revision,
    }


async def keep_asking(kb, heard):
    while True:
        heard[tuple(await values(kb, FOUNDED))] += 1
        heard[tuple(await values(kb, HOW_MANY))] += 1
        await asyncio.sleep(0.2)


async def test_a_commit_killed_between_its_steps_shows_nothing_and_then_all_once(cluster):
    commit, neo4j, heard = cluster.processes["commit"], cluster.neo4j, Counter()
    async with livingkb.open_async(cluster.urls["console"]) as kb, asyncio.TaskGroup() as tasks:
        old = await give(kb, "register", fact("Calder Mill", "founded", "1874"))
        before = await what_readers_see(kb)
        assert (before["founded"], before["people"]) == (["1874"], [])

        # The first step brings the new year, and only the last withdraws the old one.
        people = [fact(f"Person {n}", "place_of_birth", "Avik") for n in range(PEOPLE)]
        new = await kb.ingest(facts=[fact("Calder Mill", "founded", "1901"), *people], source_id="register")
        asking = tasks.create_task(keep_asking(kb, heard))

        with stopping_before(neo4j, old.revision + STEPS):
            with stopping_before(neo4j, old.revision + 3):
                approving = tasks.create_task(kb.approve(new.diff_id))
                await eventually(lambda: steps_written(neo4j, new.diff_id) == first_steps(2))
                commit.kill()
            assert commit.child.returncode == -signal.SIGKILL
            assert (await kb.diff(new.diff_id)).status == "approved"
            assert await what_readers_see(kb) == before
            assert steps_written(neo4j, new.diff_id) == first_steps(2)

            commit.start()
            await eventually(lambda: steps_written(neo4j, new.diff_id) == first_steps(3))
            assert await what_readers_see(kb) == before
            assert heard.keys() == {("1874",), ()}

        assert (await approving).status == "committed"
        after = await what_readers_see(kb)
        asking.cancel()

    assert heard.keys() <= {("1874",), (), ("1901",), (str(PEOPLE),)}
    assert (after["founded"], after["people"]) == (["1901"], [str(PEOPLE)])
    assert Counter(after["history"]) == {old.diff_id: 1, new.diff_id: 1}
    assert (after["sources"], after["revision"]) == ([("register", 2)], old.revision + STEPS)
    assert steps_written(neo4j, new.diff_id) == first_steps(STEPS)
    assert neo4j.query(
        """MATCH (c:Claim {property: 'place_of_birth'})<-[:SUPPORTS]-(e:Evidence)
        RETURN count(DISTINCT c) AS claims, count(e) AS evidence"""
    ) == [{"claims": PEOPLE, "evidence": PEOPLE}]
