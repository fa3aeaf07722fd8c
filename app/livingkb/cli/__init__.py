"""The `livingkb` command. Results go to stdout; progress and messages go to stderr."""

import io
import sys
from collections.abc import Callable

import typer

from livingkb.cli import (
    asking,
    checking,
    dead_letters,
    deciding,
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
_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Start": [demo.demo, services.serve, mcp.mcp],
    "Propose": [ingesting.ingest, ingesting.reextract, gathering.gather, gathering.scout],
    "Review": [reviewing.review, reviewing.diffs, deciding.approve, deciding.reject, reviewing.retry],
    "Ask": [asking.ask, querying.query, asking.card, looking_back.sources, looking_back.history],
    "Edit": [
        editing.add,
        editing.correct,
        editing.retract,
        editing.merge,
        editing.split,
        editing.undo,
        editing.purge,
    ],
    "Curate": [disputes.conflicts, disputes.suggest_consensus, reports.reports, improving.improve],
    "Operate": [services.run, transferring.export, transferring.restore, checking.check, models.models],
}
for panel, commands in _COMMANDS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(watching.app, name="watches", rich_help_panel="Propose")
app.add_typer(ontology.app, name="ontology", rich_help_panel="Curate")
app.add_typer(gaps.app, name="gaps", rich_help_panel="Curate")
app.add_typer(keys.app, name="keys", rich_help_panel="Operate")
app.add_typer(dead_letters.app, name="dead-letters", rich_help_panel="Operate")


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
