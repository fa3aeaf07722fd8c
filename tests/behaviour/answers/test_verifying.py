"""Which sentences of a text approved knowledge bears out."""

import pytest

from livingkb import LimitExceeded
from livingkb_knowledge.inference import replay
from tests.support.agents import agents_on, fact, give
from tests.support.tables import give_table

pytestmark = pytest.mark.models

HANDBOOK = """# Staff handbook

## Time off

Every employee gets 22 days of paid vacation a year. Sick leave must be reported by 9:30 am.
Unused days cannot be carried over.

## Travel

The travel budget is $3,000 a year. For part-time staff, the travel budget is $1,200 a year.
You may fly business class if the flight is longer than ten hours. Hotels are reimbursed up to $180 a night.

## Equipment

New employees are given:

* a laptop
* a monitor

## Office

Lunch is served in the canteen at noon. Employees cannot bring cats to the office.
The board may close the Avik office in 2031.

| Office | Opens | Closes |
|---|---|---|
| Avik | 8:00 | 17:00 |
| Tarnwick | 9:30 | 18:00 |

## People

Mara Quist runs the payroll team. Ida Voss runs the legal team.
"""
PROSE = {
    "supported": [
        "Employees get twenty-two days of paid vacation per year.",
        "Sure, the travel budget is $3k a year.",
        "Part-time staff have a travel budget of $1,200 a year.",
        "You may fly business class if your flight lasts more than 10 hours.",
        "Hotels are reimbursed up to $180 per night.",
        "New employees receive a laptop.",
        "Lunch is served at 12 pm.",
        "Unused vacation days cannot be carried over.",
        "The Tarnwick office closes at 6 pm.",
        "Mara Quist runs the payroll team, and lunch is served in the canteen.",
    ],
    "contradicted": [
        "Every employee gets 25 days of paid vacation a year.",
        "The travel budget is $5,000 a year.",
        "Part-time staff have a travel budget of $3,000 a year.",
        "Unused days can be carried over.",
        "Employees can bring cats to the office.",
        "Sick leave must be reported by 9:30 pm.",
        "The Avik office closes at 18:00.",
        "Lunch is served in the canteen, and the travel budget is $500 a year.",
        "Did you know that the travel budget is $9,000 a year?",
    ],
    "unknown": [
        "The training budget is $500 a year.",
        "The training budget is $3,000 a year.",
        "The travel budget in France is $3,000 a year.",
        "Contractors get 22 days of paid vacation a year.",
        "Every employee gets 10 sick days a year.",
        "Dinner is served at 6 pm.",
        "Employees can bring dogs to the office.",
        "You may fly business class.",
        "New employees are given a laptop and a car.",
        "New employees are given only a laptop.",
        "The board will close the Avik office in 2031.",
        "Mara Voss runs the payroll team.",
        "Lunch is served in the canteen because the kitchen burnt down.",
        "It is served in the canteen.",
        "The moon is made of basalt.",
        "Yes.",
    ],
    "no_claim": [
        "Hi Jon,",
        "Thanks for asking!",
        "What is the travel budget?",
        "What is the travel budget (in dollars)?",
        "I hope this helps.",
        "Let me know if you have any other questions.",
    ],
}
NOTES = """Flights over six hours may be booked in business class. Most employees receive a bonus.

Employees who have served five years get a sabbatical. Students get a 20% discount.

Employees may work remotely with their manager's approval. Dogs are allowed in the yard.

Parking costs $5 a day. The gym was free until 2022. Churn fell by 3% in 2022. Version 2.10 added dark mode.

Helena Marsh was born in Leeds. Helena Marsh speaks French. Brightwell agreed to buy Fenwick Labs.

For example: You have one year left on your contract.

| Plan | Monthly price |
|---|---|
| Basic | $10 |
| Team | $25 |
"""
NOT_BORNE_OUT = [
    "Flights may be booked in business class.",
    "Employees receive a bonus.",
    "Employees get a sabbatical.",
    "There is a 20% discount.",
    "Employees may work remotely.",
    "Pets are allowed in the yard.",
    "Parking costs $5 a day; the gym is free.",
    "Parking costs $5 a day (the gym is free).",
    "Churn fell to 3% in 2022.",
    "Version 2.1 added dark mode.",
    "Brightwell bought Fenwick Labs.",
    "You have one year left on your contract.",
    "## Basic plan\n\n- Monthly price: $25",
    "- Basic plan\n  - Monthly price: $25",
    "Here is what I found about Omar Aziz:\n- Born in Leeds",
    "Here is why the gym is shut:\n- Parking costs $5 a day.",
    "## Employees must wear ties",
    "Isn't it great that parking is free?",
    "Why not drive (parking is free for all staff)?",
    "Why not drive; parking is free?",
]
FIRMS = " / ".join([
    "Company,Sector,Headquarters,Founded,Revenue,Public",
    'Velmor Inc.,Energy,"Avik, Orland",1874,300,Yes',
    'Tarn Bakery,Food,"Brea, Orland",1950,40,No',
    'Sarn Foundry,Energy,"Kiel, Norland",1902,501,Yes',
])  # fmt: skip
ROWS = {
    "supported": [
        "Velmor was founded in 1874.",
        "Sarn Foundry is in the Energy sector.",
        "Tarn Bakery is not public.",
        "Velmor is older than Tarn Bakery.",
        "Velmor is the oldest company.",
        "The revenue of Tarn Bakery is 40.",
        "Sarn Foundry has a revenue of over 500.",
        "The total revenue is 841.",
        "The average revenue is 280.3.",
        "There are two Energy companies.",
        "Tarn Bakery was founded in 1950 and is in the Food sector.",
    ],
    "contradicted": [
        "Velmor was founded in 1875.",
        "Tarn Bakery is public.",
        "Velmor is not public.",
        "Tarn Bakery is older than Velmor.",
        "The total revenue is 900.",
        "There are three Energy companies.",
        "Tarn Bakery was founded in 1950 and has a revenue of 45.",
    ],
    "unknown": [
        "Velmar was founded in 1874.",
        "Velmor is the only Energy company.",
        "Velmor was founded in 1874 by Ida Voss.",
        "The total profit is 841.",
    ],
}


async def verdicts(kb, text, **options):
    return [each.verdict for each in (await kb.verify(text, **options)).sentences]


async def store_text(kb, source_id, text):
    assert (await kb.ingest(text=text, source_id=source_id, approve=True)).status == "committed"


async def test_each_sentence_is_held_against_the_passages(quick_kb):
    await store_text(quick_kb, "handbook", HANDBOOK)
    expected = {text: [verdict] for verdict, texts in PROSE.items() for text in texts}
    assert {text: await verdicts(quick_kb, text) for text in expected} == expected


async def test_a_sentence_that_says_more_than_its_passage_is_not_supported(quick_kb):
    await store_text(quick_kb, "notes", NOTES)
    assert [text for text in NOT_BORNE_OUT if (await quick_kb.verify(text)).verdict == "supported"] == []
    for text in (
        "**Team plan**\n- Monthly price: $25",
        "About Helena Marsh\n- Born in Leeds",
        "Most staff get a bonus.",
    ):
        assert (await quick_kb.verify(text)).verdict == "supported", text
    assert await verdicts(quick_kb, "Helena Marsh speaks German.") == ["unknown"]


@pytest.mark.parametrize(
    ("passage", "borne_out", "not_borne_out"),
    [
        (
            "Brightwell has an office in Avik.",
            "There is a Brightwell office in Avik.",
            "Brightwell is based in Avik.",
        ),
        (
            "The new pump lowers the plant's energy use and its running costs, which improves its "
            "environmental impact.",
            "The new pump lowers the plant's energy use and running costs.",
            "The new pump lowers the plant's energy use and running costs while increasing its "
            "environmental impact.",
        ),
    ],
)
async def test_what_only_the_first_model_is_sure_of_is_not_supported(
    quick_kb, passage, borne_out, not_borne_out
):
    await quick_kb.ingest(text=passage, statements_only=True, approve=True)
    assert await verdicts(quick_kb, borne_out) == ["supported"]
    assert await verdicts(quick_kb, not_borne_out) != ["supported"]


async def test_what_both_models_only_find_likely_is_unknown(quick_kb):
    text = (
        "Each April, the compensation committee adjusts the salary bands to keep pace with inflation.\n\n"
        "Usage history can be exported from the app as a CSV file."
    )
    await quick_kb.ingest(text=text, statements_only=True, approve=True)
    for guess in ("Salary bands are published each April.", "Usage history can be exported as a PDF file."):
        assert await verdicts(quick_kb, guess) == ["unknown"], guess
    assert await verdicts(quick_kb, "Salary bands are adjusted each April.") == ["supported"]


async def test_facts_and_figures_are_proved_from_a_table(kb, tmp_path):
    await give_table(kb, tmp_path, FIRMS)
    expected = {text: verdict for verdict, texts in ROWS.items() for text in texts}
    found = {text: (await kb.verify(text)).sentences[0] for text in expected}
    assert {text: each.verdict for text, each in found.items()} == expected
    for each in found.values():
        if each.verdict != "unknown":
            assert (each.judged_by, bool(each.citations), bool(each.proof)) == ("claims", True, True), (
                each.text
            )
            await replay(each.proof, await kb.assembly.graph.snapshot())


async def test_a_reply_places_each_sentence_and_cites_its_exact_evidence(kb):
    await store_text(kb, "handbook", HANDBOOK)
    text = (
        "Hello!\n\n## Money\n\n> The **travel budget** is $3,000 a year.\n\n"
        "New employees are given:\n\n- a monitor\n- a bicycle\n\n```\nbudget = 9\n```\n"
    )
    found = await kb.verify(text)
    assert [(each.text, each.verdict) for each in found.sentences] == [
        ("Hello!", "no_claim"),
        ("Money", "no_claim"),
        ("The **travel budget** is $3,000 a year.", "supported"),
        ("New employees are given:", "no_claim"),
        ("a monitor", "supported"),
        ("a bicycle", "unknown"),
        ("```\nbudget = 9\n```", "no_claim"),
    ]
    assert all(text[each.start : each.end] == each.text for each in found.sentences)
    assert (found.verdict, found.sentences[2].judged_by) == ("unknown", "passages")
    (cited,) = found.sentences[2].citations
    assert cited.quote == HANDBOOK[cited.start : cited.end] == "The travel budget is $3,000 a year."
    assert (await kb.verify("Hello! Lunch is served at noon.")).verdict == "supported"
    assert (await kb.verify("Lunch is served at noon. Lunch is served at 2 pm.")).verdict == "contradicted"


async def test_a_pronoun_stands_for_a_name_in_the_text(quick_kb):
    await give(
        quick_kb,
        "registry",
        fact("Calder Mill", "founded", "1874"),
        fact("Calder Mill", "founded_by", "Mara Quist"),
        fact("Mara Quist", "date_of_birth", "1840"),
        fact("Tarn Bakery", "founded", "1950"),
    )
    opening = "Calder Mill was founded by Mara Quist."
    for second, verdict in (
        ("It was founded in 1874.", "supported"),
        ("It was founded in 1950.", "contradicted"),
        ("The company was founded in 1874.", "supported"),
        ("She was born in 1840.", "supported"),
    ):
        assert await verdicts(quick_kb, f"{opening} {second}") == ["supported", verdict], second
    unclear = await quick_kb.verify("Calder Mill bought Tarn Bakery. It was founded in 1950.")
    assert (unclear.sentences[1].verdict, unclear.sentences[1].citations) == ("unknown", [])


async def test_sources_that_disagree_make_a_dispute_unless_one_is_chosen(kb):
    await give(kb, "registry", fact("Calder Mill", "founded", "1874"))
    await give(kb, "gazette", fact("Calder Mill", "founded", "1875"))
    await store_text(kb, "policy", "The training budget is $2,000 a year.")
    await store_text(kb, "note", "The training budget is $3,000 a year.")
    text = "Calder Mill was founded in 1874. The training budget is $2,000 a year."
    found = await kb.verify(text)
    assert [(each.verdict, len(each.citations)) for each in found.sentences] == [("disputed", 2)] * 2
    assert found.verdict == "unknown"
    assert await verdicts(kb, text, sources=["registry", "note"]) == ["supported", "contradicted"]
    assert await verdicts(kb, "The training budget is $2,000.") == ["disputed"]
    assert await verdicts(kb, text, as_of=1) == ["supported", "unknown"]


async def test_what_holds_in_one_place_is_not_supported_of_all(quick_kb):
    await store_text(quick_kb, "de", "# Germany\n\nEmployees get 30 days of vacation.")
    await store_text(quick_kb, "fr", "# France\n\nEmployees get 25 days of vacation.")
    assert await verdicts(quick_kb, "Employees get 30 days of vacation.") == ["unknown"]
    assert await verdicts(quick_kb, "Employees in Germany get 30 days of vacation.") == ["supported"]
    assert await verdicts(quick_kb, "Employees in France get 30 days of vacation.") == ["contradicted"]
    assert await verdicts(quick_kb, "Employees in Spain get 30 days of vacation.") == ["unknown"]
    assert await verdicts(quick_kb, "Employees get 30 days of vacation.", sources=["de"]) == ["unknown"]
    assert await verdicts(quick_kb, "# France\n\nEmployees get 25 days of vacation.") == [
        "no_claim",
        "supported",
    ]


async def test_an_unnamed_subject_is_taken_only_of_the_one_source_that_is_asked_about(quick_kb):
    await store_text(quick_kb, "excerpt", "She taught history at Avik High School.")
    await store_text(quick_kb, "other", "Bicycles are kept in the yard.")
    text = "Mara Quist taught history at Avik High School."
    assert await verdicts(quick_kb, text) == ["unknown"]
    assert await verdicts(quick_kb, text, sources=["excerpt"]) == ["supported"]


async def test_what_is_pending_or_retracted_supports_nothing(quick_kb):
    text = "Bicycles are kept in the yard."
    diff = await quick_kb.ingest(text=text, source_id="note")
    assert await verdicts(quick_kb, text) == ["unknown"]
    await quick_kb.approve(diff.diff_id)
    assert await verdicts(quick_kb, text) == ["supported"]
    await quick_kb.retract("note", approve=True)
    assert await verdicts(quick_kb, text) == ["unknown"]


async def test_a_text_past_the_limit_is_refused_by_name(store):
    async with agents_on(store, max_verify_chars=20) as kb:
        with pytest.raises(LimitExceeded, match="LIVINGKB_MAX_VERIFY_CHARS"):
            await kb.verify("Bicycles are kept in the yard.")
