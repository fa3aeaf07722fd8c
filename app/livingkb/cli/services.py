"""`serve` and `run`."""

import json
import logging
from functools import partial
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
Host = Annotated[
    str, typer.Option(help="The address to listen on. Beyond loopback, the KB needs an API key.")
]


def serve(
    port: Port = CONSOLE_PORT, host: Host = LOOPBACK, folder: Folder = None, as_json: Json = False
) -> None:
    """Run all the agents, the web pages, the HTTP API and MCP in one process."""
    from livingkb import serving
    from livingkb_runtime.telemetry import exporting_traces

    settings = Settings.from_environment()
    address = serving.Address(host, port, partial(_announce, "LivingKB", as_json))
    _log_as_a_server()
    with exporting_traces("livingkb"):
        serving.until_signalled(serving.serve((folder or default_folder()).expanduser(), address, settings))


def run(
    service: Annotated[Service, typer.Argument(help="The service to run.")],
    host: Host = LOOPBACK,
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
    address = serving.Address(host, port, partial(_announce, service, as_json))
    _log_as_a_server()
    with exporting_traces(f"livingkb-{service}"):
        serving.until_signalled(serving.run(service, address, settings))


def _log_as_a_server() -> None:
    for logger in ("livingkb", "livingkb_runtime"):
        logging.getLogger(logger).setLevel(logging.INFO)
    # The driver warns of each transaction that it retries, which is routine.
    logging.getLogger("neo4j.session").setLevel(logging.ERROR)


def _announce(name: str, as_json: bool, url: str) -> None:
    if as_json:
        say(json.dumps({"url": url}))
    else:
        tell(f"{name} listens on {url}")
