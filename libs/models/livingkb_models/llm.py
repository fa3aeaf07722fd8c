"""Any OpenAI-compatible chat endpoint, held to a schema."""

import json
import re
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

from livingkb_contracts.errors import LivingKBError
from livingkb_models.tracing import model_span

_REASON_CHARS = 300
_HEADERS = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "LivingKB"}
_PASSING = (429, 502, 503, 504)
# A server that ignores the schema may let its model wrap the reply.
_FENCE = re.compile(r"\A\s*```(?:json)?|```\s*\Z")


class LLMFailure(LivingKBError):
    """The endpoint refused, or its reply cannot be used. The diff fails, and can be retried."""


class LLMOutage(LLMFailure):
    """The endpoint is down or overloaded, which says nothing about the request."""


@dataclass(frozen=True)
class Completion:
    data: Any
    tokens: int


@dataclass(frozen=True)
class LLM:
    url: str
    model: str
    api_key: str | None
    timeout: float
    retries: int
    max_tokens: int

    async def complete(self, instructions: str, text: str, schema: dict[str, Any]) -> Completion:
        """The client backs off and tries again after a 429, a 5xx or a time-out, minding Retry-After."""
        import openai

        # With no key the client would send OPENAI_API_KEY, which may be meant for another host.
        client = openai.AsyncOpenAI(
            base_url=self.url, api_key=self.api_key or "none", timeout=self.timeout, max_retries=self.retries
        )
        # It also makes headers of OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS.
        headers: dict[str, str | openai.Omit] = {
            name.title(): openai.Omit() for name in client.default_headers
        }
        headers |= _HEADERS | {"Authorization": f"Bearer {client.api_key}"}
        try:
            async with AsyncExitStack() as calling:
                await calling.enter_async_context(client)
                calling.enter_context(model_span(self.model))
                response = await client.chat.completions.with_raw_response.create(
                    model=self.model,
                    messages=[{"role": "system", "content": instructions}, {"role": "user", "content": text}],
                    response_format={
                        "type": "json_schema",
                        "json_schema": {"name": "reply", "strict": True, "schema": schema},
                    },
                    max_completion_tokens=self.max_tokens,
                    extra_headers=headers,
                )
        except openai.APITimeoutError as error:
            raise LLMFailure(f"the LLM gave no reply in {self.timeout:g} s (LIVINGKB_LLM_TIMEOUT)") from error
        except openai.APIConnectionError as error:
            raise LLMOutage(f"cannot reach the LLM (LIVINGKB_LLM_URL): {error.__cause__ or error}") from error
        except openai.APIStatusError as error:
            said = self._excerpt(error.response.text)
            kind = LLMOutage if error.status_code in _PASSING else LLMFailure
            raise kind(f"the LLM endpoint answered {error.status_code}: {said}") from error
        return self._read(response.text)

    def _read(self, body: str) -> Completion:
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
            tokens = int((completion.get("usage") or {}).get("total_tokens") or 0)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise LLMFailure(
                f"the LLM endpoint did not send a chat completion: {self._excerpt(body)}"
            ) from error
        if choice.get("finish_reason") == "length":
            raise LLMFailure(
                f"the LLM's reply was cut off at {self.max_tokens:,} tokens (LIVINGKB_LLM_MAX_TOKENS)"
            )
        if refusal or choice.get("finish_reason") == "content_filter":
            raise LLMFailure(f"the LLM refused: {self._excerpt(str(refusal or 'content filter'))}")
        try:
            return Completion(json.loads(_FENCE.sub("", content)), tokens)
        except (ValueError, TypeError, RecursionError) as error:
            raise LLMFailure(f"the LLM's reply is not valid JSON: {self._excerpt(str(content))}") from error

    def _excerpt(self, text: str) -> str:
        """Reasons are shown to every reviewer, and some servers repeat the key that they refuse."""
        return " ".join((text.replace(self.api_key, "…") if self.api_key else text).split())[:_REASON_CHARS]
