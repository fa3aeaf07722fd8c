"""The base model and the hash behind every id."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class Model(BaseModel):
    """Immutable, and closed to unknown fields: a model's fields are its allowlist."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False, serialize_by_alias=True
    )


def digest(*parts: object) -> str:
    """Hash JSON-like values. Stored ids depend on this, so it must never change."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
