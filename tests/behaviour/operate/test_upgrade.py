"""A KB that the first release left at work carries on, and its wrong joins can be parted."""

import json
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from livingkb_runtime.bus.kafka import KafkaBus
from livingkb_runtime.bus.outbox import resume_unfinished
from livingkb_runtime.bus.port import BusRecord
from livingkb_store.graph.reader import Range
from livingkb_store.neo4j import open_neo4j
from livingkb_store.sqlite import open_sqlite
from tests.fixtures import neo4j_text
from tests.support.agents import agents_on, clean, values
from tests.support.commands import livingkb
from tests.support.tables import saved

UNFINISHED = Path(__file__).parents[2] / "fixtures" / "format_1" / "unfinished"
# Opens the store, and is killed when the upgrade comes to its second batch of claims.
KILLED_WHILE_UPGRADING = """
import asyncio, os, signal, sys
from pathlib import Path
from livingkb_store import neo4j, sqlite

module = sqlite.format_2 if len(sys.argv) == 2 else neo4j.format_2
measured, batches = module.measured, []

def dying(rows):
    batches.append(rows)
    return measured(rows) if len(batches) < 2 else os.kill(os.getpid(), signal.SIGKILL)

async def main(place, *auth):
    store = neo4j.open_neo4j(place, auth if any(auth) else None) if auth else sqlite.open_sqlite(Path(place))
    async with store:
        pass

module.measured, module._CLAIMS_AT_ONCE = dying, 3
asyncio.run(main(*sys.argv[1:]))
"""


def killed_while_upgrading(*place):
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_UPGRADING, *map(str, place)], check=False)
    assert done.returncode == -signal.SIGKILL


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(UNFINISHED / "sqlite", tmp_path / "old")


async def founded(kb, **options):
    found = (await kb.query(property="founded", **options)).items
    return [claim.object.value for claim in found if claim.subject.label.startswith("Firm")]


async def is_as_it_was_approved(kb):
    assert await founded(kb) == ["1900"] * 8
    assert await values(kb, "Where was Mara Quist born?") == ["Salem"]
    assert [watch.source_id for watch in await kb.watches()] == ["mills"]
    reader = kb.assembly.graph.reader
    ids = await reader.claim_ids_between("length", Range("m"), (await reader.head()).revision, 9)
    assert [(await reader.claims([key], 99))[0].subject for key in ids] == ["lorne", "tarn"]


async def finishes_its_work(kb):
    latest = {diff.source_id: await kb.wait(diff.diff_id) for diff in await kb.diffs()}
    assert [latest[name].status for name in ("firms", "decisions")] == ["committed"] * 2
    for name in ("waiting", "accepted", "extracted", "linked", "proposed"):
        assert (await kb.approve(latest[name].diff_id, digest=latest[name].digest)).status == "committed"
    assert await values(kb, "When was Accepted Works founded?") == ["1960"]
    assert await founded(kb) == ["1950"] * 8
    assert await founded(kb, as_of=latest["firms"].revision - 1) == ["1900"] * 8
    await clean(kb)


async def test_a_folder_is_upgraded_after_a_kill_and_carries_on(folder):
    killed_while_upgrading(folder)
    with closing(sqlite3.connect(folder / "graph.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    async with open_sqlite(folder) as store, agents_on(store) as kb:
        await is_as_it_was_approved(kb)
        await resume_unfinished(kb.assembly.diff_repo)
        await finishes_its_work(kb)


async def test_neo4j_is_upgraded_after_a_kill_and_takes_the_messages_left_in_kafka(
    empty_neo4j, kafka_settings
):
    neo4j_text.load(empty_neo4j, UNFINISHED / "neo4j.jsonl")
    killed_while_upgrading(empty_neo4j.uri, *(empty_neo4j.auth or ("", "")))
    assert empty_neo4j.query("MATCH (h:Head) RETURN h.format AS format") == [{"format": 1}]
    left = map(json.loads, (UNFINISHED / "messages.jsonl").read_text().splitlines())
    records = [
        BusRecord(each["topic"], json.loads(each["value"])["diff_id"], each["value"].encode())
        for each in left
    ]
    bus = KafkaBus(kafka_settings)
    async with open_neo4j(empty_neo4j.uri, empty_neo4j.auth) as store, agents_on(store, bus) as kb:
        await is_as_it_was_approved(kb)
        await bus.publish(records)
        await finishes_its_work(kb)


async def test_a_dump_that_ends_inside_a_diff_is_restored(kb):
    await kb.restore(UNFINISHED / "dump.jsonl")
    assert set(await founded(kb)) in ({"1900"}, {"1950"})
    await finishes_its_work(kb)


async def test_check_lists_the_wrong_joins_and_still_passes(kb):
    await kb.restore(UNFINISHED / "dump.jsonl")
    notes = [note for note in (await clean(kb)).notes if "looks like" in note]
    assert [note.partition(" entities")[0] for note in notes] == [
        "“Joss Emberly” (joss_emberly) looks like 2",
        "“Salem” (salem) looks like 2",
        "“Sarn” (sarn) looks like 3",
        "“Talvia” (talvia) looks like 2",
    ]
    assert notes[1].endswith("`livingkb split salem --source west`")


@pytest.mark.slow
def test_the_commands_that_check_gives_part_them(folder):
    def ask(question):
        return json.loads(livingkb("ask", question, "--json", "--kb", folder).stdout)

    assert ask("Was Mara Quist born in Norland?")["truth"] == "true"
    commands = re.findall("`livingkb (split .*?)`", livingkb("check", "--kb", folder).stdout)
    assert len(commands) == 5
    for command in commands:
        livingkb(*shlex.split(command), "--approve", "--kb", folder)
    assert "looks like" not in livingkb("check", "--kb", folder).stdout
    assert ask("Was Mara Quist born in Norland?")["truth"] == "unknown"
    assert ask("What is the population of Sarn, Velden?")["values"] == ["300"]


async def test_giving_a_table_again_parts_its_rows(folder, tmp_path):
    staff = saved(
        tmp_path, "Employee ID,Name,Salary / 101,Joss Emberly,50000 / 102,Joss Emberly,90000", "staff.csv"
    )
    async with open_sqlite(folder) as store, agents_on(store) as kb:
        await kb.ingest(staff, source_id="staff", approve=True)
        assert await values(kb, "What is the salary of Joss Emberly?", entity_id="joss_emberly") == ["50000"]
