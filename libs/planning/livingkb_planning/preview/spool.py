"""What a large import brings is seldom read again, so it waits in a temporary file until it is asked for."""

import weakref
import zlib
from array import array
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from os import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter

from livingkb_contracts.errors import full_disk_as_outage

T = TypeVar("T")

_BYTES_IN_MEMORY = 2_000_000


class SpoolPlace(NamedTuple):
    start: int
    size: int


class Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def write(self, body: bytes) -> SpoolPlace:
        with full_disk_as_outage():
            return SpoolPlace(self._file.seek(0, SEEK_END), self._file.write(zlib.compress(body, level=1)))

    def read(self, place: SpoolPlace) -> bytes:
        with full_disk_as_outage():
            self._file.seek(place.start)
            return zlib.decompress(self._file.read(place.size))


class Batches(Generic[T]):
    """Each is found by the entities that it is about, and is handed out once."""

    def __init__(self, spool: Spool, kind: type[T]) -> None:
        self._spool = spool
        self._adapter: TypeAdapter[T] = _adapter(kind)  # type: ignore[arg-type]
        self._waiting: list[tuple[array[int], SpoolPlace]] = []

    def put(self, batch: T, entity_ids: Iterable[str]) -> None:
        place = self._spool.write(self._adapter.dump_json(batch, exclude_none=True))
        self._waiting.append((array("I", map(_code, entity_ids)), place))

    def take(self, entity_ids: Collection[str] | None) -> Iterator[T]:
        """Those about any of the entities, and by chance a few more. None takes all."""
        codes, batches, self._waiting = set(map(_code, entity_ids or ())), self._waiting, []
        for about, place in batches:
            if entity_ids is None or (codes and not codes.isdisjoint(about)):
                yield self._adapter.validate_json(self._spool.read(place))
            else:
                self._waiting.append((about, place))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _code(entity_id: str) -> int:
    return zlib.crc32(entity_id.encode())
