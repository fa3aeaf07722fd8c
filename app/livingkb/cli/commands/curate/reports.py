"""`reports`."""

from typing import Annotated

import typer

from livingkb.cli.options import Folder, Json, Url, reading
from livingkb.cli.render.output import excerpt, moment, say, say_json, tell


def reports(
    close: Annotated[
        str | None, typer.Option(metavar="ID", help="Delete this report, once it is dealt with.")
    ] = None,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the answers that readers have reported as wrong."""
    with reading(folder, url) as kb:
        found = [kb.close_report(close)] if close else kb.reports()
    if as_json:
        say_json({"items": found, "next": None})
        return
    for report in found:
        say(f"{report.id}  {excerpt(report.question)}")
        if report.comment:
            say(f"    “{excerpt(report.comment)}”")
        say(f"    {report.by}, {moment(report.time)}, as of revision {report.revision}", dim=True)
    if close:
        tell("It is closed.")
    elif not found:
        tell("No answer has been reported.")
