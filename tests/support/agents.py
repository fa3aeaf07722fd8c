"""The agents on any store and bus, and ways to look at what they did."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from livingkb import AsyncKB
from livingkb.api.local import LocalBackend
from livingkb.bootstrap import Assembly
from livingkb.stages import SERVICES
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.diffs import DiffRepository

# Only so that a broken test ends. Nothing is asserted about speed.
GIVE_UP_SECONDS = 180


@asynccontextmanager
async def agents_on(store, bus=None, services=SERVICES, **settings):
    assembly = Assembly(store, Settings(**settings))
    async with assembly.agents(services, bus or InProcessBus()), aclosing(assembly):
        kb = AsyncKB(LocalBackend(assembly), assembly.settings)
        kb.assembly = assembly
        yield kb


async def eventually(check):
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while True:
            result = check()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.02)


async def knowledge(store):
    """Everything that the graph holds now, in a form that two stores can be compared by."""
    snapshot = await Graph(store.reader).snapshot()
    source_ids = {record.source.id async for record in DiffRepository(store.records).all(["committed"])}
    claims = {
        source_id: [claim async for page in snapshot.claims_from(source_id) for claim in page]
        for source_id in source_ids
    }
    sources = await store.reader.sources(source_ids, snapshot.revision)
    return {
        "claims": claims,
        "sources": set(sources),
        "ontology": snapshot.ontology,
        "revision": snapshot.revision,
    }


def fact(subject, property, object, **more):
    return {"subject": subject, "property": property, "object": object, **more}


async def give(kb, source_id, *facts):
    diff = await kb.ingest(facts=facts, source_id=source_id, approve=True)
    assert diff.status == "committed", diff
    return diff


async def values(kb, question, **options):
    return (await kb.ask(question, **options)).values


async def claim_id(kb, subject, property, object=None):
    found = (await kb.query(subject=subject, property=property)).items
    (claim,) = (each for each in found if object in (None, each.object.label))
    return claim.id


async def clean(kb):
    report = await kb.check()
    assert [each for promise in report.promises for each in promise.violations] == []
    assert report.ok
    return report
