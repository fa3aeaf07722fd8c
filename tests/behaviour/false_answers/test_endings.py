"""A sentence that ends a job or a membership ends the claim, through review."""

from datetime import date

import pytest

from tests.support.agents import clean, fact, give, values

pytestmark = pytest.mark.models

WORKS = "Ilka Morrow works for Velmor."
LEFT = "Ilka Morrow left Velmor and now works for Brightmoor."
HELD = f"{WORKS} Ida Voss is the CEO of Brightmoor. Jon Aske is a member of the Harbour Guild."


async def say(kb, source_id, text):
    return await kb.ingest(text=text, source_id=source_id, approve=True)


async def truth(kb, question):
    return (await kb.ask(question)).truth


async def assert_she_has_moved(kb):
    assert await truth(kb, "Does Ilka Morrow work for Velmor?") == "unknown"
    assert await truth(kb, "Did Ilka Morrow work for Velmor?") == "true"
    assert await values(kb, "Who works for Velmor?") == []
    assert await values(kb, "Where does Ilka Morrow work?") == ["Brightmoor"]
    assert (await kb.card("Ilka Morrow")).slots["employer"] == "Brightmoor"


async def test_the_second_text_proposes_to_end_the_first_and_undo_restores_it(kb):
    await say(kb, "first", WORKS)
    diff = await kb.ingest(text=LEFT, source_id="second")
    assert diff.notes == [f"This ends “Ilka Morrow works or worked for Velmor.” (first), by “{LEFT}”"]
    assert await truth(kb, "Does Ilka Morrow work for Velmor?") == "true"
    await kb.approve(diff.diff_id)
    await assert_she_has_moved(kb)
    await clean(kb)
    await kb.undo(diff.diff_id, approve=True)
    assert await truth(kb, "Does Ilka Morrow work for Velmor?") == "true"
    assert await values(kb, "Who works for Velmor?") == ["Ilka Morrow"]


@pytest.mark.parametrize(
    "texts", [[LEFT.replace("left", "resigned from"), WORKS], [f"{WORKS} {LEFT}"], [f"{LEFT} {WORKS}"]]
)
async def test_the_order_and_the_number_of_sources_do_not_matter(kb, texts):
    diffs = [await say(kb, f"text {number}", text) for number, text in enumerate(texts)]
    assert any("will count as ended" in note for note in diffs[-1].notes) == (len(texts) == 2)
    await assert_she_has_moved(kb)


async def test_a_reviewer_who_leaves_the_ending_out_keeps_the_job(kb):
    await say(kb, "first", WORKS)
    diff = await kb.ingest(text="Ilka Morrow left Velmor.", source_id="second")
    await kb.approve(diff.diff_id, exclude=[claim.id for claim in await kb.claims(diff.diff_id)])
    assert await truth(kb, "Does Ilka Morrow work for Velmor?") == "true"


async def test_a_ceo_who_steps_down_is_no_rival_of_the_next(kb):
    await say(kb, "first", "Ida Voss is the CEO of Brightmoor.")
    diff = await say(kb, "second", "Ida Voss stepped down as CEO. Tom Rask is the CEO of Brightmoor.")
    assert diff.conflicts == await kb.conflicts() == []
    assert await values(kb, "Who is the CEO of Brightmoor?") == ["Tom Rask"]
    assert await values(kb, "Who was the CEO of Brightmoor?") == ["Ida Voss"]
    asked = (f"Is {name} the CEO of Brightmoor?" for name in ("Tom Rask", "Ida Voss"))
    assert [await truth(kb, question) for question in asked] == ["true", "unknown"]
    assert (await kb.reextract("second")).status == "unchanged"


async def test_an_end_without_a_date_gives_no_date_and_spares_a_later_spell(kb):
    job = fact("Ilka Morrow", "employer", "Velmor")
    await give(kb, "a", job | {"valid_from": "2005", "valid_to": "unknown"})
    asked = (f"Did Ilka Morrow work for Velmor in {year}?" for year in (2005, 2010))
    assert [await truth(kb, question) for question in asked] == ["true", "unknown"]
    assert await values(kb, "When did Ilka Morrow work for Velmor?") == ["2005/"]
    await give(kb, "b", job | {"valid_from": "2020"})
    assert await truth(kb, "Does Ilka Morrow work for Velmor?") == "true"


async def test_no_rule_builds_on_a_job_that_has_ended(kb):
    rule = {"if": ["?who employer Velmor"], "then": "?who has_property insured"}
    await kb.apply_ontology({"rules": [rule]}, approve=True)
    truths = []
    for number, text in enumerate((WORKS, LEFT)):
        await say(kb, f"text {number}", text)
        truths.append((await kb.query("Ilka Morrow", "has_property", "insured")).truth)
    assert truths == ["true", "unknown"]


async def test_a_bare_left_is_a_job_only_where_the_kb_has_the_name_as_an_employer(kb):
    await give(kb, "a", fact("Jo Lind", "employer", "Velmor"), fact("Jo Lind", "place_of_birth", "Avik"))
    text = (
        "Ilka Morrow left Velmor in 2018. Tom Rask left Tarnwick in 1990. Ida Voss left Avik to join Globex."
    )
    await say(kb, "b", text)
    jobs = (await kb.query(property="employer")).items
    assert {(job.subject.label, job.valid_to) for job in jobs} == {("Jo Lind", None), ("Ilka Morrow", "2018")}


@pytest.mark.parametrize("town", ["Leeds", "Tarnwick"])
async def test_one_who_left_a_town_for_a_job_did_not_work_for_the_town(quick_kb, town):
    await say(quick_kb, "a", LEFT.replace("Velmor", town))
    await say(quick_kb, "b", f"Tom Rask left {town} to join Globex.")
    assert await truth(quick_kb, f"Did Ilka Morrow work for {town}?") != "true"
    assert town not in [job.object.label for job in (await quick_kb.query(property="employer")).items]


JOB, GUILD = {"employer": "unknown"}, {"member_of": "unknown"}
OFFICE = dict.fromkeys(("ceo", "key_people", "employer"), "unknown")
ENDS = {
    "Ilka Morrow left Velmor.": JOB,
    "Ilka Morrow left Velmor in March 2019 to join Globex.": {"employer": "2019-03"},
    f"Ilka Morrow left Velmor in {date.today().year}.": JOB,
    "After leaving Velmor, Ilka Morrow joined Globex.": JOB,
    "Ilka Morrow resigned from Velmor on 4 May 2019.": {"employer": "2019-05-04"},
    "Ilka Morrow quit her job at Velmor.": JOB,
    "Ilka Morrow retired from Velmor in 2015.": {"employer": "2015"},
    "Ilka Morrow was dismissed by Velmor.": JOB,
    "Velmor fired Ilka Morrow.": JOB,
    "Ilka Morrow was laid off by Velmor.": JOB,
    "Ilka Morrow no longer works for Velmor.": JOB,
    "Ilka Morrow is no longer with Velmor.": JOB,
    "Ilka Morrow doesn't work for Velmor any more.": JOB,
    "Ilka Morrow stopped working for Velmor in 2012.": {"employer": "2012"},
    "Ilka Morrow used to work for Velmor.": JOB,
    "Ilka Morrow is a former Velmor employee.": JOB,
    "Ilka Morrow is an ex-employee of Velmor.": JOB,
    "Ida Voss stepped down as CEO of Brightmoor in 2018.": dict.fromkeys(OFFICE, "2018"),
    "Ida Voss resigned as chief executive of Brightmoor.": OFFICE,
    "Ida Voss is no longer the CEO of Brightmoor.": OFFICE,
    "Ida Voss is the former CEO of Brightmoor.": OFFICE,
    "Ida Voss left Brightmoor in 2020.": OFFICE | {"employer": "2020"},
    "Jon Aske left the Harbour Guild in 2001.": {"member_of": "2001"},
    "Jon Aske was expelled from the Harbour Guild.": GUILD,
    "Jon Aske is no longer a member of the Harbour Guild.": GUILD,
    "Jon Aske is a former member of the Harbour Guild.": GUILD,
}
ENDS_NOTHING = [
    "Ilka Morrow left Velmor's office.",
    "Ilka Morrow left Velmor at noon.",
    "Ilka Morrow left Velmor for lunch.",
    "Ilka Morrow left Velmor a fortune.",
    "Ilka Morrow may have left Velmor.",
    "Ilka Morrow reportedly left Velmor.",
    "Ilka Morrow will leave Velmor.",
    "Ilka Morrow is leaving Velmor.",
    "Ilka Morrow plans to resign from Velmor.",
    "Ilka Morrow has not left Velmor.",
    "If Ilka Morrow left Velmor, the project would fail.",
    "Tom Rask said that Ilka Morrow left Velmor.",
    "Ilka Morrow left Velmor in 2010 but returned in 2012.",
    "Ilka Morrow no longer works for Velmor on Fridays.",
    "Ilka Morrow's brother left Velmor.",
    "Ilka Morrow fired Tom Rask.",
    "Ilka Morrow resigned from the board of Velmor.",
    "Ida Voss will step down as CEO of Brightmoor.",
]


async def test_each_way_of_saying_it_and_its_near_misses(kb):
    await say(kb, "held", HELD)
    read = {}
    for sentence in (*ENDS, *ENDS_NOTHING):
        diff = await kb.ingest(text=sentence)
        read[sentence] = {
            claim.property: claim.valid_to for claim in await kb.claims(diff.diff_id) if claim.valid_to
        }
        assert sum(note.startswith("This ends") for note in diff.notes) == len(read[sentence]), sentence
    assert read == ENDS | {sentence: {} for sentence in ENDS_NOTHING}
