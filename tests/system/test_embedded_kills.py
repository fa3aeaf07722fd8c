"""SIGKILL in embedded mode."""

import asyncio

import livingkb
from livingkb_store.sqlite import open_sqlite
from tests.support import workload
from tests.support.agents import eventually, fact, knowledge
from tests.support.commands import served


def at_work(kb, diff_id, status):
    """Waits until the diff is partly through `status`."""

    async def check():
        diff = await kb.diff(diff_id)
        assert diff.status == status, "the work ended before the kill"
        return diff.progress.done > 0

    return eventually(check)


async def test_a_server_killed_while_reading_and_committing_loses_and_repeats_nothing(tmp_path):
    folder = tmp_path / "kb"
    *small, table = workload.sources(tmp_path)
    with served(folder) as (server, url):

        def restart():
            server.kill()
            server.start()
            server.wait_until_ready()

        # Progress is watched on the folder, which answers at once however busy the server is.
        async with livingkb.open_async(url) as kb, livingkb.open_async(folder) as watch:
            for source in small:
                await kb.ingest(**source, approve=True)
            submitting = asyncio.create_task(kb.ingest(**table, wait=False))
            (diff,) = await eventually(lambda: watch.diffs(["received"]))
            await at_work(watch, diff.diff_id, "received")
            submitting.cancel()
            restart()
            assert (await kb.wait(diff.diff_id)).status == "pending"
            approving = asyncio.create_task(kb.approve(diff.diff_id))
            await eventually(lambda: watch.diffs(["approved"]))
            await at_work(watch, diff.diff_id, "approved")
            approving.cancel()
            server.kill()
            assert (await watch.diff(diff.diff_id)).status == "approved"
            assert (await watch.ask("Where is Firm 17 headquartered?")).status == "card_missing"
            restart()
            assert (await kb.wait(diff.diff_id)).status == "committed"
            replies = await workload.answers(kb)
    async with open_sqlite(folder) as store:
        assert (await knowledge(store), replies) == await workload.clean_run(tmp_path)


async def test_a_waiting_process_takes_over_when_the_lock_frees(tmp_path):
    with served(tmp_path) as (server, _):
        async with livingkb.open_async(tmp_path) as kb:
            facts = [fact(f"Firm {n}", "industry", "wool") for n in range(5_000)]
            diff = await kb.ingest(facts=facts, wait=False)
            await at_work(kb, diff.diff_id, "received")
            server.kill()
            assert (await kb.wait(diff.diff_id)).counts.claims == len(facts)
