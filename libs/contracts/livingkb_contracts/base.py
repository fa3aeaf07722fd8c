"""The base model and the hash behind every id."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")

_set = object.__setattr__


class Model(BaseModel):
    """Immutable, and closed to unknown fields: a model's fields are its allowlist."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False, serialize_by_alias=True
    )

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """pydantic's own is three times slower, and an import copies each claim several times."""
        if deep or self.__pydantic_extra__ is not None or self.__pydantic_private__ is not None:
            return super().model_copy(update=update, deep=deep)
        copy, update = object.__new__(type(self)), update or {}
        _set(copy, "__dict__", {**self.__dict__, **update})
        _set(copy, "__pydantic_fields_set__", {*self.__pydantic_fields_set__, *update})
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy


def digest(*parts: object) -> str:
    """Hash JSON-like values. Stored ids depend on this, so it must never change."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
