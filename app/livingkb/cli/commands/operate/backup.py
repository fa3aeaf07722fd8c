"""`export` and `restore`."""

import io
import sys
from codecs import getincrementaldecoder
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any

import typer

from livingkb.cli.options import Folder, Json, Url, existing, reading
from livingkb.cli.render.output import say, say_json, tell
from livingkb_contracts.admin.backup import ExportFormat

_STANDARD_STREAM = "-"
_NAMES: dict[ExportFormat, str] = {"dump": "a dump", "cards": "cards", "turtle": "Turtle", "csv": "CSV"}


def export(
    file: Annotated[
        str, typer.Argument(help="A file (.gz is compressed), a folder for cards, or - for stdout.")
    ],
    format: Annotated[
        ExportFormat | None,
        typer.Option(help="Default: cards for a folder, turtle for .ttl, csv for .csv, and else dump."),
    ] = None,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Write a complete dump for `restore`, or the approved knowledge as cards, Turtle or CSV."""
    with existing(folder, url) as kb:
        if file == _STANDARD_STREAM:
            exported = kb.export(_Terminal() if sys.stdout.isatty() else sys.stdout.buffer, format)
        else:
            with _busy("Exporting"):
                exported = kb.export(file, format)
            if as_json:
                say_json(exported)
            else:
                say(f"Exported revision {exported.revision:,} to {file} as {_NAMES[exported.format]}.")
    if exported.revision == 0:
        tell("This KB has no approved knowledge. If you meant another, name it with --kb or --url.")


def restore(
    file: Annotated[str, typer.Argument(help="A dump from `export`, or - for stdin.")],
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Fill an empty KB from a dump, with its history. If that is interrupted, run it again."""
    with reading(folder, url) as kb, _busy("Restoring"):
        restored = kb.restore(sys.stdin.buffer if file == _STANDARD_STREAM else file)
    if as_json:
        say_json(restored)
    else:
        counts = (restored.revisions, "revision"), (restored.diffs, "diff"), (restored.gaps, "gap")
        say("Restored {}, {} and {}.".format(*(f"{n:,} {noun}{'s' * (n != 1)}" for n, noun in counts)))


def _busy(verb: str) -> AbstractContextManager[Any]:
    from livingkb_models.terminal import stderr

    return stderr.status(verb) if stderr.is_terminal else nullcontext()


class _Terminal(io.BytesIO):
    """Shows what it is given as text that cannot steer the terminal."""

    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf-8")()

    def write(self, chunk: Any, /) -> int:
        say(self._decoder.decode(chunk), nl=False)
        return len(chunk)
