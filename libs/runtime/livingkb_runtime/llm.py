"""The LLM that the settings name."""

from livingkb_models.llm import LLM
from livingkb_runtime.settings.model import Settings


def configured_llm(settings: Settings, *, patient: bool = False) -> LLM | None:
    """`patient` is for long work that nothing but the LLM can do. The rest has a sound reply without it."""
    if not (settings.llm_url and settings.llm_model):
        return None
    return LLM(
        url=str(settings.llm_url),
        model=settings.llm_model,
        api_key=settings.llm_api_key.get_secret_value() if settings.llm_api_key else None,
        timeout=settings.llm_timeout,
        retries=settings.llm_retries if patient else min(settings.llm_retries, 1),
        max_tokens=settings.llm_max_tokens,
        reasoning_tokens=settings.llm_reasoning_tokens,
        reasoning_effort=settings.llm_reasoning_effort,
        patience=None if patient else settings.llm_question_seconds,
    )
