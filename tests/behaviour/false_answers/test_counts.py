"""A count is never a list of values, and says how many values it could not compare."""

import pytest

from tests.support.agents import fact, give, values
from tests.support.audit import audit

PROPERTIES = {
    "order": {"of": "Organization"},
    "employees": {"of": "Organization"},
    "pipeline": {"of": "Organization", "value": "quantity", "one": True},
}


async def test_numbered_things_are_counted(kb, tmp_path):
    table = tmp_path / "orders.csv"
    table.write_text("Customer,Order\nAcme Ltd,1\nAcme Ltd,2\nAcme Ltd,4\n")
    await kb.ingest(table, approve=True)
    assert await values(kb, "How many orders does Acme Ltd have?") == ["3"]


async def test_names_that_hold_numbers_are_counted(kb):
    made = {"Velmor": ["7 Up"], "Globex": ["Model 3", "3M tape"], "Initech": ["747", "glider", "kite"]}
    await give(kb, "a", *(fact(firm, "products", each) for firm, own in made.items() for each in own))
    for firm, own in made.items():
        assert await values(kb, f"How many products does {firm} have?") == [str(len(own))]


@pytest.mark.models
async def test_a_stored_count_is_given_and_a_number_that_may_be_either_is_not(kb):
    await kb.apply_ontology({"properties": PROPERTIES}, approve=True)
    await give(
        kb,
        "a",
        fact("Velmor", "employees", "More than 300"),
        fact("Velmor", "order", "7"),
        *(fact("Globex", "employees", each) for each in ("300", "350")),
    )
    assert await values(kb, "How many employees does Velmor have?") == ["More than 300"]
    for question in "How many orders does Velmor have?", "How many employees does Globex have?":
        reply = await kb.ask(question)
        assert (reply.status, reply.values, reply.complete) == ("field_missing", [], False)
        assert "cannot tell whether the numbers" in reply.text
        await audit(reply, await kb.assembly.graph.snapshot())


async def test_dates_that_are_stored_as_text_are_owned_up_to(kb):
    years = {f"Firm {n}": "2013" for n in range(12)} | {"Velmor": "1950-03-02"}
    await give(kb, "a", *(fact(firm, "founded", year) for firm, year in years.items()))
    count = "How many companies were founded in 2013?"
    assert (await kb.ask(count)).complete
    odd = {"Globex": "3/21/74", "Initech": "long ago"}
    await give(kb, "b", *(fact(firm, "founded", year) for firm, year in odd.items()))
    for question, expected in (
        (count, ["12"]),
        ("Which companies were founded in 1950?", ["Velmor"]),
        ("Which companies were founded in 1974?", []),
    ):
        reply = await kb.ask(question)
        assert (reply.values, reply.complete) == (expected, False)
        assert "Could not be compared: 2 of the stored values of founding date" in reply.text
        await audit(reply, await kb.assembly.graph.snapshot())
    assert "at least 12" in (await kb.ask(count)).text
    assert "compared: 14 of" in (await kb.ask("Which companies were founded in March 2013?")).text
    assert not (await kb.query(property="founded", object="2013")).complete
    assert (await kb.ask("When was Globex founded?")).complete


async def test_a_value_that_cannot_be_compared_is_no_ground_for_no(kb):
    await kb.apply_ontology({"properties": PROPERTIES}, approve=True)
    await give(
        kb,
        "a",
        fact("Globex", "founded", "3/21/74"),
        fact("Velmor", "founded", "1950"),
        fact("Velmor", "pipeline", "5000 m"),
    )
    for question in "Was Globex founded in 1974?", "Was Velmor founded in March 1950?":
        reply = await kb.ask(question)
        assert (reply.truth, reply.complete) == ("unknown", False)
        assert "Could not be compared: 1 of" in reply.text
    assert (await kb.ask("Was Globex founded in 1974?", mode="reasoning")).assumed_truth is None
    sure = await kb.ask("Was Velmor founded in 1974?")
    assert (sure.truth, sure.complete) == ("false", True)
    for mode in "kb_only", "reasoning":
        result = await kb.query(subject="Velmor", property="pipeline", object="3 sections", mode=mode)
        assert (result.truth, result.complete) == ("unknown", False)
