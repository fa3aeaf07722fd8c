"""Handbooks and contracts: where a reading is doubtful, no claim is proposed."""

import pytest

from tests.behaviour.sources.test_prose import read, triples
from tests.support.agents import values

pytestmark = pytest.mark.models

# Makes the text one that tells its reader what to do.
RULES = "\n\nYou must ask us if you need help."


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Connect through the NorthVale VPN (for NorthVale business).", "NorthVale"),
        ("Ask BrightMoor Support (BrightMoor).", "BrightMoor"),
        ("Open the KDL Console (KDL only).", "KDL"),
    ],
)
async def test_a_longer_name_never_captures_a_shorter_one(kb, text, name):
    await kb.ingest(text=text, approve=True)
    await kb.ingest(text=f"{name} was founded in 2004.", approve=True)
    answer = await kb.ask(f"When was {name} founded?")
    assert answer.text.splitlines()[-1] == f"{name} was founded in 2004."
    assert (await kb.card(name)).labels == [name]


async def test_a_longer_name_that_is_stored_stays_apart_from_the_shorter(kb):
    await kb.ingest(text="The NorthVale VPN (for NorthVale business) is a service.", approve=True)
    await kb.ingest(text="NorthVale was founded in 2004.", approve=True)
    assert [(await kb.card(name)).labels for name in ("NorthVale VPN", "NorthVale")] == [
        ["NorthVale VPN"],
        ["NorthVale"],
    ]
    assert await values(kb, "When was NorthVale founded?") == ["2004"]


async def test_a_defined_term_is_no_person_or_firm(kb):
    sentences = [
        "The Start Date for Apprentices who are hired by Pellam Works after June 2020 is their first Monday.",
        "The Notice Period of Drivers who work for Calder Mill is a month.",
        "The Travel Budget for drivers is a fixed sum.",
        "The Employee works for the Company.",
        "Each Team Lead is a member of the Steering Committee.",
        "The Office Manager is based in London.",
        "New Hires work for Pellam Works.",
        "This Policy was created on 4 May 2020.",
        "The Fiscal Year started on 1 October 2023.",
    ]
    assert await read(kb, "\n\n".join(sentences)) == []


async def test_the_object_of_a_clause_does_not_cause_what_the_clause_does(kb):
    sentences = [
        "Being willing to question old habits, which leads to steady improvement",
        "Removing the bottleneck, which leads to faster delivery.",
        "The council closed two schools, which causes overcrowding.",
    ]
    assert await read(kb, "\n\n".join(sentences)) == []


async def test_a_status_or_a_placeholder_is_no_entity(kb):
    sentences = [
        "# Jo Lind",
        *("Spouse: Single", "Employer: Retired", "Birthplace: N/A", "Occupation: TBD", "Residence: Remote"),
        *("Jo Lind is retired.", "Jo Lind works for N/A.", "Jo Lind is married to Unknown."),
        "Jo Lind is single.",
    ]
    claims = await read(kb, "\n\n".join(sentences))
    assert [(claim.property, claim.object.id, claim.object.label) for claim in claims] == [
        ("has_property", None, "single")
    ]


@pytest.mark.parametrize("ending", ["", RULES])
async def test_a_town_is_placed_in_its_region(kb, ending):
    assert triples(await read(kb, f"Salem is a city in Oregon.{ending}")) == {
        ("Salem", "is_a", "city"),
        ("Salem", "located_in", "Oregon"),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Timesheets are due to your manager on Monday.",
        "Expense reports are due to Finance by Friday.",
        "The allowance is $69 a day in Boston.",
        "Laptops are available.",
        "Feedback is a gift.",
        "Following is a summary.",
        "Ask Chris Fox (CFO) or Ian Taylor (IT).",
        "Book with United Airlines (US).",
        "See the Product Development Framework (PDF).",
        "Meet in San Francisco (SF office only).",
        "# Dental Plan\n\nSpouse: Covered",
    ],
)
async def test_business_wording_gives_no_claim_in_any_text(quick_kb, text):
    assert await read(quick_kb, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Salaries are public.",
        "Managers are coaches.",
        "Insurance covers damage caused by an accident.",
        "Failure to comply may result in termination.",
        "Good communication leads to better outcomes.",
        "Lumen Foods produces newsletters.",
        "For example, Jane Doe lives in Ohio.",
        "## Examples\n\nSam Roe lives in Denver.",
    ],
)
async def test_a_text_of_rules_is_read_more_strictly(quick_kb, text):
    assert await read(quick_kb, text) != []
    assert await read(quick_kb, text + RULES) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Calder Mill was founded in 1874.", ("Calder Mill", "founded", "1874")),
        ("Phishing is a crime.", ("phishing", "is_a", "crime")),
        ("Smoking causes cancer.", ("smoking", "causes", "cancer")),
        ("Neva Corlis works for Pellam Works.", ("Neva Corlis", "employer", "Pellam Works")),
        ("A workshop is a meeting that lasts all day.", ("workshop", "is_a", "meeting")),
        ("Call the Employee Assistance Program (EAP).", ("Employee Assistance Program", "alias", "EAP")),
        (
            "Lumen Foods is an equal opportunity employer.",
            ("Lumen Foods", "is_a", "equal opportunity employer"),
        ),
    ],
)
async def test_a_plain_sentence_is_read_in_a_text_of_rules(quick_kb, text, expected):
    found = triples(await read(quick_kb, text + RULES))
    assert {(subject.lower(), *rest) for subject, *rest in found} == {(expected[0].lower(), *expected[1:])}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Una Bell was educated at Avik School, Leeds, and Oxford University.",
            {"Avik School", "Oxford University"},
        ),
        ("Una Bell received an honorary degree from Oxford University.", set()),
        ("Una Bell teaches at the Moscow School of Painting, Sculpture and Architecture.", set()),
        ("Peter Voss was survived by his wife, Betty.", set()),
        ("Two-thirds were United States citizens.", set()),
        ("Una Bell toured with the Kurdish singer Shahram Nazeri.", set()),
    ],
)
async def test_part_of_a_name_or_an_address_is_no_entity(quick_kb, text, expected):
    assert {claim.object.label for claim in await read(quick_kb, text)} == expected


async def test_a_title_that_is_named_after_someone_is_not_that_person(quick_kb):
    text = "Jan Smuts was born in Riebeek. Smuts died in 1950."
    diff = await quick_kb.ingest(text=text, title="Statue of Jan Smuts")
    assert {claim.subject.label for claim in await quick_kb.claims(diff.diff_id)} == {"Jan Smuts"}
