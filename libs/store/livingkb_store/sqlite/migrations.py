"""Creating a folder's two files, or bringing them to the current format."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path

from livingkb_store import format_version
from livingkb_store.permissions import PRIVATE_FILE
from livingkb_store.sqlite import format_2
from livingkb_store.sqlite.database import connect, format_of, opening

# What to do to "graph" and to "records". A file that a step leaves out only gets the new number.
Step = Mapping[str, Callable[[sqlite3.Connection], object]]

STEPS: dict[int, Step] = {2: {"graph": format_2.upgrade_graph}}

_NAMES = ("graph", "records")


def prepare(folder: Path) -> None:
    paths = [folder / f"{name}.sqlite" for name in _NAMES]
    if not _behind(paths):
        return
    from filelock import FileLock

    with opening(folder):
        folder.mkdir(parents=True, exist_ok=True)
        # SQLite's own lock would time out behind a long upgrade, and is not waited for in a switch to WAL.
        with FileLock(folder / "format.lock", mode=PRIVATE_FILE):
            behind = _behind(paths)
            with format_version.upgrading(str(folder)):
                _upgrade({path: found for path, found in behind.items() if found})
            for path in behind:
                if not behind[path]:
                    _create(path)


def _behind(paths: list[Path]) -> dict[Path, int]:
    """The format of each file that is old, or 0 if it is yet to be made. Refuses before any is changed."""
    found = dict.fromkeys(paths, 0)
    for path in paths:
        with opening(path):
            if path.exists():
                with closing(connect(path)) as db:
                    found[path] = format_of(db)
        if found[path]:
            format_version.steps_from(found[path], STEPS, str(path))
    return {path: number for path, number in found.items() if number != format_version.CURRENT}


def _upgrade(old: Mapping[Path, int]) -> None:
    """Neither file is committed until both are done. Each has its own number, for a crash between the two."""
    with ExitStack() as transactions:
        for path, found in old.items():
            db = transactions.enter_context(closing(connect(path)))
            transactions.enter_context(db).execute("BEGIN IMMEDIATE")
            db.set_authorizer(_all_but_commits)
            try:
                for step in format_version.steps_from(found, STEPS, str(path)):
                    if change := step.get(path.stem):
                        change(db)
            finally:
                db.set_authorizer(None)
            db.execute(f"PRAGMA user_version = {format_version.CURRENT}")


def _all_but_commits(action: int, *_: str | None) -> int:
    """`executescript` commits unasked, which would leave half an upgrade behind if a later step failed."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


def _create(path: Path) -> None:
    scripts = ("graph.sql", "claims.sql") if path.stem == "graph" else ("records.sql",)
    schema = "".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in scripts)
    with closing(connect(path)) as db:
        if path.stem == "records":  # The room that a large diff's workspace took is given back.
            db.execute("PRAGMA auto_vacuum = FULL")
        db.execute("PRAGMA journal_mode = WAL")
        db.executescript(f"BEGIN; {schema} PRAGMA user_version = {format_version.CURRENT}; COMMIT;")
