"""The `livingkb` command. Results go to stdout; progress and messages go to stderr."""

import io
import sys

import typer

from livingkb.cli import (
    asking,
    checking,
    dead_letters,
    demo,
    disputes,
    editing,
    gaps,
    gathering,
    improving,
    ingesting,
    keys,
    looking_back,
    mcp,
    models,
    ontology,
    querying,
    reports,
    reviewing,
    services,
    transferring,
    watching,
)
from livingkb.cli.output import tell
from livingkb_contracts.errors import LivingKBError
from livingkb_runtime.garbage import collect_less_often
from livingkb_runtime.logs import Lines, start_logging

app = typer.Typer(
    help="A knowledge base that never makes things up.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    demo.demo,
    ingesting.ingest,
    ingesting.reextract,
    gathering.gather,
    gathering.scout,
    editing.retract,
    editing.add,
    editing.correct,
    editing.merge,
    editing.split,
    editing.undo,
    editing.purge,
    looking_back.sources,
    looking_back.history,
    reviewing.review,
    reviewing.diffs,
    reviewing.approve,
    reviewing.reject,
    reviewing.retry,
    asking.ask,
    querying.query,
    asking.card,
    reports.reports,
    disputes.conflicts,
    disputes.suggest_consensus,
    transferring.export,
    transferring.restore,
    checking.check,
    improving.improve,
    models.models,
    services.serve,
    services.run,
    mcp.mcp,
):
    app.command()(command)
app.add_typer(dead_letters.app, name="dead-letters")
app.add_typer(gaps.app, name="gaps")
app.add_typer(keys.app, name="keys")
app.add_typer(ontology.app, name="ontology")
app.add_typer(watching.app, name="watches")


def main() -> None:
    collect_less_often()
    start_logging(Lines())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names come in scripts that a terminal may lack.
    try:
        app(prog_name="livingkb")
    except (LivingKBError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(1)
