"""An LLM picks among the declared properties, and its pick must pass the same guards as any other."""

import json
from typing import Any

from pydantic import StrictBool, ValidationError

from livingkb_answer.paraphrase.catalogue import Catalogue
from livingkb_answer.paraphrase.guards import could_ask_for, is_askable
from livingkb_answer.paraphrase.lexicon import bank
from livingkb_contracts.base import Model
from livingkb_models.llm import LLM, LLMFailure


class _Pick(Model):
    unaccounted_words: list[str]
    property: str | None
    inverse: StrictBool


async def choose_by_llm(
    llm: LLM, masked: str, entity_type: str, catalogue: Catalogue
) -> tuple[str, bool] | None:
    ontology = catalogue.ontology
    offered = [name for name in ontology.properties if catalogue.directions(name, entity_type)]
    if not offered or not is_askable(masked, catalogue):
        return None
    described = "\n".join(_describe(name, catalogue) for name in offered)
    question = json.dumps({"question": masked, "type_of_name": entity_type}, ensure_ascii=False)
    reply = await llm.complete(f"{bank().llm_instructions}\n{described}", question, _schema(offered))
    try:
        pick = _Pick.model_validate(reply.data)
    except ValidationError as error:
        raise LLMFailure(f"the LLM's reply does not fit the schema: {error.errors()[0]['msg']}") from error
    if pick.property is None or pick.property not in offered or pick.unaccounted_words:
        return None
    inverse = pick.inverse and not ontology.properties[pick.property].symmetric
    if inverse not in catalogue.directions(pick.property, entity_type):
        return None
    return (
        (pick.property, inverse) if could_ask_for(masked, pick.property, catalogue, inverse=inverse) else None
    )


def _describe(name: str, catalogue: Catalogue) -> str:
    declared = catalogue.ontology.properties[name]
    fields = declared.model_dump(
        mode="json", include={"label", "says", "asks", "asks_inverse"}, exclude_defaults=True
    )
    return json.dumps(
        {"property": name, "of": declared.of, "value": declared.value} | fields, ensure_ascii=False
    )


def _schema(offered: list[str]) -> dict[str, Any]:
    fields = {
        # Anthropic refuses an `enum` beside a list of types.
        "property": {"anyOf": [{"type": "string", "enum": offered}, {"type": "null"}]},
        "inverse": {"type": "boolean"},
        "unaccounted_words": {"type": "array", "items": {"type": "string"}},
    }
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
