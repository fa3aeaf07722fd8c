"""A request in plain words as `{domains, max_sources, min_priority}`, by an LLM or else by rules."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from livingkb_contracts.errors import InvalidInput, LivingKBError
from livingkb_contracts.gather.search import GatherPlan, GatherRequest
from livingkb_contracts.guardrails import validate_content_fetcher_parsed
from livingkb_contracts.validation import clean_tree
from livingkb_gatherer.search.parse_request import read_request
from livingkb_knowledge.names.normalize import loose_key
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings.model import Settings

_DEFAULTS = {"max_sources": 10, "min_priority": 0.3}
_SCHEMA = {
    "type": "object",
    "properties": {
        "domains": {"type": "array", "items": {"type": "string"}},
        "max_sources": {"type": ["integer", "null"]},
        "min_priority": {"type": ["number", "null"]},
    },
    "required": ["domains", "max_sources", "min_priority"],
    "additionalProperties": False,
}


async def plan_for(request: GatherRequest, settings: Settings) -> tuple[GatherPlan, list[str]]:
    """The plan, and notes on how it was made."""
    given = {name: getattr(request, name) for name in _DEFAULTS}
    if request.request is None:
        return _plan({"domains": request.domains}, given, settings), []
    settings.check("max_question_chars", len(request.request), "the request")
    notes = []
    if llm := configured_llm(settings):
        instructions = files(__package__).joinpath("plan_request.txt").read_text("utf-8")
        try:
            data = (await llm.complete(instructions, request.request, _SCHEMA)).data
            if not isinstance(data, dict):
                raise InvalidInput("its reply is not an object")
            return _plan(clean_tree(data, settings, "its reply"), given, settings), []
        except LivingKBError as error:
            notes.append(f"The request was read by rules, since the LLM's reading failed: {error}")
    return _plan(read_request(request.request), given, settings), notes


def _plan(read: Mapping[str, Any], given: Mapping[str, Any], settings: Settings) -> GatherPlan:
    defaults = _DEFAULTS | {"max_sources": min(_DEFAULTS["max_sources"], settings.max_sources)}
    stated = {name: value for fields in (read, given) for name, value in fields.items() if value is not None}
    plan = validate_content_fetcher_parsed(defaults | stated, settings)
    distinct = {loose_key(topic): " ".join(topic.split()) for topic in reversed(plan.domains)}
    in_order = dict.fromkeys(distinct[loose_key(topic)] for topic in plan.domains)
    return plan.model_copy(update={"domains": list(in_order)})
