"""A stand-in for an LLM. It finds nothing, takes longer than a Kafka session, and is often down."""

import itertools
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from deploy.processes import LOOPBACK

_SECONDS = 15
_NOTHING = json.dumps({"choices": [{"message": {"content": '{"claims": []}'}}]}).encode()


@contextmanager
def slow_llm() -> Iterator[dict[str, str]]:
    """The settings that name it. Of every five requests, the first three are refused."""
    turns = itertools.cycle([503, 503, 503, 200, 200])

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["content-length"]))
            status = next(turns)
            time.sleep(_SECONDS if status == 200 else 0)
            with suppress(OSError):  # The caller may have been killed.
                self.send_response(status)
                self.end_headers()
                self.wfile.write(_NOTHING)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer((LOOPBACK, 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield {
                "llm_url": f"http://{LOOPBACK}:{server.server_port}",
                "llm_model": "slow",
                "llm_retries": "1",
            }
        finally:
            server.shutdown()
