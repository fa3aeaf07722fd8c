"""An LLM's wording of a result. It is dropped if it adds a name or a number, or changes the verdict."""

import json
import re
from importlib.resources import files

from livingkb_answer.context import QuestionContext
from livingkb_contracts.validation import clean
from livingkb_knowledge.names.normalize import words
from livingkb_models.llm import LLM, LLMFailure

_SCHEMA = {
    "type": "object",
    "properties": {"wording": {"type": "string"}},
    "required": ["wording"],
    "additionalProperties": False,
}
_MAX_CHARS = 1_500
_NAME_OR_NUMBER = re.compile(r"(?<=[^\s.!?:] )[^\W\d_a-z]\w+|\d+")
_OPENINGS = {"yes": "true", "no": "false"}


async def reworded(llm: LLM, result: str, truth: object, context: QuestionContext) -> str | None:
    instructions = files(__package__).joinpath("reword_result.txt").read_text("utf-8")
    given = json.dumps({"question": context.question.question, "result": result}, ensure_ascii=False)
    try:
        data = (await llm.complete(instructions, given, _SCHEMA)).data
    except LLMFailure as failure:
        context.did("reword_failed", str(failure))
        return None
    wording = data.get("wording") if isinstance(data, dict) else None
    wording = " ".join(clean(wording).split()) if isinstance(wording, str) else ""
    fault = _fault(wording, f"{context.question.question} {result}", truth)
    context.did("reword_failed" if fault else "reword", fault or llm.model)
    return None if fault else wording


def _fault(wording: str, known: str, truth: object) -> str | None:
    if not words(wording) or len(wording) > _MAX_CHARS:
        return "the LLM's wording is empty or too long"
    if not set(_marks(wording)).issubset([*words(known), *re.findall(r"\d+", known)]):
        return "the LLM's wording has a name or a number that the result lacks"
    if _OPENINGS.get(words(wording)[0]) != (truth if truth in _OPENINGS.values() else None):
        return f"the LLM's wording {'does not open with the verdict' if truth else 'makes up a verdict'}"
    return None


def _marks(wording: str) -> list[str]:
    return [word for found in _NAME_OR_NUMBER.findall(wording) for word in words(found)]
