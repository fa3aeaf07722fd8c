"""`ingest` and `reextract`."""

import hashlib
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from livingkb.api.location import is_url
from livingkb.api.sync import KB
from livingkb.cli.commands.edit import by_source
from livingkb.cli.options import Approve, Folder, ForAudience, Json, Url, WatchEvery, working
from livingkb.cli.render.diffs import finish
from livingkb.cli.render.outcomes import Outcomes
from livingkb.cli.render.output import tell
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.diffs.sources import DateOrder, DecimalMark, column_mapping
from livingkb_contracts.errors import FetchFailed, InvalidInput, NotFound, WrongState
from livingkb_documents.formats import by_suffix, obstacle
from livingkb_runtime.settings.model import Settings

STDIN = "-"
_CHUNK = 1_000_000

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH|URL...", help="Files, folders and web addresses, or - for stdin.")
]
StatementsOnly = Annotated[
    bool, typer.Option("--statements-only", help="Keep a document's text, and draw no claims from it.")
]
RowType = Annotated[str | None, typer.Option(metavar="T", help="The type of a table's rows.")]
NameColumn = Annotated[
    str | None, typer.Option(metavar="C", help="The column that names each row, or several: First+Last.")
]
Pairs = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="COLUMN=property", help="A column's property, or ignore. Repeatable."),
]
Order = Annotated[
    DateOrder | None, typer.Option(help="How to read 01/02/2024, if the rest of its column does not tell.")
]
Mark = Annotated[DecimalMark | None, typer.Option(help="The decimal mark, if a column does not show it.")]
Encoding = Annotated[str | None, typer.Option(metavar="E", help="A text file's encoding, such as cp1250.")]
Authors = Annotated[
    list[str] | None,
    typer.Option("--author", metavar="NAME", help="Who wrote it, for citations. Repeatable."),
]
Year = Annotated[int | None, typer.Option(min=-9999, max=9999, help="When it was published, for citations.")]
Forget = Annotated[
    bool, typer.Option("--forget-options", help="Do not read it with the options of its last version.")
]
BaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="Where a folder is published, for citations to link to.")
]
Sources = Annotated[
    list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Sources' ids, or the paths of their files.")
]
Every = Annotated[bool, typer.Option("--all", help="Every source that was ingested and is not retracted.")]
Reconsider = Annotated[bool, typer.Option("--reconsider", help="Propose again what reviewers turned down.")]


def ingest(
    paths: Paths,
    approve: Approve = False,
    statements_only: StatementsOnly = False,
    type: RowType = None,
    name_column: NameColumn = None,
    pairs: Pairs = None,
    date_order: Order = None,
    decimal: Mark = None,
    encoding: Encoding = None,
    forget_options: Forget = False,
    base_url: BaseUrl = None,
    source_id: Annotated[str | None, typer.Option(help="The source's id, instead of its path.")] = None,
    title: Annotated[str | None, typer.Option(help="The title that citations show.")] = None,
    authors: Authors = None,
    year: Year = None,
    audience: ForAudience = None,
    watch: WatchEvery = None,
    format: Annotated[
        str, typer.Option(metavar="F", help="The format of stdin, as a suffix such as csv.")
    ] = "md",
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Propose what documents, tables, facts or TopicCards say, one diff for each file.

    A folder is synced: the sources of files that were deleted from it are proposed for retraction.
    """
    if not by_suffix(f".{format}"):
        raise typer.BadParameter(str(obstacle(f".{format}")), param_hint="--format")
    several = len(paths) > 1 or _is_folder(paths[0])
    if several and (source_id or title):
        raise typer.BadParameter("--source-id and --title go with a single file")
    if watch and not all(map(is_url, paths)):
        raise typer.BadParameter("only web addresses can be watched", param_hint="--watch")
    if base_url and not all(map(_is_folder, paths)):
        raise typer.BadParameter("use it only when you ingest a folder", param_hint="--base-url")
    options: dict[str, Any] = {
        "approve": approve,
        "forget_options": forget_options,
        "statements_only": statements_only,
    }
    options |= {"authors": authors or (), "year": year, "audience": audience}
    options |= {"type": type, "name_column": name_column, "mapping": _mapping(pairs or [])}
    options |= {"date_order": date_order, "decimal": decimal, "encoding": encoding}
    outcomes = Outcomes(as_json, approving=approve)
    with working(folder, url) as kb:
        for name in paths:
            with outcomes.going_on_after(name, InvalidInput, NotFound, FetchFailed):
                if _is_folder(name):
                    outcomes.sum_up(
                        name, kb.sync(name, base_url=base_url, report=outcomes.add_file, **options)
                    )
                else:
                    outcomes.add(
                        _ingested(kb, name, format, source_id, options | {"title": title, "watch": watch})
                    )
    finish(outcomes.close(as_list=several))


def reextract(
    sources: Sources = None,
    every: Every = False,
    reconsider: Reconsider = False,
    audience: ForAudience = None,
    approve: Approve = False,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Read stored sources again under today's ontology, and propose what is new."""
    if bool(sources) == every:
        raise typer.BadParameter("name the sources, or give --all")
    outcomes = Outcomes(as_json, approving=approve)
    with working(folder, url) as kb:
        names = sources or [entry.id for entry in kb.sources() if entry.kind == "source"]
        again = partial(kb.reextract, reconsider=reconsider, audience=audience, approve=approve)
        for name in names:
            with outcomes.going_on_after(name, InvalidInput, NotFound, WrongState):
                outcomes.add(by_source(name, again))
    if not names:
        tell("There are no sources.")
    finish(outcomes.close(as_list=every or len(names) > 1))


def _is_folder(name: str) -> bool:
    return name != STDIN and not is_url(name) and Path(name).is_dir()


def _mapping(pairs: list[str]) -> dict[str, str]:
    try:
        return column_mapping(pairs)
    except InvalidInput as error:
        raise typer.BadParameter(str(error), param_hint="--map") from error


def _ingested(kb: KB, name: str, format: str, source_id: str | None, options: dict[str, Any]) -> Diff:
    if name != STDIN:
        may_ask = not is_url(name) and sys.stdin.isatty() and sys.stderr.isatty()
        return kb.ingest(name, source_id=source_id or (_version_of(kb, name) if may_ask else None), **options)
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"stdin.{format}")
        own_id = _save_stdin(path)
        return kb.ingest(path, source_id=source_id or own_id, **options)


def _version_of(kb: KB, name: str) -> str | None:
    """The source that the person at the terminal says the file is, if that is in doubt."""
    found = kb.recognise(name)
    for source in found.resembles:
        tell(f"{name} looks like “{source.title}” ({source.id}).")
        if typer.confirm("Is it a new version of that?", err=True):
            return source.id
    return found.source_id


def _save_stdin(path: Path) -> str:
    """Standard input has no path, so its content's hash is its id."""
    limits, content_hash = Settings.from_environment(), hashlib.sha256()
    with path.open("wb") as file:
        while chunk := sys.stdin.buffer.read(_CHUNK):
            content_hash.update(chunk)
            file.write(chunk)
            limits.check("max_file_bytes", file.tell(), "the input")
    return f"sha256:{content_hash.hexdigest()[:24]}"
