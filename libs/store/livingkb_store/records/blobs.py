"""Numbered, compressed models under one name, each written once."""

import sys
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Generic, Literal, TypeVar

from isal import isal_zlib

from livingkb_contracts.base import Model, batched
from livingkb_contracts.errors import NotFound
from livingkb_store.records.port import Records
from livingkb_store.turns import Turns

M = TypeVar("M", bound=Model)
V = TypeVar("V", bound=Model)

PAGES_PER_WRITE = 20


class BlobList(Generic[M]):
    """Numbered pages, each written once."""

    def __init__(self, records: Records, model: type[M], *name: object) -> None:
        self._records, self._model, self._name = records, model, "/".join(map(str, name))

    async def put(self, number: int, page: M) -> None:
        await self._records.put(self._name, {number: pack(page)})

    async def put_packed(self, pages: Mapping[int, bytes]) -> None:
        await self._records.put(self._name, pages)

    async def fill(self, packed_pages: Iterable[bytes]) -> None:
        for batch in batched(enumerate(packed_pages), PAGES_PER_WRITE):
            await self._records.put(self._name, dict(batch))

    async def get(self, number: int) -> M:
        return self._unpack(await self.packed(number))

    async def packed(self, number: int) -> bytes:
        packed = await self._records.page(self._name, number)
        if packed is None:
            raise NotFound(f"the records have no page {number} of {self._name}")
        return packed

    async def whole(self) -> list[M]:
        """For a shelf of small pages: all of them, in one read."""
        found = await self._records.pages(self._name, limit=sys.maxsize)
        return [self._unpack(page.body) for page in found if page.shelf == self._name]

    async def has(self, number: int) -> bool:
        return await self._records.page(self._name, number) is not None

    async def count(self) -> int:
        return await self._records.count(self._name)

    def __aiter__(self) -> AsyncIterator[M]:
        return self.read_as(self._model)

    async def read_as(self, model: type[V]) -> AsyncIterator[V]:
        """`model` has some of the fields of a page, or all."""
        extra: Literal["ignore"] | None = None if model is self._model else "ignore"
        turns = Turns()
        for number in range(await self.count()):
            yield model.from_json(_unpacked(await self.packed(number)), extra)
            await turns.give_way()

    def _unpack(self, packed: bytes) -> M:
        return unpack(self._model, packed)


def unpack(model: type[M], packed: bytes) -> M:
    return model.from_json(_unpacked(packed))


def pack(page: Model) -> bytes:
    """In zlib's format, which this library writes five times as fast."""
    return isal_zlib.compress(page.to_json(), level=2)


def _unpacked(packed: bytes) -> bytes:
    try:
        return isal_zlib.decompress(packed)
    except isal_zlib.error as error:  # type: ignore[misc]
        raise ValueError(f"the page is damaged: {error}") from error
