"""`dead-letters`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from livingkb.bootstrap import Assembly
from livingkb.cli.options import Json
from livingkb.cli.render.diffs import finish
from livingkb.cli.render.output import excerpt, moment, say, say_json, tell
from livingkb.cluster_store import open_cluster_store
from livingkb_contracts.errors import InvalidInput, NotFound, WrongState
from livingkb_runtime.settings.model import Settings

if TYPE_CHECKING:
    from livingkb_runtime.bus.dead_letters import DeadLetter, DeadLetters

app = typer.Typer(help="List and replay the Kafka records that a stage gave up on.", no_args_is_help=True)


@app.command("list")
def list_letters(as_json: Json = False) -> None:
    """List the records that were given up on, each with its diff's status now."""

    async def read() -> list["DeadLetter"]:
        async with _letters() as letters:
            return sorted([letter async for letter, _ in letters], key=lambda letter: letter.time)

    found = asyncio.run(read())
    if as_json:
        say_json({"items": found, "next": None})
        return
    for letter in found:
        say(f"{letter.id:<8}  {letter.diff_id}  now {letter.status or 'without a diff'}")
        say(f"          {moment(letter.time)}, {letter.stage}: {excerpt(letter.reason)}", dim=True)
    tell("Fix the cause, then run: livingkb dead-letters replay ID" if found else "There are none.")


@app.command()
def replay(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID…", help="The ids of dead letters, or of their diffs.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Replay for every diff that is still failed.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Try the failed work again. If a diff has several dead letters, the last is replayed."""
    if everything == bool(ids):
        raise typer.BadParameter("give either ids or --all")
    outcomes = asyncio.run(_replay(set(ids or ())))
    if as_json:
        say_json(
            {"items": [{"diff_id": key, "error": error} for key, error in outcomes.items()], "next": None}
        )
    else:
        for diff_id, error in outcomes.items():
            say(f"{diff_id}  not replayed: {error}" if error else f"{diff_id}  replayed")
        tell(
            "`livingkb diffs` shows their progress."
            if outcomes
            else "No diff with a dead letter is still failed."
        )
    finish(not any(outcomes.values()))


async def _replay(ids: set[str]) -> dict[str, str | None]:
    """By diff, why it was not replayed."""
    async with _letters() as letters:
        found = [letter async for letter, _ in letters]
        if unknown := ids - {name for letter in found for name in (letter.id, letter.diff_id)}:
            raise NotFound(f'there is no dead letter "{min(unknown)[:200]}"')
        wanted = [
            each for each in found if ids & {each.id, each.diff_id} or (not ids and each.status == "failed")
        ]
        last = {letter.diff_id: letter.id for letter in wanted}
        outcomes: dict[str, str | None] = {}
        # Read a second time, so that only one record's bytes are held at once.
        async for letter, value in letters:
            if last.get(letter.diff_id) == letter.id:
                try:
                    await letters.replay(letter, value)
                    outcomes[letter.diff_id] = None
                except (NotFound, WrongState) as error:
                    outcomes[letter.diff_id] = str(error)
        return outcomes


@asynccontextmanager
async def _letters() -> AsyncIterator["DeadLetters"]:
    from livingkb_runtime.bus.dead_letters import DeadLetters

    settings = Settings.from_environment()
    if not settings.kafka:
        raise InvalidInput(
            "dead letters are on Kafka, so set LIVINGKB_KAFKA and LIVINGKB_NEO4J_URI; "
            "on a folder, `livingkb diffs` lists what failed and `livingkb retry` runs it again"
        )
    async with open_cluster_store(settings) as store:
        yield DeadLetters(settings, store.records, Assembly(store, settings).console.reviews.retry)
