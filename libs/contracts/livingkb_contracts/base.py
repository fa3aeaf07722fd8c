"""The base model and the hash behind every id."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal, Self, TypeVar

import msgspec
from pydantic import BaseModel, ConfigDict

T = TypeVar("T")

_set = object.__setattr__
_compact, _spaced = msgspec.json.Encoder().encode, msgspec.json.format


class Model(BaseModel):
    """Immutable, and closed to unknown fields: a model's fields are its allowlist."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False, serialize_by_alias=True
    )

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """pydantic's own is three times slower."""
        if deep or self.__pydantic_extra__ is not None or self.__pydantic_private__ is not None:
            return super().model_copy(update=update, deep=deep)
        copy, update = object.__new__(type(self)), update or {}
        _set(copy, "__dict__", {**self.__dict__, **update})
        _set(copy, "__pydantic_fields_set__", {*self.__pydantic_fields_set__, *update})
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy

    def to_json(self) -> bytes:
        """For the bus and the records."""
        return self.__pydantic_serializer__.to_json(self)

    @classmethod
    def from_json(cls, data: bytes, extra: Literal["ignore"] | None = None) -> Self:
        return cls.model_validate_json(data, extra=extra)


def digest(*parts: object) -> str:
    """Hash JSON-like values. Stored ids depend on this, so it must never change."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def quick_digest(*parts: object) -> str:
    """The same as `digest` in half the time, for parts that hold no float."""
    try:
        text = _spaced(_compact(parts), indent=0)
    except UnicodeEncodeError:
        return digest(*parts)
    # `json` escapes what is not printable ASCII.
    return hashlib.sha256(text).hexdigest()[:24] if text.isascii() and 127 not in text else digest(*parts)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
