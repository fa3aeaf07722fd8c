"""What an LLM is asked, in the form that its server takes, and how long it is waited for."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from livingkb_models.llm.endpoint import Endpoint
from livingkb_models.llm.errors import (
    BadRequest,
    CutOffWhileReasoning,
    DoubtfulOutage,
    LLMFailure,
    LLMOutage,
)
from livingkb_models.llm.replies import Completion, read_completion
from livingkb_models.tracing import model_span

P = ParamSpec("P")
T = TypeVar("T")

_ABOUT_THE_SCHEMA = re.compile("response_format|schema", re.IGNORECASE)
_WANTS_THE_NEWER_NAME = re.compile(r"use\W+max_completion_tokens", re.IGNORECASE)
_PROBE_TOKENS = 16
# The seconds that each request has taken, of those that one person is waiting for.
_waits: ContextVar[list[float]] = ContextVar("waits_for_the_llm")


def sharing_llm_patience(work: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """All the requests that one call of `work` makes count against one `LLM.patience`."""

    @wraps(work)
    async def shared(*arguments: P.args, **options: P.kwargs) -> T:
        before = _waits.set([])
        try:
            return await work(*arguments, **options)
        finally:
            _waits.reset(before)

    return shared


@dataclass
class _Dialect:
    """What this process has learnt of a model from its server's replies."""

    # The older name goes first: Ollama silently ignores `max_completion_tokens`, a server that wants it says
    # so, and OpenAI and Anthropic refuse both at once.
    takes_max_tokens: bool = True
    reasons: bool = False


@cache
def _dialect_of(url: str, model: str) -> _Dialect:
    return _Dialect()


@dataclass(frozen=True)
class LLM:
    url: str
    model: str
    api_key: str | None
    timeout: float
    retries: int
    max_tokens: int
    # Added to `max_tokens` for a model that turns out to reason.
    reasoning_tokens: int = 0
    reasoning_effort: str | None = None
    # The seconds that a person waits, retries included. None for work in the background.
    patience: float | None = None

    async def complete(self, instructions: str, text: str, schema: dict[str, Any]) -> Completion:
        waits, began = _waits.get([]), time.monotonic()
        left = None if self.patience is None else self.patience - sum(waits)
        try:
            if left is not None and left <= 0:
                raise TimeoutError
            async with asyncio.timeout(left):
                with model_span(self.model):
                    return await self._complete(instructions, text, schema)
        except TimeoutError as error:
            raise LLMOutage(
                f"the LLM took over {self.patience:g} s in all (LIVINGKB_LLM_QUESTION_SECONDS)"
            ) from error
        finally:
            waits.append(time.monotonic() - began)

    async def complete_unless_down(self, instructions: str, text: str, schema: dict[str, Any]) -> Completion:
        """For a caller that waits out every LLMOutage, and would wait for ever on a text that causes one."""
        try:
            return await self.complete(instructions, text, schema)
        except DoubtfulOutage:
            once = replace(self, retries=0)
        # A server that finds fault with this is up too.
        with suppress(BadRequest):
            await once._post({"messages": [{"role": "user", "content": "Say yes."}]}, _PROBE_TOKENS)
        try:
            return await once.complete(instructions, text, schema)
        except DoubtfulOutage as error:
            raise LLMFailure(f"{error}, though it answers other requests") from error

    async def _complete(self, instructions: str, text: str, schema: dict[str, Any]) -> Completion:
        # Some servers ignore `response_format`, and others enforce it without showing it to the model.
        written = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
        system = f"{instructions.rstrip()}\n\nReply with one JSON object alone, of this schema: {written}"
        request: dict[str, Any] = {
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": text}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            },
        }
        try:
            return await self._with_room_to_reason(request)
        except BadRequest as refusal:
            if not _ABOUT_THE_SCHEMA.search(refusal.said):
                raise
        # Not every server takes a schema, or one that is recursive. Callers check the reply anyway.
        del request["response_format"]
        return await self._with_room_to_reason(request)

    async def _with_room_to_reason(self, request: dict[str, Any]) -> Completion:
        """Not for every model, since a server refuses a limit that is over its model's own."""
        dialect, most = _dialect_of(self.url, self.model), self.max_tokens
        if not dialect.reasons:
            try:
                return read_completion(await self._post(request, most), most, self.api_key)
            except CutOffWhileReasoning:
                if not self.reasoning_tokens:
                    raise
        dialect.reasons, most = True, most + self.reasoning_tokens
        try:
            return read_completion(await self._post(request, most), most, self.api_key)
        except BadRequest as refusal:
            if _ABOUT_THE_SCHEMA.search(refusal.said):
                raise
            dialect.reasons = False
            raise LLMFailure(f"with room to reason (LIVINGKB_LLM_REASONING_TOKENS), {refusal}") from refusal

    async def _post(self, request: dict[str, Any], most_tokens: int) -> str:
        endpoint = Endpoint(self.url, self.api_key, self.timeout, self.retries)
        dialect = _dialect_of(self.url, self.model)
        request = request | {"model": self.model}
        request |= {"reasoning_effort": self.reasoning_effort} if self.reasoning_effort else {}
        if dialect.takes_max_tokens:
            try:
                return await endpoint.post(request | {"max_tokens": most_tokens})
            except BadRequest as refusal:
                if not _WANTS_THE_NEWER_NAME.search(refusal.said):
                    raise
                dialect.takes_max_tokens = False
        return await endpoint.post(request | {"max_completion_tokens": most_tokens})
