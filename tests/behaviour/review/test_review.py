"""Nothing is known until it is approved, and what is approved is what was seen."""

import asyncio

import pytest

from livingkb import InvalidInput, NotFound, WrongState
from livingkb.stages import stages_of
from livingkb_contracts.messages import Decided
from tests.support.agents import fact, give, values

BORN = "Where was Mara Quist born?"
IN_AVIK = fact("Mara Quist", "place_of_birth", "Avik")
IN_BREA = fact("Mara Quist", "place_of_birth", "Brea")
POTTER = fact("Mara Quist", "occupations", "potter")


async def test_nothing_is_known_until_it_is_approved(kb):
    diff = await kb.ingest(facts=[IN_AVIK])
    assert (diff.status, diff.counts.claims, diff.counts.new_entities) == ("pending", 1, 2)
    assert (await kb.ask(BORN)).status == "card_missing"
    assert (await kb.approve(diff.diff_id, digest=diff.digest)).status == "committed"
    assert await values(kb, BORN) == ["Avik"]


async def test_a_rejected_diff_changes_nothing_and_can_be_proposed_again(kb):
    first = await kb.ingest(facts=[IN_AVIK])
    assert (await kb.reject(first.diff_id, note="unsure")).decision.note == "unsure"
    assert (await kb.ask(BORN)).revision == 0
    second = await kb.ingest(facts=[IN_AVIK])
    assert (second.status, second.source_id) == ("pending", first.source_id)
    assert second.diff_id != first.diff_id


async def test_the_same_content_and_the_same_approval_twice_make_one_commit(kb):
    diffs = await asyncio.gather(*(kb.ingest(facts=[IN_AVIK]) for _ in range(3)))
    (diff_id,) = {diff.diff_id for diff in diffs}
    await asyncio.gather(kb.approve(diff_id), kb.approve(diff_id))
    assert (await kb.ingest(facts=[IN_AVIK], approve=True)).diff_id == diff_id
    reply = await kb.ask(BORN)
    assert (reply.revision, len(reply.citations), len(await kb.diffs())) == (1, 1, 1)


async def test_one_of_two_rival_decisions_is_refused(kb):
    diff = await kb.ingest(facts=[IN_AVIK])
    outcomes = await asyncio.gather(kb.approve(diff.diff_id), kb.reject(diff.diff_id), return_exceptions=True)
    assert [isinstance(outcome, WrongState) for outcome in outcomes].count(True) == 1


async def test_a_decision_must_name_the_present_digest(quick_kb):
    diff = await quick_kb.ingest(facts=[IN_AVIK])
    with pytest.raises(WrongState, match="changed since"):
        await quick_kb.approve(diff.diff_id, digest="old")
    with pytest.raises(NotFound):
        await quick_kb.approve("nothing", digest="old")


async def test_a_message_on_the_decisions_topic_approves_nothing(quick_kb):
    diff = await quick_kb.ingest(facts=[IN_AVIK])
    (commit,) = [stage for stage in stages_of("commit", quick_kb.assembly) if stage.takes is Decided]
    await commit.agent(Decided(diff_id=diff.diff_id, attempt=1))
    assert (await quick_kb.diff(diff.diff_id)).status == "pending"
    assert (await quick_kb.ask(BORN)).revision == 0


async def test_an_excluded_claim_takes_the_entity_that_only_it_needed(kb):
    diff = await kb.ingest(facts=[IN_AVIK, POTTER])
    birthplace, _ = await kb.claims(diff.diff_id)
    await kb.approve(diff.diff_id, exclude=[birthplace.id])
    assert (await kb.card("Mara Quist")).slots == {"occupations": "potter"}
    assert await kb.cards("Avik") == []


async def test_excluding_an_entity_or_a_declaration_excludes_its_claims(quick_kb):
    facts = [
        IN_AVIK,
        POTTER,
        fact("Mara Quist", "shoe size", "39"),
        fact("K4", "rating", "A", subject_type="Pump"),
    ]
    diff = await quick_kb.ingest(facts=facts)
    await quick_kb.approve(diff.diff_id, exclude=["avik", "properties:shoe_size", "types:Pump"])
    assert (await quick_kb.card("Mara Quist")).slots == {"occupations": "potter"}
    assert not {"shoe_size", "rating"} & set((await quick_kb.ontology()).properties)
    assert await quick_kb.cards("K4") == []


@pytest.mark.parametrize("choices", [{"exclude": ["mistyped"]}, {"resolutions": {"mistyped": "replace"}}])
async def test_a_mistyped_id_decides_nothing(quick_kb, choices):
    diff = await quick_kb.ingest(facts=[IN_AVIK])
    with pytest.raises(InvalidInput, match="mistyped"):
        await quick_kb.approve(diff.diff_id, **choices)
    assert (await quick_kb.diff(diff.diff_id)).status == "pending"


@pytest.mark.parametrize(
    ("choice", "expected"), [(None, ["Avik", "Brea"]), ("keep_old", ["Avik"]), ("replace", ["Brea"])]
)
async def test_a_conflict_is_shown_with_both_quotes_and_settled_as_chosen(kb, choice, expected):
    await give(kb, "a", IN_AVIK)
    diff = await kb.ingest(facts=[IN_BREA], source_id="b")
    (conflict,) = diff.conflicts
    assert (conflict.stored.evidence[0].quote, conflict.proposed.evidence[0].quote) == ("Avik", "Brea")
    await kb.approve(diff.diff_id, resolutions={conflict.id: choice} if choice else {})
    reply = await kb.ask(BORN)
    assert (reply.values, "Sources disagree." in reply.text) == (expected, choice is None)


async def test_a_denial_conflicts_with_what_it_denies(quick_kb):
    await give(quick_kb, "a", POTTER)
    assert (await give(quick_kb, "b", POTTER | {"negated": True})).counts.conflicts == 1
    assert (await quick_kb.ask("What is the occupation of Mara Quist?")).text.splitlines()[1:] == [
        "Sources disagree.",
        "The occupation of Mara Quist is potter. (source: a)",
        "Not true: The occupation of Mara Quist is potter. (source: b)",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (fact("Mill", "founded", "1867"), fact("Mill", "founded", "7 November 1867")),
        (fact("Mill", "headquarters", "Avik"), fact("Mill", "headquarters", "Avik, Orland")),
        (
            fact("Mill", "headquarters", "Avik", valid_to="1900"),
            fact("Mill", "headquarters", "Brea", valid_from="1900"),
        ),
        (fact("Mill", "products", "cloth"), fact("Mill", "products", "yarn")),
    ],
)
async def test_values_that_can_both_be_true_do_not_conflict(quick_kb, first, second):
    await give(quick_kb, "a", first)
    assert (await give(quick_kb, "b", second)).conflicts == []


async def test_a_diff_that_gained_a_conflict_goes_back_to_its_reviewer(kb):
    waiting = await kb.ingest(facts=[IN_BREA], source_id="b")
    await give(kb, "a", IN_AVIK)
    again = await kb.approve(waiting.diff_id, digest=waiting.digest)
    assert (again.status, again.attempt, len(again.conflicts)) == ("pending", 2, 1)
    assert await values(kb, BORN) == ["Avik"]
    with pytest.raises(WrongState):
        await kb.approve(waiting.diff_id, digest=waiting.digest)
    assert (await kb.approve(waiting.diff_id, digest=again.digest)).status == "committed"


async def test_a_graph_that_moved_harmlessly_is_no_obstacle(kb):
    waiting = await kb.ingest(facts=[POTTER], source_id="b")
    await give(kb, "a", IN_AVIK)
    assert (await kb.approve(waiting.diff_id, digest=waiting.digest)).status == "committed"
    assert (await kb.card("Mara Quist")).slots == {"place_of_birth": "Avik", "occupations": "potter"}


YEAR = {"valid_from": "2020", "valid_to": "2020"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (fact("Avik", "population_estimate", 5, **YEAR), fact("Avik", "population_estimate", 900, **YEAR)),
        (POTTER | YEAR, POTTER | {"negated": True}),
        (IN_AVIK | {"object_id": "Q1"}, IN_AVIK | {"object": "Avik, Orland", "object_id": "Q2"}),
    ],
)
async def test_values_that_cannot_both_be_true_conflict(quick_kb, first, second):
    await give(quick_kb, "a", first)
    assert len((await give(quick_kb, "b", second)).conflicts) == 1


async def test_a_diff_that_the_ontology_no_longer_allows_goes_back_to_its_reviewer(quick_kb):
    waiting = await quick_kb.ingest(facts=[fact("Mill", "tier", "bogus")])
    await quick_kb.apply_ontology({"properties": {"tier": {"choices": ["gold"]}}}, approve=True)
    again = await quick_kb.approve(waiting.diff_id)
    assert (again.status, again.counts.claims, again.counts.quarantined) == ("pending", 0, 1)
