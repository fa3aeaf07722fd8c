"""The Python API. It works the same on a folder and on a server."""

import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from livingkb.api.asking import Asking
from livingkb.api.checking import Checking
from livingkb.api.declaring import Declaring
from livingkb.api.disputing import Disputing
from livingkb.api.editing import Editing
from livingkb.api.folder_sync import Syncing
from livingkb.api.growing import Growing
from livingkb.api.history import LookingBack
from livingkb.api.ingesting import Ingesting
from livingkb.api.reporting import Reporting
from livingkb.api.reviewing import Reviewing
from livingkb.api.session import Location, Watcher
from livingkb.api.transferring import Transferring
from livingkb.embedded import Embedded, open_embedded
from livingkb_runtime.settings.model import Settings

if TYPE_CHECKING:
    from livingkb.api.remote import Remote

__all__ = [
    "AsyncKB",
    "Location",
    "Watcher",
    "default_folder",
    "default_location",
    "is_url",
    "open_async",
    "open_backend",
]


class AsyncKB(
    Asking,
    Checking,
    Declaring,
    Editing,
    Syncing,
    Disputing,
    Growing,
    Ingesting,
    LookingBack,
    Reporting,
    Reviewing,
    Transferring,
):
    """Calls that change something wait until the agents are done, and return the diff as it then stands."""


def is_url(location: Location) -> bool:
    return isinstance(location, str) and location.lower().startswith(("http://", "https://"))


def default_folder() -> Path:
    return Path(os.getenv("LIVINGKB_DIR") or ".livingkb")


def default_location() -> Location:
    return os.getenv("LIVINGKB_URL") or default_folder()


@asynccontextmanager
async def open_async(
    location: Location | None = None, *, watcher: Watcher | None = None
) -> AsyncIterator[AsyncKB]:
    """Open the KB in a folder, creating it if need be, or at a URL.

    `watcher` is shown each diff several times a second while a call waits for it.
    """
    settings = Settings.from_environment()
    async with open_backend(location or default_location(), settings) as backend:
        yield AsyncKB(backend, settings, watcher)


def open_backend(location: Location, settings: Settings) -> AbstractAsyncContextManager["Embedded | Remote"]:
    if is_url(location):
        from livingkb.api.remote import Remote

        return aclosing(Remote(str(location), settings.api_key))
    return open_embedded(Path(location).expanduser(), settings)
