"""Nothing is left out of a reply unless the reply says so, and is not `complete`."""

import pytest

from livingkb_contracts.errors import InvalidInput
from tests.support.agents import agents_on, fact, give

pytestmark = pytest.mark.models

# The budget is scaled down with the crowd: asking about each of these people in turn would spend it.
CROWD, STEPS = 200, 1_000
PEOPLE = [f"Person {n}" for n in range(CROWD)]
BORN = [fact(each, "place_of_birth", "Avik") for each in PEOPLE]


async def test_the_few_of_a_kind_are_found_at_the_end_of_a_crowd(store):
    async with agents_on(store, max_reasoning_steps=STEPS) as kb:
        await give(
            kb,
            "a",
            *BORN,
            *(fact(each, "occupations", "weaver") for each in (*PEOPLE[-5:], "Ida Voss")),
            *(fact(each, "occupations", "potter") for each in PEOPLE[:-5]),
            fact(PEOPLE[0], "occupations", "weaver", negated=True),
            fact(PEOPLE[-1], "is_a", "abbot"),
            fact("abbot", "is_a", "monk"),
        )
        reply = await kb.ask("Which weavers were born in Avik?")
        assert (reply.values, reply.complete) == (PEOPLE[-5:], True)
        assert (await kb.ask("How many potters were born in Avik?")).values == [str(CROWD - 5)]
        assert (await kb.ask("Which monks were born in Avik?")).values == PEOPLE[-1:]


async def test_a_search_that_stopped_at_its_limit_says_so_even_if_it_found_nothing(store):
    async with agents_on(store, max_reasoning_steps=20) as kb:
        await give(kb, "a", *BORN[:30])
        for question in "Who was born in Avik?", "Which weavers were born in Avik?":
            reply = await kb.ask(question)
            assert not reply.complete and "stopped at its limit" in reply.text


async def test_a_page_that_has_a_next_one_is_not_complete(store):
    async with agents_on(store, max_reply_chars=500) as kb:
        await give(kb, "a", *BORN[:20])
        first = await kb.ask("Who was born in Avik?")
        last = await kb.ask("Who was born in Avik?", offset=first.next_offset)
    assert first.values + last.values == PEOPLE[:20]
    assert (first.complete, last.complete, last.next_offset) == (False, True, None)


async def test_a_link_that_is_not_followed_is_owned_up_to(kb):
    await give(
        kb,
        "a",
        fact("Calder Mill", "founded_by", "Mara Quist"),
        fact("Mara Quist", "place_of_birth", "Avik"),
        fact("Avi Strand", "place_of_birth", "Brea"),
        fact("Avik", "located_in", "Orland"),
        fact("Brea", "located_in", "Orland", valid_from="1950"),
    )
    await kb.ingest(text="Calder Mill was probably founded by Avi Strand.", approve=True)
    for question, expected in (
        ("Where was the founder of Calder Mill born?", "Avik"),
        ("Who was born in Orland?", "Mara Quist"),
    ):
        reply = await kb.ask(question)
        assert (reply.values, reply.complete) == ([expected], False)
        assert "hedged, dated or disputed (1 of them)" in reply.text
    assert (await kb.ask("Who was born in Avik?")).complete
    assert (await kb.ask("Who founded Calder Mill?")).complete


async def test_a_value_with_more_rivals_than_fit_is_still_given(store):
    async with agents_on(store, max_reply_chars=400) as kb:
        for n in range(8):
            await give(kb, f"register {n}", fact("Calder Mill", "founded", str(1870 + n)))
        reply = await kb.ask("When was Calder Mill founded?")
    assert reply.values[0] == "1870" and "Sources disagree." in reply.text and not reply.complete


def padded(sentence, filler):
    text = (sentence + f" {filler}" * 400)[:9_899]
    return text.rpartition(". ")[0].ljust(9_899, "x") + "."


@pytest.mark.parametrize("mode", ["kb_only", "reasoning"])
async def test_two_long_statements_that_both_answer_are_paged(kb, mode):
    texts = {
        padded("The travel budget is $3,000 a year.", "The kitchen is swept daily."),
        padded("The travel budget is $2,500 a year.", "The garden gate stays shut."),
    }
    for n, text in enumerate(sorted(texts)):
        title = f"The staff handbook of the year {2020 + n}, as the board approved it"
        await kb.ingest(text=text, source_id=f"policy {n}", title=title, statements_only=True, approve=True)
    first = await kb.ask("What is the travel budget?", mode=mode)
    second = await kb.ask("What is the travel budget?", mode=mode, offset=first.next_offset)
    assert (first.status, first.complete, first.next_offset, second.next_offset) == ("quoted", False, 1, None)
    assert "passages 1 to 1 of 2" in first.text and {first.raw_answer, second.raw_answer} == texts
    with pytest.raises(InvalidInput, match="past the end"):
        await kb.ask("What is the travel budget?", offset=2)


async def test_rival_statements_that_are_not_quoted_are_owned_up_to(kb):
    for n in range(1, 6):
        text = f"The travel budget is ${n},000 a year."
        await kb.ingest(text=text, source_id=f"policy {n}", statements_only=True, approve=True)
        if n in (3, 5):
            reply = await kb.ask("What is the travel budget?")
            assert (len(reply.values), reply.complete) == (3, n == 3)
    assert "Further passages say otherwise" in reply.text
