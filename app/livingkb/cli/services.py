"""`serve` and `run`."""

import json
import logging
import socket
from typing import Annotated

import typer

from livingkb.assembly import Service
from livingkb.cli.options import Folder, Json
from livingkb.cli.output import say, tell
from livingkb.client import default_folder
from livingkb_runtime.settings import Settings

LOOPBACK = "127.0.0.1"
CONSOLE_PORT = 8000
_DEFAULT_PORTS = {"console": CONSOLE_PORT, "answer": 8001}

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


def serve(port: Port = CONSOLE_PORT, folder: Folder = None, as_json: Json = False) -> None:
    """Run all the agents and the HTTP API in one process, on loopback."""
    from livingkb import serving
    from livingkb_runtime.telemetry import exporting_traces

    settings = Settings.from_environment()
    with serving.listen(LOOPBACK, port) as listener, exporting_traces("livingkb"):
        _announce("LivingKB", listener, as_json)
        serving.until_signalled(serving.serve((folder or default_folder()).expanduser(), listener, settings))


def run(
    service: Annotated[Service, typer.Argument(help="The service to run.")],
    host: Annotated[
        str, typer.Option(help="The address to listen on. The API has no access control.")
    ] = LOOPBACK,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: console 8000, answer 8001, others any free port."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Run one service against LIVINGKB_KAFKA and LIVINGKB_NEO4J_URI."""
    from livingkb import serving
    from livingkb_runtime.telemetry import exporting_traces

    settings = Settings.from_environment()
    port = _DEFAULT_PORTS.get(service, 0) if port is None else port
    with serving.listen(host, port) as listener, exporting_traces(f"livingkb-{service}"):
        _announce(service, listener, as_json)
        serving.until_signalled(serving.run(service, listener, settings))


def _announce(name: str, listener: socket.socket, as_json: bool) -> None:
    for logger in ("livingkb", "livingkb_runtime"):
        logging.getLogger(logger).setLevel(logging.INFO)
    # The driver warns of each transaction that it retries, which is routine.
    logging.getLogger("neo4j.session").setLevel(logging.ERROR)
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    if as_json:
        say(json.dumps({"url": url}))
    else:
        tell(f"{name} listens on {url}")
