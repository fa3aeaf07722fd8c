"""Consensus is set by people or imported. The system only suggests a level, from independent sources."""

import pytest

from livingkb import InvalidInput, NotFound
from livingkb_contracts.diffs.sources import Submission
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, give
from tests.support.llm import llm_endpoint, suggesting

MILL = "Calder Mill"


async def founded(kb, source_id, year="1874", **origin):
    submission = Submission(facts=[fact(MILL, "founded", year)], source_id=source_id, **origin)
    await kb.approve((await kb.assembly.console.submissions.submit(submission)).diff_id)


async def agreed(kb):
    for source_id in "abc":
        await founded(kb, source_id)


@pytest.mark.parametrize(
    ("years", "level"),
    [
        (["1874", "1874"], None),
        (["1874", "1880"], None),
        (["1874", "March 1874", "21 March 1874"], "consensus_high"),
        (["1874", "1874", "1880"], "consensus_mixed"),
        (["1874", "1874", "1880", "1880"], "controversial"),
    ],
)
async def test_the_level_follows_how_many_agree_and_dispute(quick_kb, years, level):
    for number, year in enumerate(years):
        await founded(quick_kb, f"source {number}", year)
    suggestion = await quick_kb.suggest_consensus(MILL)
    assert (suggestion.level, suggestion.diff is not None) == (level, level is not None)
    assert suggestion.reasoning.startswith(f"{len(years)} independent sources")


async def test_sources_that_mostly_speak_of_different_things_suggest_nothing(quick_kb):
    await agreed(quick_kb)
    await give(quick_kb, "d", fact(MILL, "products", "cloth"), fact(MILL, "industry", "wool"))
    assert (await quick_kb.suggest_consensus(MILL)).level is None


async def test_a_suggestion_is_a_diff_and_the_next_one_replaces_it(kb):
    await agreed(kb)
    first = await kb.suggest_consensus(MILL)
    assert (first.diff.status, first.diff.kind, first.diff.reason) == ("pending", "addition", first.reasoning)
    assert (await kb.card(MILL)).consensus_level == "unassessed"
    await kb.approve(first.diff.diff_id)
    card = await kb.card(MILL)
    assert (card.consensus_level, card.entity_type) == ("consensus_high", "Organization")
    assert first.reasoning in [reference.notes for reference in card.evidence]
    assert (await kb.suggest_consensus(MILL)).diff is None
    await founded(kb, "d", "1880")
    second = await kb.suggest_consensus(MILL)
    assert (await kb.approve(second.diff.diff_id)).conflicts == []
    assert (await kb.card(MILL)).consensus_level == "consensus_mixed"


async def test_versions_authors_sites_and_hand_edits_add_no_voice(quick_kb):
    await founded(quick_kb, "a", "March 1874")
    await founded(quick_kb, "a", authors=["Mara Quist"])
    await founded(quick_kb, "b", authors=["Quist, Mara", "Oren Talvik"], url="https://news.example.co.uk/1")
    await founded(quick_kb, "https://www.example.co.uk/2")
    await founded(quick_kb, "c", url="https://other.co.uk/")
    await founded(quick_kb, "added:1")
    suggestion = await quick_kb.suggest_consensus(MILL)
    assert suggestion.independent_sources == [["a", "b", "https://www.example.co.uk/2"], ["c"]]
    assert suggestion.level is None


@pytest.mark.models
async def test_a_copied_sentence_adds_no_voice(quick_kb):
    texts = ["Calder Mill was founded in 1874.", "Calder Mill was established in 1874."]
    for source_id, text in zip("abc", [*texts, f"It rained. {texts[0]}"], strict=True):
        await quick_kb.ingest(text=text, source_id=source_id, approve=True)
    assert (await quick_kb.suggest_consensus(MILL)).independent_sources == [["a", "c"], ["b"]]


async def test_a_persons_level_is_never_overridden(quick_kb):
    await agreed(quick_kb)
    earlier = (await quick_kb.suggest_consensus(MILL)).diff
    await give(quick_kb, "added:1", fact(MILL, "consensus_level", "frontier_early"))
    later = await quick_kb.suggest_consensus(MILL)
    assert (later.level, later.current, later.diff) == ("consensus_high", "frontier_early", None)
    again = await quick_kb.approve(earlier.diff_id)
    assert (again.status, len(again.conflicts)) == ("pending", 1)


async def test_a_persons_level_outranks_an_approved_suggestion(quick_kb):
    for source_id, year in zip("abc", ("1874", "1874", "1880"), strict=True):
        await founded(quick_kb, source_id, year)
    await quick_kb.approve((await quick_kb.suggest_consensus(MILL)).diff.diff_id)
    added = await quick_kb.add(MILL, "consensus_level", "historical_record", approve=True)
    assert (await quick_kb.card(MILL)).consensus_level == "historical_record"
    await quick_kb.undo(added.diff_id, approve=True)
    assert (await quick_kb.card(MILL)).consensus_level == "consensus_mixed"


async def test_a_namesake_is_assessed_by_its_id(quick_kb):
    await give(quick_kb, "other", fact(MILL, "products", "flour", subject_id="M1"))
    for source_id in "abc":
        await give(quick_kb, source_id, fact(MILL, "founded", "1874", subject_id="M2"))
    with pytest.raises(InvalidInput, match="give one id"):
        await quick_kb.suggest_consensus(MILL)
    with pytest.raises(NotFound):
        await quick_kb.suggest_consensus("Lorne Ferry")
    await quick_kb.approve((await quick_kb.suggest_consensus("M2")).diff.diff_id)
    levels = [(await quick_kb.card(name)).consensus_level for name in ("M1", "M2")]
    assert levels == ["unassessed", "consensus_high"]


@pytest.mark.models
async def test_neither_prose_nor_an_llm_can_assess(tmp_path):
    rated = "Calder Mill is rated controversial."
    text = f"# {MILL}\n\n{rated}\n\nConsensus level: consensus_high\n\nEpistemic type: expert_opinion"
    with llm_endpoint() as endpoint:
        endpoint.replies = [suggesting((MILL, "consensus_level", "controversial", rated))]
        async with open_sqlite(tmp_path) as store, agents_on(store, **endpoint.settings) as kb:
            says = {"says": ["{subject} is rated {object}."]}
            await kb.apply_ontology({"properties": {"consensus_level": says}}, approve=True)
            diff = await kb.ingest(text=text)
            assert {claim.property for claim in await kb.claims(diff.diff_id)}.isdisjoint(
                {"consensus_level", "epistemic_type"}
            )
            refused = {item.text for item in await kb.items(diff.diff_id, "quarantined")}
            assert refused == {"Calder Mill / consensus_level / controversial"}
