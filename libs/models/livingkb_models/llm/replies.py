"""A chat completion's JSON, also from a server that does not hold its model to the schema."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from livingkb_models.llm.errors import CutOffWhileReasoning, LLMFailure, excerpt


@dataclass(frozen=True)
class Completion:
    data: Any
    tokens: int


def read_completion(body: str, most_tokens: int, api_key: str | None) -> Completion:
    try:
        completion = json.loads(body)
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        content, refusal = _text_of(choice["message"].get("content")), choice["message"].get("refusal")
        tokens = int(usage.get("total_tokens") or 0)
        has_reasoned = _has_reasoned(choice["message"], usage, content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        said = excerpt(body, api_key)
        raise LLMFailure(f"the LLM endpoint did not send a chat completion: {said}") from error
    if choice.get("finish_reason") == "length":
        cut_off = f"the LLM's reply was cut off at {most_tokens:,} tokens"
        if has_reasoned:
            raise CutOffWhileReasoning(
                f"{cut_off}, its reasoning included; raise LIVINGKB_LLM_REASONING_TOKENS, or lower "
                "LIVINGKB_LLM_REASONING_EFFORT"
            )
        raise LLMFailure(f"{cut_off} (LIVINGKB_LLM_MAX_TOKENS)")
    if refusal or choice.get("finish_reason") == "content_filter":
        raise LLMFailure(f"the LLM refused: {excerpt(str(refusal or 'content filter'), api_key)}")
    try:
        return Completion(_json_in(content), tokens)
    except (ValueError, RecursionError) as error:
        raise LLMFailure(f"the LLM's reply is not valid JSON: {excerpt(content, api_key)}") from error


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return str(content or "")


def _has_reasoned(message: Any, usage: Any, content: str) -> bool:
    """Each server shows it in its own way, and some only by having spent the tokens on nothing visible."""
    counted = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    shown = message.get("reasoning_content") or message.get("reasoning") or content.lstrip()[:7] == "<think>"
    return bool(counted or shown or not content.strip())


def _json_in(content: str) -> Any:
    """The model may have put its thoughts, a sentence or a code fence around it. Two objects are an error."""
    with suppress(ValueError):
        return json.loads(content)
    before, closed, after = content.partition("</think>")
    if not closed and before.lstrip().startswith("<think>"):
        raise ValueError("it has only thoughts")
    reply = after if closed else before
    return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
