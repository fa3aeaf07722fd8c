"""The table of commands. One that is called by its name is the only one to be imported."""

import io
import sys
from pkgutil import resolve_name

import typer

from livingkb.cli.render.output import tell
from livingkb_contracts.errors import LivingKBError
from livingkb_runtime.telemetry.logs import Lines, start_logging

# By the panel of `--help`, each command's module in `commands`. It has a function of that name, or an `app`.
_COMMANDS = {
    "Start": {"demo": "demo", "serve": "operate.serve", "mcp": "mcp"},
    "Propose": {
        **dict.fromkeys(("ingest", "reextract"), "propose.ingest"),
        **dict.fromkeys(("gather", "scout"), "propose.gather"),
        "watches": "propose.watches:app",
        "syncs": "propose.syncs:app",
    },
    "Review": {
        **dict.fromkeys(("review", "diffs"), "review.queue"),
        **dict.fromkeys(("approve", "reject"), "review.decide"),
        "retry": "review.queue",
    },
    "Ask": {
        "ask": "ask",
        "verify": "verify",
        "retrieve": "ask",
        "query": "query",
        "card": "ask",
        **dict.fromkeys(("sources", "history"), "history"),
    },
    "Edit": dict.fromkeys(("add", "correct", "retract", "merge", "split", "undo", "purge"), "edit"),
    "Curate": {
        **dict.fromkeys(("conflicts", "suggest-consensus"), "curate.conflicts"),
        "reports": "curate.reports",
        "improve": "curate.improve",
        "ontology": "curate.ontology:app",
        "gaps": "curate.gaps:app",
    },
    "Operate": {
        "run": "operate.serve",
        **dict.fromkeys(("export", "restore"), "operate.backup"),
        "check": "operate.check",
        "models": "operate.models",
        "keys": "operate.keys:app",
        "dead-letters": "operate.dead_letters:app",
    },
}


def application(called: str | None = None) -> typer.Typer:
    """With all the commands, unless one of them is `called`."""
    app = typer.Typer(
        help="A knowledge base that never makes things up.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        # Without a callback, typer would take a single command for the whole program.
        callback=lambda: None,
    )
    commands = [(panel, name, place) for panel, own in _COMMANDS.items() for name, place in own.items()]
    for panel, name, place in [each for each in commands if each[1] == called] or commands:
        if place.endswith(":app"):
            app.add_typer(resolve_name(f"livingkb.cli.commands.{place}"), name=name, rich_help_panel=panel)
        else:
            command = resolve_name(f"livingkb.cli.commands.{place}:{name.replace('-', '_')}")
            app.command(name, rich_help_panel=panel)(command)
    return app


def run() -> None:
    start_logging(Lines())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names come in scripts that a terminal may lack.
    try:
        application(sys.argv[1] if sys.argv[1:] else None)(prog_name="livingkb")
    except (LivingKBError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(1)
