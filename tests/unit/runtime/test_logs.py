import json
import logging

from livingkb_runtime.telemetry.logs import Lines, Repeats, logging_about


def test_a_users_text_cannot_forge_a_log_line_or_drive_the_terminal():
    text = "a\nERROR forged\x1b[2J\u202e岚"
    line = Lines().format(logging.makeLogRecord({"msg": "failed: %s", "args": (text,)}))
    assert line.endswith(r"failed: a\nERROR forged\x1b[2J\u202e岚")


def test_a_json_entry_says_what_it_is_about_and_holds_no_secret():
    lines = Lines("linker", ["hunter2"], as_json=True)
    error = ValueError(f"bolt://neo4j:other@db refused hunter2 and lkb_{'a' * 64}")
    record = logging.makeLogRecord({"msg": str(error), "exc_info": (ValueError, error, None)})
    with logging_about(diff_id="d1", trace_id="t1"):
        entry = json.loads(lines.format(record))
    assert (entry["service"], entry["diff_id"], entry["trace_id"]) == ("linker", "d1", "t1")
    assert entry["message"] == "bolt://[redacted]@db refused [redacted] and [redacted]"
    assert entry["exception"] == f"ValueError: {entry['message']}"
    assert "diff_id" not in json.loads(lines.format(record))


def test_only_a_client_librarys_repeats_are_dropped():
    repeats = Repeats()
    names = ["aiokafka.conn", "aiokafka.conn", "livingkb", "livingkb"]
    kept = [repeats.filter(logging.makeLogRecord({"name": name})) for name in names]
    assert kept == [True, False, True, True]
