"""Where outside text and JSON become models."""

import json
import re
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from livingkb_contracts.errors import InvalidInput, explain
from livingkb_contracts.limits import Limits

M = TypeVar("M", bound=BaseModel)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def clean(text: str) -> str:
    """Replace what JSON and the stores cannot hold, one for one, so that offsets stay true."""
    return _UNSTORABLE.sub("\ufffd", text)


def clean_tree(data: Any, limits: Limits, what: str, depth: int = 1) -> Any:
    if isinstance(data, str):
        return clean(data)
    if not isinstance(data, dict | list | tuple):
        return data
    limits.check("max_nesting", depth, f"the nesting of {what}")
    if isinstance(data, dict):
        return {clean(str(key)): clean_tree(item, limits, what, depth + 1) for key, item in data.items()}
    return [clean_tree(item, limits, what, depth + 1) for item in data]


def parse_json(raw: bytes | str, limits: Limits, what: str) -> Any:
    try:
        return clean_tree(json.loads(raw), limits, what)
    except RecursionError:
        limits.check("max_nesting", limits.max_nesting + 1, f"the nesting of {what}")
        raise
    except ValueError as error:
        raise InvalidInput(f"{what} is not valid JSON: {error}") from error


def validated(model: type[M], data: Any, what: str, unknown: Literal["forbid", "ignore"] = "forbid") -> M:
    try:
        return model.model_validate(data, extra=unknown)
    except ValidationError as error:
        raise InvalidInput(f"{what} is not valid: {explain(error.errors())}") from error
