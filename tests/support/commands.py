"""The `livingkb` command, as its own process."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

from deploy.cluster import answers_ready
from deploy.processes import LOOPBACK, Process, free_ports
from tests.support.agents import GIVE_UP_SECONDS
from tests.support.servers import started

LIVINGKB = [sys.executable, "-m", "livingkb"]


def livingkb(*arguments, stdin="", expect=0, **environment):
    done = subprocess.run(
        [*LIVINGKB, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        env=os.environ | environment,
        timeout=GIVE_UP_SECONDS,
        check=False,
    )
    assert done.returncode == expect, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def as_json(*arguments, **options):
    return json.loads(livingkb(*arguments, "--json", **options).stdout)


def until(check):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


@contextmanager
def served(folder, **environment):
    """`livingkb serve` on the KB in `folder`: its process and its URL."""
    (port,) = free_ports(1)
    command = [*LIVINGKB, "serve", "--kb", str(folder), "--port", str(port)]
    process = Process("serve", command, folder, lambda: answers_ready(port), os.environ | environment)
    with started(process):
        yield process, f"http://{LOOPBACK}:{port}"
