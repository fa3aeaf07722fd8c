"""The LLM client against stand-ins that behave as each kind of server is documented or reported to."""

import asyncio
import json

import pytest

from livingkb_models.llm import LLMFailure, LLMOutage, sharing_llm_patience
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings.model import Settings
from tests.support.llm import SILENCE, completion, llm_endpoint

SCHEMA = {"type": "object", "properties": {"fibre": {"type": "string"}}}
WOOL = {"fibre": "wool"}
SOON = {"Retry-After": "0.01"}


@pytest.fixture
def endpoint(request):
    with llm_endpoint() as endpoint:
        # What a process learns of a model it keeps, and a port may come round again.
        endpoint.settings["llm_model"] = request.node.name
        endpoint.replies = [completion(WOOL)]
        yield endpoint


def llm_at(endpoint, patient=True, **given):
    return configured_llm(Settings(**endpoint.settings | given), patient=patient)


async def ask(endpoint, **given):
    return (await llm_at(endpoint, **given).complete("Name the fibre.", "It is wool.", SCHEMA)).data


def refusal(status, message, code=None):
    return status, json.dumps({"error": {"message": message, "code": code}}), SOON


def limits_in(endpoint):
    return [{name: value for name, value in each.items() if "tokens" in name} for each in endpoint.requests]


async def test_the_limit_has_the_name_that_ollama_reads_until_a_server_asks_for_the_other(endpoint):
    other_name = refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    endpoint.replies = [lambda request: other_name if "max_tokens" in request else completion(WOOL)]
    assert [await ask(endpoint), await ask(endpoint)] == [WOOL, WOOL]
    assert limits_in(endpoint) == [{"max_tokens": 4_000}, *[{"max_completion_tokens": 4_000}] * 2]


@pytest.mark.parametrize(
    "content",
    [
        'Here it is:\n```json\n{"fibre": "wool"}\n```\nI hope that helps.',
        '<think>Is it {"fibre": "flax"}? No.</think>\n{"fibre": "wool"}',
        'Is it {"fibre": "flax"}? No.</think>\n{"fibre": "wool"}',
    ],
)
async def test_a_server_that_ignores_the_schema_is_told_it_and_may_wrap_the_reply(endpoint, content):
    endpoint.replies = [completion(content)]
    assert await ask(endpoint) == WOOL
    system = endpoint.requests[0]["messages"][0]["content"]
    assert json.loads(system[system.index("{") :]) == SCHEMA


@pytest.mark.parametrize("content", ['{"fibre": "flax"} No: {"fibre": "wool"}', '<think>{"fibre": "flax"}'])
async def test_a_reply_is_not_picked_from_among_second_thoughts(endpoint, content):
    endpoint.replies = [completion(content)]
    with pytest.raises(LLMFailure, match="not valid JSON"):
        await ask(endpoint)


async def test_a_schema_that_is_refused_is_left_to_the_instructions(endpoint):
    endpoint.replies = [refusal(400, "Invalid schema: circular reference"), completion(WOOL)]
    assert await ask(endpoint) == WOOL
    assert ["response_format" in each for each in endpoint.requests] == [True, False]
    endpoint.replies = [refusal(400, "Invalid schema")]
    with pytest.raises(LLMFailure, match="400"):
        await ask(endpoint)
    assert len(endpoint.requests) == 4


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
async def test_azures_address_keeps_its_version_and_gets_its_own_header(endpoint, ending):
    url = f"{endpoint.settings['llm_url']}/deployments/mine{ending}?api-version=2024-10-21"
    assert await ask(endpoint, llm_url=url, llm_api_key="sk-secret") == WOOL
    assert endpoint.requests[0]["path"] == "/v1/deployments/mine/chat/completions?api-version=2024-10-21"
    assert (endpoint.headers[0]["api-key"], endpoint.headers[0]["Authorization"]) == ("sk-secret", None)


async def test_azures_key_follows_no_redirect(endpoint):
    with llm_endpoint() as other:
        endpoint.replies = [(307, "", {"Location": f"{other.settings['llm_url']}/chat/completions"})]
        with pytest.raises(LLMFailure, match="307"):
            await ask(endpoint, llm_url=f"{endpoint.settings['llm_url']}?api-version=1", llm_api_key="secret")
        assert other.requests == []


def cut_off(message, **usage):
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": "length"}], "usage": usage}), {}


@pytest.mark.parametrize(
    "spent",
    [
        cut_off({"content": '{"fib'}, completion_tokens_details={"reasoning_tokens": 3_998}),
        cut_off({"content": '{"fib', "reasoning_content": "Let me see."}),
        cut_off({"content": '{"fib', "reasoning": "Let me see."}),
        cut_off({"content": "<think>Let me see."}),
        cut_off({"content": None}),
    ],
)
async def test_a_model_that_spends_its_tokens_on_reasoning_gets_more_from_then_on(endpoint, spent):
    endpoint.replies = [spent, completion(WOOL), spent]
    assert await ask(endpoint, llm_reasoning_effort="low") == WOOL
    with pytest.raises(LLMFailure, match=r"cut off at 29,000.*LIVINGKB_LLM_REASONING_TOKENS"):
        await ask(endpoint)
    assert [each["max_tokens"] for each in endpoint.requests] == [4_000, 29_000, 29_000]
    assert [each.get("reasoning_effort") for each in endpoint.requests] == ["low", "low", None]


async def test_a_server_that_refuses_the_room_to_reason_still_gets_the_next_request(endpoint):
    endpoint.replies = [cut_off({"content": ""}), refusal(400, "max_tokens is too large"), completion(WOOL)]
    with pytest.raises(LLMFailure, match=r"LIVINGKB_LLM_REASONING_TOKENS.*too large"):
        await ask(endpoint)
    assert await ask(endpoint) == WOOL
    assert [each["max_tokens"] for each in endpoint.requests] == [4_000, 29_000, 4_000]


async def test_a_model_that_does_not_reason_gets_no_more(endpoint):
    endpoint.replies = [cut_off({"content": '{"fib'})]
    with pytest.raises(LLMFailure, match="LIVINGKB_LLM_MAX_TOKENS"):
        await ask(endpoint)
    assert len(endpoint.requests) == 1


async def test_an_account_without_credit_is_neither_retried_nor_an_outage(endpoint):
    endpoint.replies = [refusal(429, "You exceeded your current quota.", "insufficient_quota")]
    with pytest.raises(LLMFailure, match="LIVINGKB_LLM_API_KEY has no credit") as caught:
        await ask(endpoint)
    assert not isinstance(caught.value, LLMOutage)
    assert len(endpoint.requests) == 1


@pytest.mark.parametrize("reply", [*(refusal(status, "Busy") for status in (429, 500, 503, 529)), SILENCE])
async def test_a_fault_of_every_request_is_an_outage(endpoint, reply):
    endpoint.replies = [reply]
    with pytest.raises(LLMOutage):
        await llm_at(endpoint, llm_retries=0, llm_timeout=0.5).complete_unless_down("Read.", "Wool.", SCHEMA)


async def test_a_500_for_one_text_alone_is_no_outage_unless_it_has_passed(endpoint):
    llm, broken = llm_at(endpoint, llm_retries=0), refusal(500, "Cannot parse the output")
    endpoint.replies = [broken, completion("Yes"), completion(WOOL), broken, completion("Yes"), broken]
    assert (await llm.complete_unless_down("Read.", "Wool.", SCHEMA)).data == WOOL
    with pytest.raises(LLMFailure, match=r"500.*though it answers other requests") as caught:
        await llm.complete_unless_down("Read.", "Wool.", SCHEMA)
    assert not isinstance(caught.value, LLMOutage)


async def test_the_requests_of_one_question_share_its_time_and_the_next_has_its_own(endpoint):
    @sharing_llm_patience
    async def question():
        tries = [ask(endpoint, patient=False, llm_question_seconds=2) for _ in range(3)]
        return [(await asyncio.gather(each, return_exceptions=True))[0] for each in tries]

    await ask(endpoint)  # Which imports the client.
    endpoint.replies = [SILENCE]
    assert all("LIVINGKB_LLM_QUESTION_SECONDS" in str(each) for each in await question())
    assert len(endpoint.requests) == 2
    endpoint.replies = [completion(WOOL)]
    assert await ask(endpoint, patient=False) == WOOL
