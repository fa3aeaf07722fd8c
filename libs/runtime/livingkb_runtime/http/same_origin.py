"""Keeping other sites' pages from driving this server through a visitor's browser."""

import ipaddress
import re
from collections.abc import Awaitable, Collection
from functools import lru_cache

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from livingkb_contracts.errors import Forbidden
from livingkb_runtime.http.headers import header
from livingkb_runtime.http.problems import problem_of

PROBES = ("/healthz", "/readyz", "/metrics")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_NOT_KEPT = [*_HEADERS, (b"cache-control", b"no-store")]
_REVALIDATED = [*_HEADERS, (b"cache-control", b"no-cache")]
_PORT = re.compile(r":\d+$")


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


class SameOrigin:
    """ASGI middleware. A server beyond loopback has keys, so it takes any Host unless it is given some."""

    def __init__(self, app: ASGIApp, allowed_hosts: Collection[str], *, on_loopback: bool) -> None:
        self._app, self._allowed, self._on_loopback = app, allowed_hosts, on_loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["path"]
        is_api = path.startswith(("/v1/", "/mcp"))

        def send_guarded(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *(_NOT_KEPT if is_api else _REVALIDATED)]
            return send(message)

        host = (header(scope, b"host") or "").lower()
        fault = self._foreign_host(host, path)
        # A page's scripts are asked for with an Origin. They hold no data, and without them a page behind
        # a proxy would stay blank, unable to show why its calls are refused.
        # The way back from a sign-in comes from the provider's page, and is checked by its `state`.
        if not (scope["method"] == "GET" and path.startswith(("/assets/", "/auth/callback"))):
            fault = fault or self._foreign_page(scope, host, is_api=is_api)
        app = problem_of(Forbidden(fault)) if fault else self._app
        return await app(scope, receive, send_guarded)

    def _foreign_host(self, host: str, path: str) -> str | None:
        """Another site can make its own name resolve to this machine, and is then of the same origin."""
        if not self._on_loopback and (not self._allowed or path in PROBES):
            return None
        name = _PORT.sub("", host) if ":" in host else host
        if name in self._allowed or host in self._allowed or is_loopback(name):
            return None
        return f'this server does not answer to the name "{host[:200]}"; add it to LIVINGKB_ALLOWED_HOSTS'

    def _foreign_page(self, scope: Scope, own_host: str, *, is_api: bool) -> str | None:
        origin, host = header(scope, b"origin"), ""
        if origin is not None:
            host = origin.lower().partition("://")[2]
            is_foreign = not host or host not in (own_host, *self._allowed)
        else:
            # An image or a link sends no Origin. A link may open a page, which holds no data.
            is_foreign = is_api and header(scope, b"sec-fetch-site") not in (None, "none", "same-origin")
        if is_foreign:
            # With its port, without which the setting would not let it in.
            address = f'"{host[:200]}"' if host else "this"
            return (
                "requests from another site's pages are refused; "
                f"if {address} is the server's own address behind a proxy, add it to LIVINGKB_ALLOWED_HOSTS"
            )
        return None
