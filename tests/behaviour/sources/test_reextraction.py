"""Reading stored sources again, once the ontology has a new property."""

import pytest

from livingkb import NotFound, WrongState
from tests.support.agents import fact, give, values

TEXT = "Mara Quist was born in Oslo.\n\nCalder Mill is insured by Pellam Mutual.\n"
INSURER = {"of": "Thing", "value": "Organization", "says": ["{subject} is insured by {object}."]}
AVI, BREA = (fact("Lorne Ferry", "founded_by", name) for name in ("Avi Strand", "Brea Holt"))


async def declare(kb):
    assert (await kb.apply_ontology({"properties": {"insurer": INSURER}}, approve=True)).status == "committed"


async def mark(kb, diff, **fields):
    await kb.assembly.diff_repo.update(diff.diff_id, lambda now: now.model_copy(update=fields))


@pytest.mark.models
async def test_a_new_property_is_found_in_a_source_whose_file_is_gone(kb, tmp_path):
    (path := tmp_path / "mill.md").write_text(TEXT)
    origin = {"title": "Register", "url": "https://example.org/r", "authors": ("Edda Marsh",), "year": 1990}
    first = await kb.ingest(path, approve=True, **origin)
    path.unlink()
    assert (await kb.reextract(first.source_id)).status == "unchanged"
    await declare(kb)
    diff = await kb.reextract(first.source_id, approve=True)
    assert [claim.property for claim in await kb.claims(diff.diff_id)] == ["insurer"]
    assert (diff.counts.statements, diff.counts.withdrawn) == (0, 0)
    assert await values(kb, "What is the insurer of Calder Mill?") == ["Pellam Mutual"]
    (source,) = await kb.sources()
    assert source.model_dump(include={*origin, "version"}) == origin | {"version": 3}
    path.write_text(TEXT)
    assert (await kb.ingest(path, **origin)).diff_id == first.diff_id


@pytest.mark.models
async def test_asking_twice_gives_one_diff_and_rejecting_it_leaves_the_file_no_new_work(quick_kb):
    first = await quick_kb.ingest(text=TEXT, source_id="a", approve=True)
    await declare(quick_kb)
    diff = await quick_kb.reextract("a")
    assert (diff.status, (await quick_kb.reextract("a")).diff_id) == ("pending", diff.diff_id)
    await quick_kb.reject(diff.diff_id)
    assert (await quick_kb.ingest(text=TEXT, source_id="a")).diff_id == first.diff_id
    again = await quick_kb.reextract("a", reconsider=True)
    assert (again.counts.claims, (await quick_kb.assembly.diff_repo.get(again.diff_id)).reconsider) == (
        1,
        True,
    )


async def test_a_newer_version_must_be_decided_first_and_a_rejected_one_is_not_read(quick_kb):
    await give(quick_kb, "a", AVI)
    newer = await quick_kb.ingest(facts=[BREA], source_id="a")
    with pytest.raises(WrongState, match=newer.diff_id):
        await quick_kb.reextract("a")
    await quick_kb.reject(newer.diff_id)
    assert (await quick_kb.reextract("a", approve=True)).status == "unchanged"
    assert await values(quick_kb, "Who founded Lorne Ferry?") == ["Avi Strand"]


async def test_only_a_version_in_force_is_read_again(quick_kb):
    await quick_kb.ingest(facts=[AVI], source_id="pending")
    await give(quick_kb, "retracted", AVI)
    await quick_kb.retract("retracted", approve=True)
    await mark(quick_kb, await give(quick_kb, "undone", AVI), undone_by="another")
    await mark(quick_kb, await give(quick_kb, "purged", AVI), purged=True)
    for source_id in ("pending", "retracted", "undone", "purged"):
        with pytest.raises(WrongState, match="no ingested version in force"):
            await quick_kb.reextract(source_id)
    with pytest.raises(NotFound):
        await quick_kb.reextract("unheard of")
