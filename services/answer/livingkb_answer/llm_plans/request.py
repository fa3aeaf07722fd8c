"""What the LLM is told of the KB, and the form that its reply must have."""

import heapq
import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from livingkb_answer.llm_plans.reply import OFFERED
from livingkb_answer.llm_plans.stored import texts_in
from livingkb_answer.schema.kinds import Column, Kind, Schema
from livingkb_contracts.queries.given_plans import OPERATORS
from livingkb_contracts.queries.plan import Plan
from livingkb_knowledge.names.normalize import loose_key

Json = dict[str, Any]

_MOST_COLUMNS, _MOST_VALUES, _VALUE_CHARS = 60, 8, 60
_ANY_PLAN = {"$ref": "#/$defs/plan"}


@cache
def instructions() -> str:
    return files(__package__).joinpath("instructions.txt").read_text("utf-8")


def described(question: str, kinds: Sequence[Kind], schema: Schema) -> str:
    said = set(loose_key(question).split())
    listed = [
        {
            "kind": number,
            "called": [*kind.nouns, *kind.titles],
            "columns": [_column(each, said, schema) for each in list(kind.columns.values())[:_MOST_COLUMNS]],
        }
        for number, kind in enumerate(kinds)
    ]
    return json.dumps({"question": question, "kinds": listed}, ensure_ascii=False)


def _column(column: Column, said: set[str], schema: Schema) -> Json:
    """The values that share a word with the question come first."""
    short = (text for text in texts_in(column, schema) if len(text) <= _VALUE_CHARS)
    values = heapq.nsmallest(_MOST_VALUES, short, lambda text: (said.isdisjoint(text.lower().split()), text))
    fields = {"label": column.label, "holds": column.kind, "unit": column.form[1], "values": values}
    return {"property": column.name} | {name: value for name, value in fields.items() if value}


@cache
def reply_schema() -> Json:
    """The plan's own schema, in the subset that endpoints enforce, with `words` on each operator."""
    models = TypeAdapter(Plan).json_schema()["$defs"]
    kind = {"op": {"type": "string", "enum": ["kind"]}, "kind": {"type": "integer"}}
    operators = [_operator(kind, "All the things of one of the kinds.")]
    for op in OFFERED:
        model = models[OPERATORS[op].__name__]
        fields = {name: _plain(each) for name, each in model["properties"].items()}
        if op == "follow":
            del fields["kind"]
        operators.append(_operator(fields, model["description"]))
    root = _object({"plan": {"anyOf": [_ANY_PLAN, {"type": "null"}]}})
    return root | {"$defs": {"plan": {"anyOf": operators}}}


def _operator(fields: Json, description: str) -> Json:
    words = {"type": "array", "items": {"type": "string"}}
    return _object({"op": fields["op"], "words": words} | fields) | {"description": description}


def _object(fields: Json) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def _plain(field: Json) -> Json:
    if "discriminator" in field:
        return _ANY_PLAN
    if "anyOf" in field:
        return {"anyOf": [_plain(each) for each in field["anyOf"]]}
    if field["type"] == "array":
        return {"type": "array", "items": _plain(field.get("items") or field["prefixItems"][0])}
    choices = [field["const"]] if "const" in field else field.get("enum")
    return {"type": field["type"]} | ({"enum": choices} if choices else {})
