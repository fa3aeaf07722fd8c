"""Any OpenAI-compatible chat endpoint, held to a schema.

`client` decides what to ask and how long to wait, `endpoint` makes one request, and `replies` reads it.
"""

from livingkb_models.llm.client import LLM, sharing_llm_patience
from livingkb_models.llm.errors import LLMFailure, LLMOutage

__all__ = ["LLM", "LLMFailure", "LLMOutage", "sharing_llm_patience"]
