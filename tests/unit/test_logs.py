import logging

from livingkb_runtime.logs import Lines


def test_a_users_text_cannot_forge_a_log_line_or_drive_the_terminal():
    text = "a\nERROR forged\x1b[2J\u202e岚"
    line = Lines().format(logging.makeLogRecord({"msg": "failed: %s", "args": (text,)}))
    assert line.endswith(r"failed: a\nERROR forged\x1b[2J\u202e岚")
