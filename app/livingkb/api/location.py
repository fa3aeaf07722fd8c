"""Where a KB is: in a folder, or at a URL."""

import os
from pathlib import Path

Location = str | os.PathLike[str]


def is_url(location: Location) -> bool:
    return isinstance(location, str) and location.lower().startswith(("http://", "https://"))


def default_folder() -> Path:
    return Path(os.getenv("LIVINGKB_DIR") or ".livingkb")


def default_location() -> Location:
    return os.getenv("LIVINGKB_URL") or default_folder()
