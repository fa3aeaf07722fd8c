"""`conflicts` and `suggest-consensus`."""

from typing import Annotated

import typer

from livingkb.cli.options import Folder, Json, Url, reading, working
from livingkb.cli.render.conflicts import say_side
from livingkb.cli.render.diffs import advise, finish, say_summary
from livingkb.cli.render.output import excerpt, say, say_json, tell
from livingkb_contracts.knowledge.conflicts import ConflictEntry


def conflicts(
    limit: Annotated[int | None, typer.Option(min=1, help="List at most this many.")] = None,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the claims that cannot both be true: those in the KB, then those in pending diffs."""
    with reading(folder, url) as kb:
        found = kb.conflicts(limit)
    if as_json:
        say_json({"items": found, "next": None})
        return
    for entry in found:
        _say_entry(entry)
    statuses = {entry.status for entry in found}
    if "standing" in statuses:
        tell("To settle a standing conflict, retract one of its claims: livingkb retract --claim CLAIM_ID")
    if "pending" in statuses:
        tell("To settle a pending conflict, decide its diff: livingkb review DIFF_ID")
    if not found:
        tell("There are no conflicts.")


def suggest_consensus(
    name: Annotated[str, typer.Argument(help="A card's name or id.")],
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Weigh a card's independent sources, and propose a consensus level for review."""
    with working(folder, url) as kb:
        suggestion = kb.suggest_consensus(name)
    if as_json:
        say_json(suggestion)
    else:
        say(f"Suggested: {suggestion.level or 'no level'} (now {suggestion.current})", bold=True)
        say(suggestion.reasoning)
        for group in suggestion.independent_sources:
            say(f"  {excerpt(' = '.join(group))}", dim=True)
        if suggestion.diff:
            say_summary(suggestion.diff)
    if suggestion.diff:
        finish(advise(suggestion.diff, approving=False))
    tell("Nothing was proposed.")


def _say_entry(entry: ConflictEntry) -> None:
    status = f"pending in {entry.diff_id}" if entry.diff_id else entry.status
    say(f"{status}: {entry.reason}  [{entry.id}]", fg="yellow" if entry.diff_id else None)
    for side in entry.sides:
        say_side(side, entry.sources)
    for premise in entry.premises:
        say_side(premise, entry.sources, "given:")
