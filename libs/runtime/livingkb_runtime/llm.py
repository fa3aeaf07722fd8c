"""The LLM that the settings name."""

from livingkb_models.llm import LLM
from livingkb_runtime.settings.model import Settings


def configured_llm(settings: Settings) -> LLM | None:
    if not (settings.llm_url and settings.llm_model):
        return None
    return LLM(
        url=str(settings.llm_url),
        model=settings.llm_model,
        api_key=settings.llm_api_key.get_secret_value() if settings.llm_api_key else None,
        timeout=settings.llm_timeout,
        retries=settings.llm_retries,
        max_tokens=settings.llm_max_tokens,
    )
