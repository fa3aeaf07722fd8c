"""How a request to an LLM can fail."""

from livingkb_contracts.errors import LivingKBError

_REASON_CHARS = 300


class LLMFailure(LivingKBError):
    """The endpoint refused, or its reply cannot be used. The diff fails, and can be retried."""


class LLMOutage(LLMFailure):
    """The endpoint is down or overloaded, which says nothing about the request."""


class DoubtfulOutage(LLMOutage):
    """A 500 or a time-out, of which the endpoint or this one request may be the cause."""


class BadRequest(LLMFailure):
    def __init__(self, message: str, said: str) -> None:
        super().__init__(message)
        self.said = said


class CutOffWhileReasoning(LLMFailure):
    pass


def excerpt(text: str, api_key: str | None) -> str:
    """Reasons are shown to every reviewer, and some servers repeat the key that they refuse."""
    return " ".join((text.replace(api_key, "…") if api_key else text).split())[:_REASON_CHARS]
