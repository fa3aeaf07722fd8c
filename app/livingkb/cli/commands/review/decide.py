"""`approve` and `reject`, for one diff or many."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from livingkb.api.sync import KB
from livingkb.cli.options import Folder, Json, Note, Url, working
from livingkb.cli.render.diffs import finish, say_outcome
from livingkb.cli.render.outcomes import Outcomes
from livingkb.cli.render.output import tell
from livingkb_contracts.diffs.review import Diff, Status
from livingkb_contracts.errors import Forbidden, NotFound, WrongState

Ids = Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="The diffs' ids.")]
Every = Annotated[bool, typer.Option("--all", help="Every diff in the queue.")]
Start = Annotated[
    str | None,
    typer.Option("--source", metavar="START", help="With --all: only sources whose id starts with this."),
]
Digest = Annotated[str | None, typer.Option(help="Refuse if the diff is no longer the one with this digest.")]
Exclude = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ITEM",
        help="Leave out the item with this id. A claim's sentence is then not quoted either. Repeatable.",
    ),
]
Correct = Annotated[
    list[str] | None, typer.Option(metavar="CLAIM=VALUE", help="Give a claim another value. Repeatable.")
]
KeepSentence = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CLAIM", help="Go on quoting the sentence of this excluded or corrected claim. Repeatable."
    ),
]
Resolve = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ID=CHOICE",
        help="Settle a conflict or a link question. ENTITY=new says that a name is someone else. Repeatable.",
    ),
]


def approve(
    ids: Ids = None,
    every: Every = False,
    start: Start = None,
    exclude: Exclude = None,
    correct: Correct = None,
    keep_sentence: KeepSentence = None,
    resolve: Resolve = None,
    digest: Digest = None,
    note: Note = None,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Approve pending diffs, and wait until they are committed."""
    corrections, resolutions = (
        _pairs(correct, "--correct", "CLAIM=VALUE"),
        _pairs(resolve, "--resolve", "ID=CHOICE"),
    )
    only = _only_one(ids, every, start, has_choices=any((exclude, correct, keep_sentence, resolve, digest)))
    with working(folder, url) as kb:
        if only:
            diff = kb.approve(
                only,
                digest=digest,
                exclude=list(filter(None, exclude)) if exclude else None,
                corrections=corrections,
                keep_sentences=keep_sentence or (),
                resolutions=resolutions,
                note=note,
            )
            finish(say_outcome(diff, as_json, approving=True))
        queue = {
            diff.diff_id: diff.digest
            for diff in _queue(kb, ["pending"], start)
            if not ids and _is_undoable(diff)
        }
        outcomes = Outcomes(as_json, approving=True)
        _each(ids or list(queue), lambda key: kb.approve(key, digest=queue.get(key), note=note), outcomes)


def reject(
    ids: Ids = None,
    every: Every = False,
    start: Start = None,
    digest: Digest = None,
    note: Note = None,
    folder: Folder = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Reject diffs that are pending or have failed."""
    only = _only_one(ids, every, start, has_choices=bool(digest))
    with working(folder, url) as kb:
        if only:
            finish(say_outcome(kb.reject(only, digest=digest, note=note), as_json))
        ids = ids or [diff.diff_id for diff in _queue(kb, ["pending", "failed"], start)]
        _each(ids, lambda key: kb.reject(key, note=note), Outcomes(as_json, approving=False))


def _pairs(given: list[str] | None, option: str, form: str) -> dict[str, str]:
    if any("=" not in pair for pair in given or ()):
        raise typer.BadParameter(f"write {form}", param_hint=option)
    return dict(pair.split("=", 1) for pair in given or ())


def _only_one(ids: list[str] | None, every: bool, start: str | None, *, has_choices: bool) -> str | None:
    if bool(ids) == every:
        raise typer.BadParameter("name the diffs, or give --all")
    if start and not every:
        raise typer.BadParameter("use it only with --all", param_hint="--source")
    if ids and len(ids) == 1:
        return ids[0]
    if has_choices:
        raise typer.BadParameter(
            "--digest, --exclude, --correct, --keep-sentence and --resolve work on one diff at a time"
        )
    return None


def _queue(kb: KB, statuses: Sequence[Status], start: str | None) -> list[Diff]:
    return [diff for diff in kb.diffs(statuses) if (diff.source_id or "").startswith(start or "")]


def _is_undoable(diff: Diff) -> bool:
    if diff.kind == "purge":
        tell(f"{diff.diff_id} is a purge, which cannot be undone, so it is approved only by its id.")
    return diff.kind != "purge"


def _each(ids: Sequence[str], decide: Callable[[str], Diff], outcomes: Outcomes) -> None:
    for diff_id in ids:
        with outcomes.going_on_after(diff_id, NotFound, WrongState, Forbidden):
            outcomes.add(decide(diff_id))
    if not ids:
        tell("There is nothing to decide.")
    finish(outcomes.close(as_list=True))
