"""`improve`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from livingkb.cli.options import Json
from livingkb.cli.render.output import excerpt, say, say_json, tell
from livingkb_runtime.settings.model import Settings


def improve(
    request: Annotated[str, typer.Argument(help="The change that is wanted, in plain words.")],
    repo: Annotated[Path, typer.Option(metavar="DIR", help="The folder of Python code.")] = Path(),
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="A new file for the patch.")] = None,
    # Every command takes these, and this one reads no KB.
    folder: Annotated[str | None, typer.Option("--kb", hidden=True)] = None,
    url: Annotated[str | None, typer.Option("--url", hidden=True)] = None,
    as_json: Json = False,
) -> None:
    """Have an LLM plan a change to Python code, and print it as a patch. Nothing is applied or run."""
    from livingkb.tools.improve import agent

    if output and (output.exists() or not output.parent.is_dir()):
        raise typer.BadParameter(
            f"{output} must be a new file in a folder that exists", param_hint="--output"
        )
    proposal = asyncio.run(agent.improve(request, repo.expanduser(), Settings.from_environment()))
    for number, step in enumerate(proposal.improvement_plan, start=1):
        tell(f"{number}. {excerpt(step)}")
    if output and proposal.patch:
        with output.open("xb") as file:
            file.write(proposal.patch.encode())
    if as_json:
        say_json(proposal)
    elif not output and sys.stdout.isatty():
        say(proposal.patch)
    elif not output:
        sys.stdout.buffer.write(proposal.patch.encode())  # A patch applies only byte for byte.
    tell(proposal.final_response)
