"""`check`."""

from itertools import groupby

import typer

from livingkb.cli.options import Folder, Json, Url, existing
from livingkb.cli.render.output import excerpt, say, say_json
from livingkb_contracts.admin.audit import CheckReport, PromiseReport, Violation


def check(folder: Folder = None, url: Url = None, as_json: Json = False) -> None:
    """Audit the five promises over the stored data. Exits with 1 if one is broken."""
    with existing(folder, url) as kb:
        report = kb.check()
    if as_json:
        say_json(report)
    else:
        _say_report(report)
    if not report.ok:
        raise typer.Exit(1)


def _say_report(report: CheckReport) -> None:
    for promise in report.promises:
        _say_promise(promise)
    for note in report.notes:
        say(note)
    total = sum(promise.total for promise in report.promises)
    say(f"{total:,} violation{'s' * (total != 1)} up to revision {report.revision}.", bold=True)


def _say_promise(promise: PromiseReport) -> None:
    verdict, colour = ("BROKEN", "red") if promise.total else ("kept", "green")
    say(f"{promise.number}. {promise.promise}  {verdict}", fg=colour)
    say("   " + ", ".join(f"{what} {count:,}" for what, count in promise.examined.items()), dim=True)
    by_code = sorted(promise.violations, key=lambda violation: violation.code)
    for heading, violations in groupby(by_code, lambda each: f"{each.code}: {each.message}"):
        say(f"   {heading}")
        for violation in violations:
            say(f"     {_where(violation)}")
    if more := promise.total - len(promise.violations):
        say(f"   and {more:,} more")


def _where(violation: Violation) -> str:
    parts = (
        violation.item and excerpt(violation.item),
        violation.diff_id and f"diff {excerpt(violation.diff_id)}",
        violation.revision and f"revision {violation.revision}",
    )
    return ", ".join(part for part in parts if part)
