"""`reasoning` mode gives the same answer first, and marks all that it adds."""

import pytest

from livingkb_knowledge.inference import replay
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, give
from tests.support.llm import completion, llm_endpoint
from tests.support.world import populate

MARK = "\nIf you want extrapolation…\n"


@pytest.mark.models
@pytest.mark.parametrize(
    ("question", "strict", "assumed", "rule"),
    [
        ("Can penguins fly?", "disputed", "false", "more_specific"),
        ("Is a tavrin a lichen?", "unknown", "false", "closed_world"),
        ("Is a tavrin an animal?", "true", None, None),
        ("Was Mara Quist born in Avik before the war?", "unknown", None, None),
        ("Where was Mara Quist born?", None, None, None),
    ],
)
async def test_assumptions_follow_the_unchanged_answer(quick_kb, question, strict, assumed, rule):
    await populate(quick_kb)
    plain, reasoned = await quick_kb.ask(question), await quick_kb.ask(question, mode="reasoning")
    assert (plain.extrapolation, plain.assumed_truth) == (None, None)
    assert reasoned.text == plain.text + MARK + reasoned.extrapolation
    assert (reasoned.truth, reasoned.proof, reasoned.values) == (strict, plain.proof, plain.values)
    assert reasoned.assumed_truth == assumed
    if rule:
        assert (reasoned.assumed_proof[-1].rule, reasoned.assumed_proof[-1].assumed) == (rule, True)
        await replay(reasoned.assumed_proof, await quick_kb.assembly.graph.snapshot())


@pytest.mark.models
@pytest.mark.parametrize(
    ("told", "question", "assumed"),
    [
        ("Birds can usually fly.", "Can Tweety fly?", "true"),
        ("Most birds are small.", "Is Tweety small?", "true"),
        ("Birds typically have feathers.", "Does Tweety have feathers?", "true"),
        ("Birds often fly south.", "Can Tweety fly?", None),
        ("Bats can fly.", "Can Tweety fly?", "false"),
    ],
)
async def test_what_is_usual_is_assumed_and_what_is_only_written_is_not_denied(
    quick_kb, told, question, assumed
):
    await quick_kb.ingest(text=f"{told} Tweety is a bird.", approve=True)
    reply = await quick_kb.ask(question, mode="reasoning")
    assert (reply.truth, reply.assumed_truth) == ("unknown", assumed)


@pytest.fixture
async def with_llm(tmp_path):
    with llm_endpoint() as endpoint:
        async with open_sqlite(tmp_path) as store, agents_on(store, llm_retries=0, **endpoint.settings) as kb:
            await populate(kb)
            yield kb, endpoint


async def test_an_llm_rewords_inside_the_extrapolation_alone(with_llm):
    kb, endpoint = with_llm
    wording = "Yes, since tavrins are birds and birds are animals."
    endpoint.replies = [completion({"wording": wording})]
    plain = await kb.ask("Is a tavrin an animal?")
    assert endpoint.requests == []
    reply = await kb.ask("Is a tavrin an animal?", mode="reasoning")
    assert reply.extrapolation == f"In an LLM's words, which are not stored knowledge: {wording}"
    assert reply.text.startswith(plain.text + MARK) and wording not in reply.text


@pytest.mark.parametrize(
    "response",
    [
        completion({"wording": "No, it is not."}),
        completion({"wording": "Yes, as Linnaeus showed."}),
        completion({"wording": "Yes, all 40 kinds are."}),
        completion({"wording": ["Yes"]}),
        completion("not JSON"),
        (500, "{}", {}),
    ],
)
async def test_a_wording_that_fails_or_invents_falls_back(with_llm, response):
    kb, endpoint = with_llm
    endpoint.replies = [response]
    reply = await kb.ask("Is a tavrin an animal?", mode="reasoning")
    assert (reply.truth, reply.extrapolation) == ("true", "There is nothing to add.")
    assert reply.actions[-1].action == "reword_failed"


async def test_a_wording_gives_no_verdict_on_a_question_that_asks_for_none(with_llm):
    kb, endpoint = with_llm
    await give(kb, "mill", fact("Calder Mill", "founded", "1874"))
    endpoint.replies = [completion({"wording": "Yes"})]
    reply = await kb.ask("When was Calder Mill founded?", mode="reasoning")
    assert (reply.values, reply.extrapolation) == (["1874"], "There is nothing to add.")
    assert reply.actions[-1].detail == "the LLM's wording makes up a verdict"
