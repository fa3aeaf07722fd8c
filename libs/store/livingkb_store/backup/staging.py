"""Where a dump waits between the console, which checks it, and commit, which applies it.

The console shelves the dump, places an order for it, and confirms that once it has seen that the KB is still
empty. Only one order can be placed, and while it stands the KB is half-restored.
"""

import zlib
from collections.abc import AsyncIterator
from typing import Literal, get_args

from livingkb_contracts.admin.backup import Restored, RestoreState
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import Status
from livingkb_contracts.errors import NotFound
from livingkb_store.graph.reader import GraphReader
from livingkb_store.records.api_keys import ApiKeys
from livingkb_store.records.blobs import pack
from livingkb_store.records.port import Records

SHELVES = "restore/"
_UPLOADS = f"{SHELVES}upload/"
_ORDER, _FAILURE = f"{SHELVES}order", f"{SHELVES}failure"

Milestone = Literal["confirmed", "applied"]


class Order(Model):
    """`upload` names the dump's shelf, so that two uploads at once do not mix."""

    upload: str
    chunks: int
    dump: Restored


class Staging:
    def __init__(self, reader: GraphReader, records: Records) -> None:
        self._reader, self._records = reader, records

    async def state(self) -> RestoreState:
        # Read first, so that what a restore has written is never seen without its order.
        used = await self.is_used()
        if order := await self.order():
            error = await self._text(_FAILURE)
            return RestoreState(status="failed" if error else "restoring", dump=order.dump, error=error)
        return RestoreState(status="in_use" if used else "empty")

    async def is_used(self) -> bool:
        """Unanswered questions do not count. A key does, since it has the page of a dump's first key."""
        return bool(
            (await self._reader.head()).revision
            or await self._records.find(get_args(Status), limit=1)
            or await ApiKeys(self._records).keys()
        )

    async def put(self, upload: str, number: int, chunk: bytes) -> None:
        await self._records.put(_shelf(upload), {number: zlib.compress(chunk, level=1)})

    async def chunks(self, order: Order) -> AsyncIterator[bytes]:
        for number in range(order.chunks):
            packed = await self._records.page(_shelf(order.upload), number)
            if packed is None:
                raise NotFound(f"the records have lost part {number} of the dump")
            yield zlib.decompress(packed)

    async def drop(self, upload: str) -> None:
        await self._records.discard(_shelf(upload))

    async def place(self, order: Order) -> None:
        """An order that is already there stands."""
        await self._records.put(_ORDER, {0: pack(order)})

    async def order(self) -> Order | None:
        text = await self._text(_ORDER)
        return None if text is None else Order.model_validate_json(text)

    async def reach(self, milestone: Milestone, order: Order) -> None:
        await self._note(f"{SHELVES}{milestone}/{order.upload}", "")

    async def reached(self, milestone: Milestone, order: Order) -> bool:
        return await self._text(f"{SHELVES}{milestone}/{order.upload}") is not None

    async def fail(self, reason: str) -> None:
        await self._note(_FAILURE, reason)

    async def try_again(self) -> None:
        await self._records.discard(_FAILURE)

    async def clear(self) -> None:
        """The order goes last, so that a restore is over only when nothing is left of it."""
        if await self._records.pages(SHELVES, limit=1):
            await self._records.discard(_UPLOADS)
            await self._records.discard(SHELVES)

    async def _note(self, shelf: str, text: str) -> None:
        await self._records.put(shelf, {0: zlib.compress(text.encode())})

    async def _text(self, shelf: str) -> str | None:
        packed = await self._records.page(shelf, 0)
        return None if packed is None else zlib.decompress(packed).decode()


def _shelf(upload: str) -> str:
    return _UPLOADS + upload
