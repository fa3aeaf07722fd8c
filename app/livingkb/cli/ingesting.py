"""`ingest` and `retract`."""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import typer

from livingkb.cli.diff_display import advise, finish, say_outcome, say_summary
from livingkb.cli.options import Approve, Folder, Json, Url, working
from livingkb.cli.output import say_json, tell
from livingkb.client import is_url
from livingkb_contracts.errors import InvalidInput, NotFound
from livingkb_contracts.sources import column_mapping

STDIN = "-"


def ingest(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files and folders, or - for stdin.")],
    approve: Approve = False,
    type: Annotated[str | None, typer.Option(metavar="T", help="The type of a table's rows.")] = None,
    name_column: Annotated[
        str | None, typer.Option(metavar="C", help="The column that names each row.")
    ] = None,
    pairs: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="COLUMN=property", help="A column's property. Repeatable."),
    ] = None,
    source_id: Annotated[str | None, typer.Option(help="The source's id, instead of its path.")] = None,
    title: Annotated[str | None, typer.Option(help="The title that citations show.")] = None,
    format: Annotated[
        Literal["md", "txt", "csv", "tsv", "jsonl", "json"], typer.Option(help="Of stdin.")
    ] = "md",
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Propose what text, Markdown, CSV, JSONL facts or TopicCard files say, one diff for each file."""
    try:
        options: dict[str, Any] = {
            "type": type,
            "name_column": name_column,
            "mapping": column_mapping(pairs or ()),
        }
    except InvalidInput as error:
        raise typer.BadParameter(str(error), param_hint="--map") from error
    several = len(paths) > 1 or Path(paths[0]).is_dir()
    if several and (source_id or title):
        raise typer.BadParameter("--source-id and --title go with a single file")
    results: list[Any] = []
    succeeded = True
    with working(folder, url) as kb, TemporaryDirectory() as scratch:
        for name in _files(paths):
            try:
                path, own_id = (
                    _saved_stdin(Path(scratch, f"stdin.{format}")) if name == STDIN else (_local(name), None)
                )
                diff = kb.ingest(path, source_id=source_id or own_id, title=title, approve=approve, **options)
            except InvalidInput as error:
                tell(f"error: {name}: {error}")
                results.append(
                    {
                        "source_id": name,
                        "status": "failed",
                        "error": {"stage": "intake", "reason": str(error)},
                    }
                )
                succeeded = False
                continue
            results.append(diff)
            if not as_json:
                say_summary(diff)
            succeeded &= advise(diff, approving=approve)
    if not results:
        raise InvalidInput("there is no file to read in " + ", ".join(paths))
    if as_json:
        say_json({"items": results, "next": None} if several else results[0])
    finish(succeeded)


def retract(
    source: Annotated[str, typer.Argument(help="A source's id, or the path of its file.")],
    approve: Approve = False,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Propose to withdraw all that a source says."""
    with working(folder, url) as kb:
        try:
            diff = kb.retract(source, approve=approve)
        except NotFound:
            diff = kb.retract(str(Path(source).resolve()), approve=approve)
    finish(say_outcome(diff, as_json, approving=approve))


def _files(paths: list[str]) -> Iterator[str]:
    from livingkb_documents.formats import SUFFIXES

    for name in paths:
        if name == STDIN or not Path(name).is_dir():
            yield name
            continue
        for path in sorted(Path(name).rglob("*")):
            if not path.is_file() or any(part.startswith(".") for part in path.relative_to(name).parts):
                continue
            if path.suffix.lower() in SUFFIXES:
                yield str(path)
            else:
                tell(f"skipped {path}: the formats are {', '.join(SUFFIXES)}")


def _local(name: str) -> Path:
    if is_url(name):
        raise InvalidInput("web addresses are not fetched; save the page as text and ingest that")
    return Path(name)


def _saved_stdin(path: Path) -> tuple[Path, str]:
    """Standard input has no path, so its content's hash is its id."""
    with path.open("w+b") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
        file.seek(0)
        return path, f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()[:24]}"
