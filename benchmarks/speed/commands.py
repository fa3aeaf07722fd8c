"""Running a command to its end, for its time and its peak memory."""

import os
import re
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

LIVINGKB = [str(Path(sys.executable).with_name("livingkb"))]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:,.1f} s, peak {self.mebibytes:,.0f} MiB"


def cost_of(*command: object) -> Cost:
    """A child inherits this process's peak, so call this before holding much."""
    start = perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(perf_counter() - start, usage.ru_maxrss / 1024)


def peak_of(pid_file: Path) -> float:
    """Of a process that is still running, in MiB."""
    status = Path("/proc", pid_file.read_text().strip(), "status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
