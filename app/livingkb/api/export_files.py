"""Where an export is written. Nothing appears under its final name until all of it is on disk."""

import gzip
import json
import os
import re
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from livingkb.api.location import Location
from livingkb_contracts.admin.backup import ExportFormat
from livingkb_contracts.base import digest
from livingkb_contracts.errors import InvalidInput
from livingkb_store.permissions import PRIVATE_FILE, PRIVATE_FOLDER

Write = Callable[[bytes], object]

_BY_SUFFIX: dict[str, ExportFormat] = {".ttl": "turtle", ".turtle": "turtle", ".csv": "csv"}
_GZIP_LEVEL = 4
# Lower case, for file systems that ignore case. Windows keeps some names for its devices.
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,99}")


def format_for(target: Location | IO[bytes]) -> ExportFormat:
    if not isinstance(target, str | os.PathLike):
        return "dump"
    if os.fspath(target).endswith(("/", os.sep)) or Path(target).expanduser().is_dir():
        return "cards"
    return _BY_SUFFIX.get(_suffix(Path(target)), "dump")


@contextmanager
def destination(target: Location | IO[bytes], format: ExportFormat) -> Iterator[Write]:
    if not isinstance(target, str | os.PathLike):
        yield target.write
        target.flush()
        return
    path = Path(target).expanduser()
    if path.suffix == ".sqlite":
        raise InvalidInput(f"{path} is named like a KB's own files, which an export must not replace")
    try:
        if format == "cards" and _suffix(path) != ".jsonl":
            with _card_folder(path) as write:
                yield write
        elif path.suffix.lower() == ".gz":
            # Without a name or a time in it, the same KB gives the same bytes.
            with _whole_file(path) as file, gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as packed:
                yield packed.write
        else:
            with _whole_file(path) as file:
                yield file.write
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from error


def card_file_name(card_id: str) -> str:
    if _PLAIN_NAME.fullmatch(card_id):
        return f"{card_id}.json"
    readable = "_".join(re.findall("[a-z0-9]+", card_id.lower()))[:60] or "card"
    # No plain name has a plus in it, so none can be taken for one of these.
    return f"{readable}+{digest(card_id)}.json"


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _new_file(path: Path) -> IO[bytes]:
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE))


@contextmanager
def _whole_file(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:  # A pipe or a device must not be replaced.
            yield stream
        return
    path = path.resolve()
    partial = path.with_name(f".livingkb-{uuid.uuid4().hex[:8]}.partial")
    try:
        with _new_file(partial) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _card_folder(folder: Path) -> Iterator[Write]:
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    if any(not entry.name.startswith(".") for entry in folder.iterdir()):
        # Cards of an earlier export would linger among the new ones, retracted or not.
        raise InvalidInput(f"{folder} is not empty: cards are written into a new or empty folder")
    with TemporaryDirectory(".partial", ".livingkb-", folder) as partial:
        rest = b""

        def write(chunk: bytes) -> None:
            nonlocal rest
            *lines, rest = (rest + chunk).split(b"\n")
            for card in map(json.loads, lines):
                text = json.dumps(card, indent=2, ensure_ascii=False) + "\n"
                with _new_file(Path(partial, card_file_name(card["id"]))) as file:
                    file.write(text.encode())

        yield write
        for written in Path(partial).iterdir():
            written.rename(folder / written.name)
