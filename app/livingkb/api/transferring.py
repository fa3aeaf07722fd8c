"""Exporting and restoring."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, get_args

from livingkb.api.session import Location, Session
from livingkb_contracts.admin.backup import Exported, ExportFormat, Restored
from livingkb_contracts.errors import InvalidInput, LivingKBError, Unauthenticated

_POLL_SECONDS = 0.1


class Transferring(Session):
    async def export(self, target: Location | IO[bytes], format: ExportFormat | None = None) -> Exported:
        """Write the KB to a file, a folder or a binary stream. A file appears only once it is whole.

        Unless `format` says, a folder gets cards, `.ttl` Turtle, `.csv` CSV, and anything else a dump.
        A name that ends in `.gz` is compressed.
        """
        from livingkb.api.export_files import destination, format_for

        format = format or format_for(target)
        if format not in get_args(ExportFormat):
            raise InvalidInput(f'there is no format "{format}": choose {", ".join(get_args(ExportFormat))}')
        size = 0
        with destination(target, format) as write:
            revision, chunks = await self._backend.exporter.export(format)
            async for chunk in chunks:
                write(chunk)
                size += len(chunk)
        return Exported(format=format, revision=revision, bytes=size)

    async def restore(self, dump: Location | IO[bytes]) -> Restored:
        """Fill this KB, which must be empty, from a dump. If that is interrupted, call it again."""
        async with _rereadable(dump) as file:
            restored = await self._backend.dump_intake.submit(file)
        try:
            while (state := await self._backend.dump_intake.state()).status == "restoring":
                await self._backend.tend()
                await asyncio.sleep(_POLL_SECONDS)
        except Unauthenticated:
            return restored  # The dump's keys are in force, which they are only once it is whole.
        if state.status == "failed":
            raise LivingKBError(f"the restore stopped halfway, and goes on if it is run again: {state.error}")
        return restored


def _opened(dump: Location | IO[bytes]) -> AbstractContextManager[IO[bytes]]:
    if not isinstance(dump, str | os.PathLike):
        return nullcontext(dump)
    try:
        return Path(dump).expanduser().open("rb")
    except OSError as error:
        raise InvalidInput(f"cannot read {dump}: {error.strerror}") from error


@asynccontextmanager
async def _rereadable(dump: Location | IO[bytes]) -> AsyncIterator[IO[bytes]]:
    with _opened(dump) as file:
        if file.seekable() and file.tell() == 0:
            yield file
            return
        with TemporaryFile() as copy:
            await asyncio.to_thread(shutil.copyfileobj, file, copy)
            copy.seek(0)
            yield copy
