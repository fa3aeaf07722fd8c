"""One table holds a diff's life."""

import ast
import re
from pathlib import Path
from typing import get_args

from livingkb_contracts.diffs.review import IN_PROGRESS, NEVER_APPLIED, OPEN, Status
from livingkb_store.records import lifecycle
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.lifecycle import TRANSITIONS, Event, advance

ROOT = Path(__file__).parents[3]
OWNED = {"status", "owed"}


def sets_a_status(source):
    """Whether it gives a status to a new record, or to a copy of anything."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        called = ast.unparse(call.func)
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        updated = {getattr(key, "value", None) for key in getattr(given.get("update"), "keys", [])}
        if OWNED & (set(given) if called == "DiffRecord" else updated):
            return True
    return False


def test_every_status_is_reached_and_every_event_applies_somewhere():
    assert {each.status for each in TRANSITIONS.values()} == set(get_args(Status))
    assert {event for _, event in TRANSITIONS} == set(get_args(Event))


def test_every_status_is_in_one_group():
    assert sorted([*OPEN, *NEVER_APPLIED, "committed"]) == sorted(get_args(Status))


def test_the_pages_and_the_manual_know_every_status():
    def listed(page, start, pattern=r'"([a-z_]+)"'):
        text = (ROOT / "services/console/livingkb_console/ui/pages" / page).read_text(encoding="utf-8")
        return set(re.findall(pattern, text.split(start)[1].split(";")[0]))

    assert listed("lib/ui.js", "const STATUSES", r"(\w+): ") == set(get_args(Status))
    assert listed("review/queue.js", "const OPEN") == set(OPEN)
    assert listed("review/queue.js", "const CLOSED") == set(NEVER_APPLIED)
    assert listed("lib/api.js", "const inProgress") == set(IN_PROGRESS)
    manual = (ROOT / "docs/reference/diffs.md").read_text(encoding="utf-8")
    assert [status for status in get_args(Status) if f"`{status}`" not in manual] == []


def test_an_event_that_does_not_apply_changes_nothing():
    assert advance(DiffRecord(diff_id="d", status="committed"), "fail") is None


def test_a_new_attempt_has_no_digest():
    stale = advance(DiffRecord(diff_id="d", status="approved", digest="seen"), "stale")
    assert (stale.status, stale.attempt, stale.digest, stale.owed) == ("received", 2, None, "relink")


def test_no_other_module_that_handles_records_sets_a_status():
    sources = (path for folder in ("app", "libs", "services") for path in (ROOT / folder).rglob("*.py"))
    texts = {path: path.read_text(encoding="utf-8") for path in sources if path != Path(lifecycle.__file__)}
    assert [name for name, text in texts.items() if "DiffRecord" in text and sets_a_status(text)] == []
    assert sets_a_status(Path(lifecycle.__file__).read_text(encoding="utf-8"))
