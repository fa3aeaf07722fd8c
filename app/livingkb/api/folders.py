"""What is in a folder, and what has surely left it."""

import os
import stat
from pathlib import Path

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.validation import clean
from livingkb_documents.suffixes import FORMATS, unreadable

# Hidden files, and the locks that Office leaves beside an open one.
_PASSED_OVER = (".", "~$")


def contents(folder: Path) -> dict[Path, str | None]:
    """Each file at any depth, in order, with why it cannot be read, if so. Linked folders are not entered."""
    found: dict[Path, str | None] = {}

    def note(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise InvalidInput(f"cannot read the folder {folder}: {error.strerror}") from error
        found[Path(error.filename)] = error.strerror

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = [name for name in folders if not name.startswith(_PASSED_OVER)]
        for path in (Path(parent, name) for name in names if not name.startswith(_PASSED_OVER)):
            found[path] = _obstacle(path)
    return dict(sorted(found.items()))


def prefix_of(folder: str | os.PathLike[str]) -> str:
    """How the ids of its files begin, and those of no folder beside it."""
    return clean(str(Path(folder).resolve())).rstrip(os.sep) + os.sep


def is_gone(path: Path) -> bool:
    """Only if that is certain, which it is not behind a locked folder or a link that leads nowhere."""
    for place in (path, *path.parents):
        try:
            mode = place.lstat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return False
        return stat.S_ISDIR(mode) if place == path else not stat.S_ISLNK(mode)
    return False


def _obstacle(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        return unreadable(suffix)
    # Unlike `Path.is_file`, this does not raise where it may not look.
    return None if os.path.isfile(path) else "it is not a file that can be read"  # noqa: PTH113
