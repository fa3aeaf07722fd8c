"""A large diff is linked a part at a time where it can be, with the outcome of linking it whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from livingkb_planning.linking import cross_part_mentions
from livingkb_planning.packed_sets import PackedSet
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, clean, fact, give, knowledge


@given(st.lists(st.text("ab岚ÿ", max_size=3)), st.text("ab岚ÿ", max_size=3))
def test_a_packed_set_is_a_set(members, other):
    packed = PackedSet()
    assert [packed.add(each) for each in members] == [
        each not in members[:n] for n, each in enumerate(members)
    ]
    assert (sorted(packed), len(packed)) == (sorted(set(members)), len(set(members)))
    assert (other in packed) == (other in members)


async def imported(folder):
    rows = [f"Firm {n},{1800 + n % 200}" for n in range(5_200)]
    rows[10], rows[5_000] = "Calder Mill,1874", "CALDER MILL,1874"
    rows[20], rows[4_000] = "Lorne Ferry,1902", "Lorne Ferry,1955"
    rows[3_000], rows[3_500] = "Sarn Foundry Ltd,1850", "Pellam Works,1921"
    folder.mkdir()
    (folder / "firms.csv").write_text("\n".join(["Name,Founded", *rows]))
    async with open_sqlite(folder / "kb") as store, agents_on(store) as kb:
        await give(
            kb, "first", fact("Sarn Foundry", "founded", "1850"), fact("Pellam Works", "founded", "1921")
        )
        diff = await kb.ingest(folder / "firms.csv", source_id="firms")
        assert (await kb.approve(diff.diff_id)).status == "committed"
        await clean(kb)
        return diff.counts, await knowledge(store)


@pytest.mark.slow
async def test_namesakes_far_apart_and_stored_ones_are_linked_as_in_a_small_diff(tmp_path, monkeypatch):
    counts, known = await imported(tmp_path / "by parts")
    monkeypatch.setattr(cross_part_mentions, "_FEW_PARTS", 1_000)
    assert (counts, known) == await imported(tmp_path / "whole")
    assert counts.link_questions
