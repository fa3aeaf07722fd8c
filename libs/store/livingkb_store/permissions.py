"""What a KB keeps on disk is for its owner alone, whatever the umask."""

import stat
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_private(folder: Path, own_names: Collection[str]) -> None:
    """Create the folder, or close our entries in it. The folder itself is closed if it holds nothing else."""
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    entries = list(folder.iterdir())
    own = [entry for entry in entries if entry.name in own_names]
    is_shared = len(own) < len(entries) or folder.stat().st_mode & stat.S_ISVTX  # Sticky, as /tmp is.
    for path in own if is_shared else [folder, *own]:
        # A log or a lock may be gone by now, and only its owner can change a file, on a writable disk.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & _OTHERS:
                path.chmod(mode & ~_OTHERS)
