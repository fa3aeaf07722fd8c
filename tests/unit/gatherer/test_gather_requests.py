import pytest

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.gather.search import GatherRequest
from livingkb_contracts.ontology.model import default_ontology
from livingkb_english.keyphrases import topics_of_question
from livingkb_gatherer.search.plan import plan_for
from livingkb_runtime.settings.model import Settings
from tests.support.llm import completion, llm_endpoint


async def planned(text, settings=None, **given):
    plan, notes = await plan_for(GatherRequest(request=text, **given), Settings(**settings or {}))
    return plan.domains, plan.max_sources, plan.min_priority, *notes


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("Marks and Spencer", (["Marks and Spencer"], 10, 0.3)),
        ("Apollo 11", (["Apollo 11"], 10, 0.3)),
        ("12 Angry Men", (["12 Angry Men"], 10, 0.3)),
        ("find 5 nursing papers", (["nursing"], 5, 0.3)),
        ("credit score 700", (["credit score 700"], 10, 0.3)),
        ("find papers on priority 1 incidents", (["priority 1 incidents"], 10, 0.3)),
        ("Find 5 recent peer-reviewed papers on malaria", (["malaria"], 5, 0.3)),
        ("give me a paper on radium, please", (["radium"], 1, 0.3)),
        ("find a few papers on radium", (["radium"], 10, 0.3)),
        ("find papers on radium (max 3)", (["radium"], 3, 0.3)),
        ("search for radium", (["radium"], 10, 0.3)),
        ("Get Out", (["Get Out"], 10, 0.3)),
        ("priority queues", (["priority queues"], 10, 0.3)),
        ("renewable energy sources in Spain", (["renewable energy sources in Spain"], 10, 0.3)),
        ("Find 5 sources about fulling and flax", (["fulling", "flax"], 5, 0.3)),
        (
            'get the top three papers on "salt and pepper", wool, and Wool.',
            (["salt and pepper", "wool"], 3, 0.3),
        ),
        ("fetch up to 20 articles on Apollo 11 with priority above 0.7", (["Apollo 11"], 20, 0.7)),
        ("high-quality sources for looms, at most 4", (["looms"], 4, 0.6)),
        ("Please gather sources on dyes with a minimum priority of 50%, max 2 sources", (["dyes"], 2, 0.5)),
        ("fetch content for algebra and geometry", (["algebra", "geometry"], 10, 0.3)),
        ("gather 7 sources with min priority 0.8 on tides", (["tides"], 7, 0.8)),
    ],
)
async def test_a_request_is_read_without_an_llm(text, plan):
    assert await planned(text) == plan


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("find 1,000 sources on wool", "LIVINGKB_MAX_SOURCES"),
        ("find 0 sources on wool", "max_sources"),
        ("sources on wool with priority above 7", "min_priority"),
        ("sources on " + ", ".join(f"topic {number}" for number in range(21)), "LIVINGKB_MAX_DOMAINS"),
        ("???", "domains|no letter"),
        ("wool " * 300, "LIVINGKB_MAX_QUESTION_CHARS"),
    ],
)
async def test_a_request_beyond_the_guardrails_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        await planned(text)


async def test_an_llm_reads_it_if_its_reading_is_valid_and_flags_override_both():
    with llm_endpoint() as llm:
        llm.replies = [completion({"domains": ["wool"], "max_sources": 12, "min_priority": None})]
        assert await planned("a dozen things to read on wool", llm.settings) == (["wool"], 12, 0.3)
        assert await planned("a dozen things to read on wool", llm.settings, max_sources=2) == (
            ["wool"],
            2,
            0.3,
        )
        llm.replies = [completion({"domains": ["wool"], "max_sources": 3, "min_priority": 4})]
        *plan, note = await planned("4 sources on flax", llm.settings)
    assert plan == [["flax"], 4, 0.3]
    assert "read by rules" in note and "min_priority" in note


@pytest.mark.parametrize(
    ("question", "topics"),
    [
        ("When was Calder Mill founded?", ["Calder Mill"]),
        ("when was calder mill founded", ["calder mill"]),
        ("What is the Bank of Avik's main trade?", ["Bank of Avik"]),
        ("What is photosynthesis?", ["photosynthesis"]),
        ("Is a dog a mammal?", ["dog", "mammal"]),
        ("Did Mara Quist fly on Apollo 11?", ["Mara Quist", "Apollo 11"]),
        ("When was J. R. R. Tolkien born?", ["J. R. R. Tolkien"]),
        ("Who wrote War and Peace?", ["War and Peace"]),
        ("What is vitamin D?", ["vitamin D"]),
        ("When was McDonald's founded?", ["McDonald's"]),
        ("What is the boiling point of Zorium?", ["Zorium"]),
        ("Did Marks & Spencer ever trade in St. Louis?", ["Marks & Spencer", "St. Louis"]),
        ("What is it?", []),
    ],
)
def test_the_topics_of_a_question(question, topics):
    assert topics_of_question(question, default_ontology()) == topics
