"""What a large import brings is seldom read again, so it waits in a temporary file until it is asked for."""

import weakref
from array import array
from collections.abc import Collection, Iterable, Iterator
from os import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import Generic, NamedTuple, TypeVar

from isal import isal_zlib
from msgspec import msgpack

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
            return SpoolPlace(
                self._file.seek(0, SEEK_END), self._file.write(isal_zlib.compress(body, level=1))
            )

    def read(self, place: SpoolPlace) -> bytes:
        with full_disk_as_outage():
            self._file.seek(place.start)
            return isal_zlib.decompress(self._file.read(place.size))


class Batches(Generic[T]):
    """Each is found by the entities that it is about, and is handed out once."""

    def __init__(self, spool: Spool, kind: type[T]) -> None:
        self._spool, self._kind = spool, kind
        self._waiting: list[tuple[array[int], SpoolPlace]] = []

    def put(self, batch: T, entity_ids: Iterable[str]) -> None:
        place = self._spool.write(msgpack.encode(batch))
        self._waiting.append((array("I", map(_code, entity_ids)), place))

    def take(self, entity_ids: Collection[str] | None) -> Iterator[T]:
        """Those about any of the entities, and by chance a few more. None takes all."""
        codes, batches, self._waiting = set(map(_code, entity_ids or ())), self._waiting, []
        for about, place in batches:
            if entity_ids is None or (codes and not codes.isdisjoint(about)):
                yield msgpack.decode(self._spool.read(place), type=self._kind)
            else:
                self._waiting.append((about, place))


def _code(entity_id: str) -> int:
    return isal_zlib.crc32(entity_id.encode())
