"""Taking in a dump. All of it is checked before any of it is stored, and commit then applies it."""

import asyncio
import gzip
import uuid
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO

from livingkb_contracts.admin.backup import NOT_EMPTY, Restored, RestoreState
from livingkb_contracts.errors import InvalidInput, Unavailable, WrongState
from livingkb_contracts.limits import Limits
from livingkb_store.backup.load import DumpReader, Replay
from livingkb_store.backup.staging import Order, Staging
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.port import GapRecord

_CHUNK_BYTES = 1_000_000
_GZIP_MARK = b"\x1f\x8b"


@dataclass(frozen=True)
class DumpIntake:
    staging: Staging
    limits: Limits

    async def state(self) -> RestoreState:
        return await self.staging.state()

    async def check_room(self) -> None:
        if (await self.state()).status == "in_use":
            raise WrongState(NOT_EMPTY)

    async def submit(self, file: IO[bytes]) -> Restored:
        """Returns once the dump is durable. The file is read twice, and may be compressed with gzip."""
        await self.check_room()
        dump = await self._checked(file)
        order = await self.staging.order() or await self._staged(file, dump)
        if order.dump != dump:
            raise WrongState(
                f"this KB is half-restored from another dump, whose checksum is {order.dump.sha256}: "
                "restore that dump again to finish, or use a new KB"
            )
        await self._confirm(order)
        await self.staging.try_again()
        return dump

    async def _checked(self, file: IO[bytes]) -> Restored:
        reader, found = DumpReader(self.limits), Counter[type]()
        for chunk in _chunks(file):
            found.update(map(type, await asyncio.to_thread(reader.feed, chunk)))
        rest, end = reader.finish()
        found.update(map(type, rest))
        return Restored(
            revisions=found[Replay], diffs=found[DiffRecord], gaps=found[GapRecord], sha256=end.sha256
        )

    async def _staged(self, file: IO[bytes], dump: Restored) -> Order:
        """The order that stands, which may be a rival's."""
        upload, number = uuid.uuid4().hex, 0
        try:
            for number, chunk in enumerate(_chunks(file)):
                await self.staging.put(upload, number, chunk)
        except BaseException:
            with suppress(Unavailable):
                await self.staging.drop(upload)
            raise
        order = Order(upload=upload, chunks=number + 1, dump=dump)
        await self.staging.place(order)
        return await self.staging.order() or order

    async def _confirm(self, order: Order) -> None:
        """A submission may have come while the dump was read. From the order on, none is taken."""
        used = await self.staging.is_used()
        if await self.staging.reached("confirmed", order):
            return
        if used:
            await self.staging.clear()
            raise WrongState(NOT_EMPTY)
        await self.staging.reach("confirmed", order)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    compressed = file.read(len(_GZIP_MARK)) == _GZIP_MARK
    file.seek(0)
    read = gzip.GzipFile(fileobj=file, mode="rb").read if compressed else file.read
    try:
        yield from iter(partial(read, _CHUNK_BYTES), b"")
    except EOFError as error:
        raise InvalidInput("the dump is cut short: its gzip data stops early") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InvalidInput(f"the dump's gzip data is damaged: {error}") from error
