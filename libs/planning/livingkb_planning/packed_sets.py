"""Sets for the ids of a whole import. Each member takes its own bytes, and not the 130 that a `set` would."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from zlib import crc32

_BUCKETS = 2**14
# No UTF-8 text has this byte.
_BETWEEN = b"\xff"
_DIGEST_BYTES = 12


class PackedSet:
    """It yields its members in an order that depends on nothing but what they are."""

    def __init__(self) -> None:
        self._buckets: dict[int, bytearray] = defaultdict(bytearray)
        self._count = 0

    def add(self, member: str) -> bool:
        """Whether it was new."""
        packed = self._packed(member)
        bucket = self._buckets[crc32(packed) % _BUCKETS]
        if packed in bucket:
            return False
        bucket += packed
        self._count += 1
        return True

    def update(self, members: Iterable[str]) -> list[str]:
        """Returns those that were not new."""
        return list(filterfalse(self.add, members))

    def __contains__(self, member: object) -> bool:
        packed = self._packed(str(member))
        return packed in self._buckets.get(crc32(packed) % _BUCKETS, b"")

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        for number in sorted(self._buckets):
            yield from sorted(self._members(self._buckets[number]))

    def _packed(self, member: str) -> bytes:
        return _BETWEEN + member.encode() + _BETWEEN

    def _members(self, bucket: bytearray) -> Iterable[str]:
        return (each.decode() for each in bucket[1:-1].split(2 * _BETWEEN))


class PackedDigests(PackedSet):
    """For claims' ids. A match that straddles two of them is as unlikely as a collision of the hash."""

    def _packed(self, member: str) -> bytes:
        return bytes.fromhex(member)

    def _members(self, bucket: bytearray) -> Iterable[str]:
        return (bucket[at : at + _DIGEST_BYTES].hex() for at in range(0, len(bucket), _DIGEST_BYTES))
