"""The queue: `diffs`, `review` and `retry`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, cast, get_args

import typer

from livingkb.api.sync import KB
from livingkb.cli.options import DiffId, Folder, Json, Url, reading, working
from livingkb.cli.render.diffs import (
    SHOWN_BY_DEFAULT,
    finish,
    say_conflict,
    say_diff,
    say_outcome,
    say_question,
    say_summary,
)
from livingkb.cli.render.output import say, say_json, tell
from livingkb_contracts.diffs.findings import NEW_ENTITY
from livingkb_contracts.diffs.review import IN_PROGRESS, ConflictChoice, Diff, Listing, Status
from livingkb_contracts.errors import InvalidInput, WrongState

OneDiff = Annotated[str | None, typer.Argument(metavar="[ID]", help="Only this diff.")]


def diffs(
    diff_id: OneDiff = None,
    status: Annotated[list[str] | None, typer.Option(help="Only diffs with this status. Repeatable.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="With ID: every item, not only the first.")
    ] = False,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the diffs, oldest first, or show one."""
    if not set(status or ()) <= set(get_args(Status)):
        raise typer.BadParameter(f"the statuses are {', '.join(get_args(Status))}", param_hint="--status")
    with reading(folder, url) as kb:
        if diff_id and as_json:
            items = {listing: kb.items(diff_id, listing) for listing in get_args(Listing)}
            say_json(dict(kb.diff(diff_id).model_dump(mode="json"), **items))
        elif diff_id:
            say_diff(kb, kb.diff(diff_id), None if everything else SHOWN_BY_DEFAULT)
        else:
            _say_list(kb.diffs(cast(list[Status], status or [])), as_json)


def retry(diff_id: DiffId, folder: Folder = None, url: Url = None, as_json: Json = False) -> None:
    """Run a failed diff again, or resume one that was interrupted."""
    with working(folder, url) as kb:
        diff = kb.retry(diff_id)
    finish(say_outcome(diff, as_json))


def review(diff_id: OneDiff = None, folder: Folder = None, url: Url = None, as_json: Json = False) -> None:
    """Go through the pending diffs and decide each. With --json, only list them."""
    with working(folder, url) as kb:
        ids = [diff_id] if diff_id else [diff.diff_id for diff in kb.diffs(("pending", *IN_PROGRESS))]
        if as_json:
            say_json(
                {"items": [diff for diff in map(kb.wait, ids) if diff.status == "pending"], "next": None}
            )
            return
        if not ids:
            tell("Nothing is waiting for review.")
        for each in ids:
            # Each is read when its turn comes: an earlier decision may have superseded it.
            diff = kb.wait(each)
            if diff.status != "pending":
                say_summary(diff)
            elif not _review_one(kb, diff):
                break


def _say_list(found: list[Diff], as_json: bool) -> None:
    if as_json:
        say_json({"items": found, "next": None})
        return
    for diff in found:
        say_summary(diff)
    if not found:
        tell("There are no diffs. Propose one with: livingkb ingest FILE")


@dataclass
class _Choices:
    excluded: list[str] = field(default_factory=list)
    corrections: dict[str, str] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)

    def ask(self, action: str) -> None:
        if action == "exclude":
            tell("A claim that is left out takes its sentence out of every answer.")
            self.excluded += typer.prompt("Ids to leave out, separated by spaces", err=True).split()
        elif action == "correct":
            claim_id = typer.prompt("The claim's id", err=True).strip()
            self.corrections[claim_id] = typer.prompt("The right value", err=True)
        else:
            self.others += typer.prompt(
                "Ids of stored entities that only share a name with what this source means", err=True
            ).split()


def _review_one(kb: KB, diff: Diff) -> bool:
    """False if the reviewer quits."""
    say_diff(kb, diff)
    choices = _Choices()
    while diff.status == "pending":
        say()
        action = _choose(
            "Decide", ("approve", "reject", "exclude", "correct", "unlink", "more", "skip", "quit")
        )
        if action in ("skip", "quit"):
            return action == "skip"
        if action == "more":
            say_diff(kb, diff, None)
        elif action in ("approve", "reject"):
            diff, choices = _decide(kb, diff, action, choices), _Choices()
        else:
            choices.ask(action)
    return True


def _decide(kb: KB, diff: Diff, action: str, choices: _Choices) -> Diff:
    try:
        if action == "reject":
            decided = kb.reject(diff.diff_id, digest=diff.digest)
        else:
            decided = kb.approve(
                diff.diff_id,
                digest=diff.digest,
                exclude=[*diff.left_out, *choices.excluded] if choices.excluded else None,
                corrections=choices.corrections,
                resolutions=_resolutions(diff) | dict.fromkeys(choices.others, NEW_ENTITY),
            )
    except InvalidInput as error:
        tell(f"error: {error}. Nothing was decided, and nothing is excluded or corrected now.")
        return diff
    except WrongState as error:
        tell(f"error: {error}")
        decided = kb.wait(diff.diff_id)
    if decided.status == "pending":
        tell("The KB changed meanwhile, so this diff needs another look.")
        say_diff(kb, decided)
    else:
        say_summary(decided)
    return decided


def _resolutions(diff: Diff) -> dict[str, str]:
    resolutions = {}
    for conflict in diff.conflicts:
        say_conflict(conflict)
        resolutions[conflict.id] = _choose("Settle it", get_args(ConflictChoice), default="keep_both")
    for question in diff.link_questions:
        say_question(question)
        resolutions[question.id] = _choose("Which is it", question.choices, default=question.suggested)
    return resolutions


def _choose(prompt: str, choices: Sequence[str], default: str | None = None) -> str:
    """Any beginning that fits only one choice will do."""
    tell(f"{prompt}: {', '.join(choices)}")
    while True:
        typed = str(typer.prompt("Your choice", default=default, err=True)).strip()
        fitting = [typed] if typed in choices else [choice for choice in choices if choice.startswith(typed)]
        if len(fitting) == 1:
            return fitting[0]
        tell(f"Type one of: {', '.join(choices)}")
