"""One request to a chat endpoint, and its faults as ours."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from livingkb_models.llm.errors import BadRequest, DoubtfulOutage, LLMFailure, LLMOutage, excerpt

if TYPE_CHECKING:
    import httpx2

_HEADERS = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "LivingKB"}
# These say that the server will never do it.
_NOT_IMPLEMENTED = (501, 505)
_DOUBTFUL = (408, 500, 504, 524)


@dataclass(frozen=True)
class Endpoint:
    url: str
    api_key: str | None
    timeout: float
    retries: int

    async def post(self, request: dict[str, Any]) -> str:
        """The client backs off and tries again after a 429, a 5xx or a time-out, minding Retry-After."""
        import openai

        address, _, query = self.url.partition("?")
        parameters, key = dict(parse_qsl(query)), self.api_key or "none"
        is_azure = "api-version" in parameters
        client = openai.AsyncOpenAI(
            base_url=address.rstrip("/").removesuffix("/chat/completions"),
            default_query=parameters,
            # With no key the client would send OPENAI_API_KEY, which may be meant for another host.
            api_key=key,
            timeout=self.timeout,
            max_retries=self.retries,
            # A redirect to another host drops Authorization, and would keep Azure's header.
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=not is_azure, event_hooks={"response": [_no_retry_without_credit]}
            ),
        )
        # It also makes headers of OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS.
        headers: dict[str, str | openai.Omit] = {
            name.title(): openai.Omit() for name in (*client.default_headers, "Authorization")
        }
        headers |= _HEADERS | ({"Api-Key": key} if is_azure else {"Authorization": f"Bearer {key}"})
        try:
            async with client:
                reply = await client.chat.completions.with_raw_response.create(
                    **request, extra_headers=headers
                )
        except openai.APITimeoutError as error:
            silence = f"the LLM gave no reply in {self.timeout:g} s (LIVINGKB_LLM_TIMEOUT)"
            raise DoubtfulOutage(silence) from error
        except openai.APIConnectionError as error:
            raise LLMOutage(f"cannot reach the LLM (LIVINGKB_LLM_URL): {error.__cause__ or error}") from error
        except openai.APIStatusError as error:
            raise self._fault(error.response) from error
        return str(reply.text)

    def _fault(self, response: "httpx2.Response") -> LLMFailure:
        status = response.status_code
        said = f"the LLM endpoint answered {status}: {excerpt(response.text, self.api_key)}"
        if _has_no_credit(response):
            return LLMFailure(f"the account of LIVINGKB_LLM_API_KEY has no credit left; {said}")
        if status in _DOUBTFUL:
            return DoubtfulOutage(said)
        if status == 429 or (status >= 500 and status not in _NOT_IMPLEMENTED):
            return LLMOutage(said)
        return BadRequest(said, response.text) if status in (400, 422) else LLMFailure(said)


def _has_no_credit(response: "httpx2.Response") -> bool:
    """OpenAI gives this the status of a rate limit, though no wait ends it."""
    return response.status_code == 429 and '"insufficient_quota"' in response.text


async def _no_retry_without_credit(response: "httpx2.Response") -> None:
    await response.aread()
    if _has_no_credit(response):
        response.headers["x-should-retry"] = "false"
