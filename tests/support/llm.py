"""A stand-in for an OpenAI-compatible endpoint, on loopback, that gives the replies it is handed."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SILENCE = None


def completion(content, finish_reason="stop", tokens=120):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return 200, json.dumps({"choices": [choice], "usage": {"total_tokens": tokens}}), {}


def suggesting(*claims):
    """Each claim is (subject, property, object, quote)."""
    names = ("subject", "property", "object", "quote")
    return completion({"claims": [dict(zip(names, claim, strict=True)) for claim in claims]})


class Endpoint(ThreadingHTTPServer):
    """The last of `replies` is repeated. A reply is (status, body, headers), or SILENCE.

    It may also be a function from the request to one of those.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests, self.headers = [suggesting()], [], []
        self.closing = threading.Event()
        self.settings = {"llm_url": f"http://127.0.0.1:{self.server_port}/v1", "llm_model": "stand-in"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body | {"path": self.path, "key": self.headers["Authorization"]})
        self.server.headers.append(self.headers)
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(body) if callable(reply) else reply
        if reply is SILENCE:
            self.server.closing.wait()
            return
        status, text, headers = reply
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def llm_endpoint():
    with Endpoint() as endpoint:
        threading.Thread(target=endpoint.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield endpoint
        finally:
            endpoint.closing.set()
            endpoint.shutdown()
