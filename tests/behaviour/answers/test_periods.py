"""Questions about a time: answered from periods, and never from a date that no source gave."""

import pytest

from livingkb import InvalidInput
from tests.support.agents import fact, give, values
from tests.support.audit import audit


def held(subject, name, value, start=None, end=None, **more):
    return fact(subject, name, value, valid_from=start, valid_to=end, **more)


FACTS = [
    held("Brightmoor", "ceo", "Al Roth", None, "2012"),
    held("Brightmoor", "ceo", "Ida Voss", "2012", "2018"),
    held("Brightmoor", "ceo", "Tom Rask", "2019"),
    held("Pellam", "ceo", "Una Lind"),
    held("Corvo", "ceo", "Ann Berg", "2000"),
    held("Corvo", "ceo", "Bo Dahl", "2010"),
    held("Dunlin", "ceo", "Cy Ek", "2000", "2005"),
    held("Dunlin", "ceo", "Di Falk", "2990"),
    held("Ida Voss", "place_of_birth", "Avik"),
    held("Tom Rask", "place_of_birth", "Brea"),
    held("Ida Voss", "employer", "Calder Mill", "1999", "2011"),
    held("Ida Voss", "employer", "Pellam"),
    held("Ida Voss", "spouse", "Piet Aldous", "2001", "2009"),
    held("Ida Voss", "spouse", "Jon Lund", "2014"),
    held("Tom Rask", "employer", "Calder Mill", "2000", "2010", negated=True),
    held("Tom Rask", "employer", "Corvo", "2015", negated=True),
]
VALUES = {
    "Who was CEO of Brightmoor in 2015?": ["Ida Voss"],
    "In 2015, who was Brightmoor's chief executive?": ["Ida Voss"],
    "Who was CEO of Brightmoor in 2012?": ["Al Roth", "Ida Voss"],
    "Who was CEO of Brightmoor in 2018?": ["Ida Voss"],
    "Who was CEO of Brightmoor on 4 May 2020?": ["Tom Rask"],
    "Who was CEO of Brightmoor before 2019?": ["Al Roth", "Ida Voss"],
    "Who was CEO of Brightmoor after 2018?": ["Tom Rask"],
    "Who was CEO of Brightmoor between 2015 and 2020?": ["Ida Voss", "Tom Rask"],
    "Who was CEO of Brightmoor from 2013 to 2015?": ["Ida Voss"],
    "Who was CEO of Brightmoor until 2018?": ["Ida Voss"],
    "Who has been CEO of Brightmoor since 2021?": ["Tom Rask"],
    "Who became CEO of Brightmoor in 2012?": ["Ida Voss"],
    "Who is the CEO of Brightmoor?": ["Tom Rask"],
    "Who is the current CEO of Pellam?": ["Una Lind"],
    "Who was the CEO of Brightmoor?": ["Al Roth", "Ida Voss"],
    "Who is the former CEO of Corvo?": ["Ann Berg"],
    "Who was CEO of Corvo in 2005?": ["Ann Berg"],
    "Who was CEO of Corvo in 2010?": ["Bo Dahl"],
    "Who was CEO in 2015?": ["Bo Dahl", "Ida Voss"],
    "Who is the CEO?": ["Bo Dahl", "Tom Rask", "Una Lind"],
    "When was Ida Voss CEO of Brightmoor?": ["2012/2018"],
    "When did Jon Lund marry Ida Voss?": ["2014/.."],
    "Which company was Ida Voss CEO of in 2015?": ["Brightmoor"],
    "Who worked for Calder Mill in 2005?": ["Ida Voss"],
    "Who was Piet Aldous married to in 2005?": ["Ida Voss"],
    "Who did Ida Voss marry in 2014?": ["Jon Lund"],
    "Who was the spouse of the CEO of Brightmoor in 2015?": ["Jon Lund"],
    "Where was the CEO of Brightmoor born?": ["Brea"],
    "Where was the CEO of Brightmoor in 2015 born?": ["Avik"],
}
MISSING = [
    "Who was CEO of Pellam in 2015?",
    "Who was CEO of Pellam?",
    "Who was CEO of Brightmoor in 2005?",
    "Who was CEO of Brightmoor in June 2018?",
    "Who was CEO of Brightmoor in 2990?",
    "Who became CEO of Brightmoor in 2015?",
    "Who is the CEO of Dunlin?",
    "Who was CEO in 1950?",
    "Who worked for Pellam in 2015?",
    "Where does Ida Voss work now?",
    "Who did Ida Voss marry in 2005?",
]
UNANSWERED = [
    "Where was Ida Voss born in 1990?",
    "Where was the CEO of Brightmoor born in 2015?",
    "Where in 2015 was the CEO of Brightmoor born?",
    "Who was CEO of Brightmoor on 31 February 2015?",
    "Who was the first CEO of Brightmoor?",
    "When was Una Lind CEO of Pellam?",
]
TRUTHS = {
    "Was Ida Voss CEO of Brightmoor in 2015?": "true",
    "Was Ida Voss not the CEO of Brightmoor in 2015?": "false",
    "Was Ida Voss the CEO of Brightmoor?": "true",
    "Was Ida Voss CEO of Brightmoor in 2020?": "unknown",
    "Is Ida Voss still the CEO of Brightmoor?": "unknown",
    "Is Tom Rask the CEO of Brightmoor?": "true",
    "Is Ann Berg the CEO of Corvo?": "unknown",
    "Is Di Falk the CEO of Dunlin?": "unknown",
    "Was Una Lind CEO of Pellam in 2015?": "unknown",
    "Did Tom Rask work for Calder Mill in 2005?": "false",
    "Did Tom Rask work for Calder Mill in 2015?": "unknown",
    "Does Tom Rask work for Corvo?": "false",
}


async def ask_all(kb, questions, **options):
    snapshot = await kb.assembly.graph.snapshot()
    replies = {question: await kb.ask(question, **options) for question in questions}
    for reply in replies.values():
        await audit(reply, snapshot)
    return replies


async def test_a_question_gets_the_values_that_held_at_its_time(kb):
    await give(kb, "a", *FACTS)
    replies = await ask_all(kb, VALUES)
    assert {question: sorted(reply.values) for question, reply in replies.items()} == VALUES
    assert replies["Who was CEO of Corvo in 2005?"].raw_answer == "The CEO of Corvo was Ann Berg. (from 2000)"
    assert "Left out: 1 more" in replies["Who was CEO of Corvo in 2010?"].text
    assert "Left out" not in replies["Who was CEO of Brightmoor until 2018?"].text


@pytest.mark.models
async def test_a_value_that_is_not_known_to_hold_then_is_no_answer(quick_kb):
    await give(quick_kb, "a", *FACTS)
    for question, reply in (await ask_all(quick_kb, MISSING)).items():
        assert (reply.status, reply.values) == ("field_missing", []), question
        assert reply.notes_for_user.startswith("Stored, and not known to hold"), question
    for question, reply in (await ask_all(quick_kb, UNANSWERED)).items():
        assert (reply.values, reply.truth) == ([], None), question


async def test_yes_or_no_at_a_time(quick_kb):
    await give(quick_kb, "a", *FACTS)
    replies = await ask_all(quick_kb, TRUTHS, mode="reasoning")
    assert {question: reply.truth for question, reply in replies.items()} == TRUTHS
    assert replies["Was Una Lind CEO of Pellam in 2015?"].assumed_truth is None
    assert "Bo Dahl" in replies["Is Ann Berg the CEO of Corvo?"].text


async def test_a_query_at_a_date(quick_kb):
    await give(quick_kb, "a", *FACTS)
    found = await quick_kb.query(property="ceo", at=2015)
    assert sorted(item.object.value for item in found.items) == ["Bo Dahl", "Ida Voss"]
    assert (await quick_kb.query("Brightmoor", "ceo", "Ida Voss", at="2015-06")).truth == "true"
    assert (await quick_kb.query("Pellam", "ceo", "Una Lind", at=2015)).truth == "unknown"
    with pytest.raises(InvalidInput, match="is not a date"):
        await quick_kb.query("Brightmoor", at="soon")


async def test_a_tables_start_and_end_date_its_one_changing_column(quick_kb, tmp_path):
    tables = {
        "terms.csv": "company,CEO,from,to\nAcme,Ann Berg,2001,2009\nAcme,Bo Dahl,2010,present\n"
        "Corvo,Cy Ek,2001,unknown\nDunlin,Di Falk,2009,2001\n",
        "unclear.csv": "company,CEO,headquarters,from,to\nPellam,Una Lind,Avik,2001,2009\n",
    }
    for name, text in tables.items():
        (tmp_path / name).write_text(text)
        await quick_kb.ingest(tmp_path / name, approve=True)
    assert await values(quick_kb, "Who was CEO in 2005?") == ["Ann Berg"]
    assert await values(quick_kb, "Who is the CEO of Acme?") == ["Bo Dahl"]
    undated = [item for item in (await quick_kb.query(property="ceo")).items if not item.valid_from]
    assert sorted(item.object.value for item in undated) == ["Di Falk", "Una Lind"]
    assert await values(quick_kb, "Who is the CEO of Corvo?") == []


PROSE = {
    "Ida Voss was CEO of Brightmoor from 2012 to 2018.": ("2012", "2018", None),
    "Tom Rask has been CEO of Brightmoor since 2019.": ("2019", None, None),
    "Al Roth was the CEO of Brightmoor until 2011.": (None, "2011", None),
    "From March 2001 to 2004, Ann Berg was CEO of Brightmoor.": ("2001-03", "2004", None),
    "Bo Dahl was CEO of Brightmoor from about 1990 to 1995.": (None, None, "was"),
    "Runa Holt is the former CEO of Calder Mill.": (None, "unknown", None),
    "Eva Lund was CEO of Pellam Works in 2016.": (None, None, "was"),
}


@pytest.mark.models
async def test_prose_gives_the_periods_that_it_states(quick_kb):
    text = "\n\n".join([*PROSE, "Ida Voss is not the CEO of Calder Mill."])
    await quick_kb.ingest(text=text, approve=True)
    claims = (await quick_kb.query(property="ceo", negated=False)).items
    read = {c.evidence[0].quote: (c.valid_from, c.valid_to, c.evidence[0].qualifier) for c in claims}
    assert read == PROSE
    assert not (await quick_kb.query(property="employer", negated=True)).items
    assert await values(quick_kb, "Who was CEO of Brightmoor in 2015?") == ["Ida Voss"]
    assert await values(quick_kb, "Who is the CEO?") == ["Tom Rask"]
    assert await values(quick_kb, "Who is the CEO of Calder Mill?") == []
    former = await quick_kb.ask("Who was the CEO of Calder Mill?")
    assert former.raw_answer == "The CEO of Calder Mill was Runa Holt. (ended, date not known)"
    statuses = [
        (await quick_kb.ask(f"Who was CEO of Pellam Works in {year}?")).status for year in (2016, 2017)
    ]
    assert statuses == ["quoted", "field_missing"]
