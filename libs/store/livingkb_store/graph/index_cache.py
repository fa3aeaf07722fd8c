"""Where a store keeps the files of the passage index, so that a new process need not read every excerpt.

They hold nothing that the graph lacks, and any of them may be lost. A purge deletes them all.
"""

import mmap
import os
from collections.abc import Collection
from typing import IO, Protocol

Content = bytes | mmap.mmap


class IndexCache(Protocol):
    """A name is written once. Every method may raise `Unavailable`."""

    async def names(self) -> list[str]: ...

    async def read(self, name: str) -> Content:
        """Empty if there is no such file, and cut short if its writer has not finished."""

    async def write(self, name: str, content: Content, erasures: int) -> Content | None:
        """The content as `read` gives it. None, with nothing written, unless the head has those `erasures`.

        So what was read before a purge is never stored after it.
        """

    async def delete(self, names: Collection[str]) -> None: ...


def mapped(file: IO[bytes]) -> Content:
    """Only the pages that are read take memory. But Windows cannot delete a file that is mapped."""
    if os.name == "posix" and file.seek(0, os.SEEK_END):
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    file.seek(0)
    return file.read()
