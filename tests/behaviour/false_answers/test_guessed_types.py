"""A type that was guessed from a column or a verb proves nothing."""

import pytest

from livingkb_contracts.errors import GuardrailViolation
from livingkb_contracts.knowledge.proofs import Step
from livingkb_contracts.ontology.model import default_ontology
from livingkb_knowledge.inference import replay
from tests.support.agents import fact, give, values
from tests.support.theories import Theory


async def table(kb, tmp_path, name, lines, **options):
    path = tmp_path / f"{name}.csv"
    path.write_text(lines.replace(" / ", "\n") + "\n")
    return await kb.ingest(path, source_id=name, approve=True, **options)


async def truths(kb, *questions):
    return [(await kb.ask(question)).truth for question in questions]


@pytest.mark.models
async def test_what_was_founded_is_not_thereby_a_company(kb):
    await kb.ingest(text="Tarnwick was founded in 1630.", approve=True)
    assert await truths(kb, "Is Tarnwick a company?", "Is Tarnwick an organization?") == ["unknown"] * 2
    assert (await kb.query("Tarnwick", "@type", "Organization")).truth == "unknown"
    assert [item for item in (await kb.query("Tarnwick", "@type", infer=True)).items if item.derived] == []
    assert await values(kb, "List all companies") == await values(kb, "List all organizations") == []
    assert await values(kb, "When was Tarnwick founded?") == ["1630"]


async def test_a_row_with_a_birth_date_is_not_thereby_a_person(kb, tmp_path):
    rows = "Name,Birth Date,Birthplace,Employer / Eric Lund,1961-12-19,Avik,Velmor / Dolly,1996-07-05,Roslin,"
    await table(kb, tmp_path, "born", rows)
    asked = ("Is Dolly a person?", "Is Roslin a place?", "Is Velmor an organisation?")
    assert await truths(kb, *asked) == ["unknown"] * 3
    counted = await kb.ask("How many people are there?")
    assert "That “people” means the table's rows is only a guess" in counted.text
    assert "is a guess" in counted.reading
    assert (await kb.card("Dolly")).slots["date_of_birth"] == "1996-07-05"


async def test_a_stated_type_proves_itself_and_nothing_narrower(kb):
    await give(
        kb,
        "a",
        fact("Avik School", "founded", "1900", subject_type="Organization"),
        fact("Velmor", "founded", "1900", subject_type="Company"),
        fact("Brightmoor", "is_a", "company"),
    )
    assert await truths(kb, "Is Avik School an organisation?", "Is Avik School a firm?") == [
        "true",
        "unknown",
    ]
    assert await truths(kb, "Is Velmor a company?", "Is Brightmoor a company?") == ["true", "true"]


async def test_the_bundled_types_keep_no_other_type_from_a_property(kb):
    await give(
        kb,
        "a",
        fact("Dolly", "date_of_birth", "1996", subject_type="Animal"),
        fact("Tarnwick", "founded", "1630", subject_type="Place"),
    )
    assert await values(kb, "When was Dolly born?") == ["1996"]
    assert await truths(kb, "Is Dolly a person?", "Is Tarnwick a place?") == ["unknown", "true"]
    assert await values(kb, "Which companies were founded in 1630?") == []


async def test_a_list_says_which_of_its_kinds_no_source_gave(kb, tmp_path):
    await table(kb, tmp_path, "firms", "Company,Founded / Calder Mill,1630 / Tarn Bakery,1950")
    await table(kb, tmp_path, "towns", "City,Founded / Avik,1630 / Brea,1700")
    assert "nothing proves" not in (await kb.ask("Which companies were founded in 1630?")).text
    await give(kb, "note", fact("Tarnwick", "founded", "1630"))
    chosen, listed = await kb.ask("Which companies were founded in 1630?"), await kb.ask("List all companies")
    assert chosen.values == ["Calder Mill", "Tarnwick"] and "For 1 of these, nothing proves" in chosen.text
    assert listed.values == ["Calder Mill", "Tarn Bakery"] and "Left out: 1 more" in listed.text
    assert not listed.complete


async def test_only_a_domain_that_a_person_declared_proves_a_type(kb, tmp_path):
    await table(kb, tmp_path, "ships", "Name,Draught / Gull,4", type="Ship")
    await give(kb, "a", fact("Tarn Weir", "draught", "2"))
    assert await truths(kb, "Is Gull a ship?", "Is Tarn Weir a ship?") == ["true", "unknown"]
    await kb.apply_ontology({"properties": {"draught": {"one": True}}}, approve=True)
    assert await truths(kb, "Is Tarn Weir a ship?") == ["unknown"]
    await kb.apply_ontology({"properties": {"draught": {"of": "Ship"}}}, approve=True)
    assert [step.rule for step in (await kb.ask("Is Tarn Weir a ship?")).proof] == ["stored", "argument_type"]


async def test_a_guessed_type_is_no_side_of_a_conflict(kb):
    await give(kb, "a", fact("organization", "disjoint_with", "town"), fact("Tarnwick", "is_a", "town"))
    assert (await give(kb, "b", fact("Tarnwick", "founded", "1630"))).conflicts == await kb.conflicts() == []


async def test_the_checker_refuses_a_type_from_a_bundled_domain():
    theory = Theory("tarnwick founded 1630")
    (claim,) = theory.stored.values()
    read = Step(
        rule="stored", conclusion=theory.assertion("tarnwick founded 1630"), sentence="", claim_id=claim.id
    )
    typed = theory.assertion("tarnwick @type Organization")
    proof = [read, Step(rule="argument_type", conclusion=typed, sentence="", premises=[0])]
    with pytest.raises(GuardrailViolation, match="step 1"):
        await replay(proof, theory)
    await replay(proof, Theory("tarnwick founded 1630", properties={"founded": {"of": "Organization"}}))


def test_applying_the_ontology_as_it_is_shown_makes_no_guess_certain():
    bundled = default_ontology()
    again = bundled.with_declarations(bundled.declarations())
    assert [name for name, each in again.properties.items() if each.typed_ends and not each.usual_types] == []
