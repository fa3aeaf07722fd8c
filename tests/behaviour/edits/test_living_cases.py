"""Knowledge that changes, from plain text, on both stores."""

import pytest

from livingkb.stages import stages_of
from livingkb_contracts.messages import Decided
from livingkb_runtime.bus.memory import InProcessBus
from tests.support.agents import agents_on, values

pytestmark = pytest.mark.models

FOUNDERS = "Who founded Lorne Ferry?"


async def tell(kb, source_id, text):
    diff = await kb.ingest(text=text, source_id=source_id, approve=True)
    assert diff.status == "committed", diff
    return diff


async def test_what_a_retracted_source_said_is_in_no_answer_summary_or_search(kb):
    await tell(kb, "a", "Isa Brenholt is a potter.")
    await tell(kb, "b", "Isa Brenholt lives in Tarnwick.")
    questions = ["Who is Isa Brenholt?", "Where does Isa Brenholt live?", "Tell me about Isa Brenholt"]
    assert await values(kb, questions[1]) == ["Tarnwick"]
    await kb.retract("b", approve=True)
    shown = [await kb.ask(question) for question in questions]
    shown += [await kb.card("isa_brenholt"), await kb.query(subject="Isa Brenholt", infer=True)]
    assert not [each for each in shown if "tarnwick" in each.model_dump_json().lower()]
    assert await kb.cards("Tarnwick") == []
    assert (await kb.ask("Who lives in Tarnwick?")).values == []
    assert await values(kb, "What is the occupation of Isa Brenholt?") == ["potter"]


async def test_a_claim_of_two_sources_cites_the_one_that_is_left_and_then_goes(kb):
    for source_id in "ab":
        await tell(kb, source_id, "Dunmere is located in Orland.")
    await kb.retract("a", approve=True)
    reply = await kb.ask("Where is Dunmere?")
    assert (reply.values, [item.source_id for item in reply.citations]) == (["Orland"], ["b"])
    await kb.retract("b", approve=True)
    assert (await kb.ask("Where is Dunmere?")).status == "card_missing"


async def test_a_later_fact_does_not_displace_one_that_it_resembles(kb):
    await tell(kb, "a", "Neva Corlis works at Brightmoor.")
    diff = await tell(kb, "b", "Neva Corlis is a member of the Brightmoor Chess Club.")
    assert (diff.conflicts, diff.counts.withdrawn) == ([], 0)
    assert await values(kb, "Where does Neva Corlis work?") == ["Brightmoor"]
    assert await values(kb, "What is Neva Corlis a member of?") == ["Brightmoor Chess Club"]


async def test_a_new_version_withdraws_what_it_no_longer_says(kb):
    both = "Lorne Ferry was founded by Avi Strand and Brea Holt."
    await tell(kb, "ferry", both)
    diff = await tell(kb, "ferry", "Lorne Ferry was founded by Avi Strand.")
    assert [claim.object.label for claim in await kb.items(diff.diff_id, "withdrawn")] == ["Brea Holt"]
    assert [item.text for item in await kb.items(diff.diff_id, "withdrawn_statements")] == [both]
    assert await values(kb, FOUNDERS) == ["Avi Strand"]
    assert await kb.cards("Brea Holt") == []
    await tell(kb, "ferry", both)
    assert await values(kb, FOUNDERS) == ["Avi Strand", "Brea Holt"]
    assert [await values(kb, FOUNDERS, as_of=revision) for revision in (0, 2)] == [[], ["Avi Strand"]]


async def test_the_same_text_and_approval_twice_make_one_source_one_claim_and_one_commit(store):
    bus, text = InProcessBus(), "Calder Mill was founded in 1874."
    async with agents_on(store, bus) as kb:
        first, second = [await kb.ingest(text=text) for _ in range(2)]
        assert first.diff_id == second.diff_id
        for _ in range(2):
            assert (await kb.approve(first.diff_id, digest=first.digest)).status == "committed"
        (committer,) = (stage for stage in stages_of("commit", kb.assembly) if stage.takes is Decided)
        await committer.agent(Decided(diff_id=first.diff_id))
        found = (await kb.query(subject="Calder Mill", property="founded")).items
        assert [len(each) for each in (await kb.sources(), found, await kb.history())] == [1, 1, 1]
        assert (await store.reader.head()).revision == 1
