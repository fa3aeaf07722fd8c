"""A child process with a log file."""

import atexit
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

LOOPBACK = "127.0.0.1"
_START_SECONDS = 240
_STOP_SECONDS = 40


class StartFailed(Exception):
    """A program could not be installed or started. The message says why."""


@dataclass
class Process:
    name: str
    command: Sequence[str]
    folder: Path
    ready: Callable[[], bool]
    environment: Mapping[str, str] | None = None
    child: subprocess.Popen[bytes] | None = field(default=None, init=False)

    @property
    def log(self) -> Path:
        return self.folder / f"{self.name}.log"

    @property
    def running(self) -> bool:
        return self.child is not None and self.child.poll() is None

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        # Deaf to Ctrl-C, which the terminal sends to every process at once: the parent stops them in order.
        command = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *self.command]
        with self.log.open("ab") as log:
            self.child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.environment
            )
        (self.folder / f"{self.name}.pid").write_text(str(self.child.pid))

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not self.ready():
            if not self.running or time.monotonic() > deadline:
                tail = self.log.read_text(errors="replace")[-2_000:]
                raise StartFailed(f"{self.name} did not start. The end of {self.log}:\n{tail}")
            time.sleep(0.2)

    def kill(self) -> None:
        if self.child:
            self.child.kill()
            self.child.wait()


def stop_all(processes: Sequence[Process]) -> None:
    """Ask all of them to stop, and kill those that do not."""
    children = [process.child for process in processes if process.child]
    for child in children:
        child.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in children:
        try:
            child.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


def run_to_end(command: Sequence[str], variables: Mapping[str, str] | None = None) -> None:
    """Runs a command quietly, with `variables` added to its environment. A failure quotes its last output."""
    environment = {**os.environ, **(variables or {})}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode:
        raise StartFailed(f"{command[0]} failed:\n{(done.stdout + done.stderr)[-2_000:]}")


def free_ports(count: int) -> list[int]:
    """Ports for servers that start later. On Linux they are held for as long as this process lives.

    A held socket is bound and never listens. Linux then lets a server that names the port have it,
    and gives it to no program that asks for any port. Other systems would refuse the server too.
    """
    holders = [socket.socket() for _ in range(count)]
    for holder in holders:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((LOOPBACK, 0))
    ports = [holder.getsockname()[1] for holder in holders]
    for holder in holders:
        if sys.platform == "linux":
            atexit.register(holder.close)
        else:
            holder.close()
    return ports


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
