"""Web sites on loopback, which serve what they are handed and note who asked."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Visit(NamedTuple):
    path: str
    query: dict
    headers: object


def served(body, content_type="text/html; charset=utf-8", status=200, **headers):
    """A body is text, bytes, or an iterator of bytes to send as they come. A dict is sent as JSON."""
    if isinstance(body, dict):
        body, content_type = json.dumps(body), "application/json"
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return status, body.encode() if isinstance(body, str) else body, {"Content-Type": content_type, **named}


def page(title, *paragraphs, **headers):
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    return served(f"<html><head><title>{title}</title></head><body>{body}</body></html>", **headers)


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a reply, or to a function from a Visit to one. Any other path is a 404."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.visits = {}, []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"

    def paths(self):
        return [visit.path for visit in self.visits]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        visit = Visit(address.path, dict(parse_qsl(address.query)), self.headers)
        self.server.visits.append(visit)
        reply = self.server.pages.get(visit.path, served("Not here", status=404))
        status, body, headers = reply(visit) if callable(reply) else reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "HEAD":
            return
        with suppress(OSError):
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def web_site(tls=None):
    with Site() as site:
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def settings_for(site, **more):
    """Every provider is at the site, so that no test can reach a real one."""
    providers = ("wikipedia", "wikidata", "openalex", "crossref", "arxiv", "hacker_news")
    every = ",".join([*providers, "feeds", "sitemaps"])
    bases = {f"{name}_url": f"{site.url}/{name}" for name in providers}
    return bases | {"fetch_allow_hosts": site.host, "fetch_delay": 0, "providers": every} | more


def environment_for(site, **more):
    return {f"LIVINGKB_{name.upper()}": str(value) for name, value in settings_for(site, **more).items()}
