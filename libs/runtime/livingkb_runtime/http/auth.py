"""Who an HTTP request comes from, by its key, token or session, and whether they have called too often."""

import math
import re
import time
from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from livingkb_contracts.admin.access import Caller
from livingkb_contracts.admin.senders import ANONYMOUS, OPERATOR, identity, key_sender
from livingkb_contracts.errors import Forbidden, NotFound, TooManyRequests, Unauthenticated
from livingkb_runtime.http.headers import header
from livingkb_runtime.oidc.attempts import Attempt
from livingkb_runtime.oidc.people import as_caller
from livingkb_runtime.settings.model import Settings
from livingkb_store.backup.restore_guard import HalfRestored
from livingkb_store.records.api_keys import KEYS_REMEMBERED_SECONDS, ApiKeys, hashed
from livingkb_store.records.port import Records
from livingkb_store.records.sessions import Session, Sessions

if TYPE_CHECKING:
    from livingkb_runtime.oidc.client import OidcClient

MAKE_A_KEY = "livingkb keys create NAME --role reviewer"
NO_PROVIDER = "this KB has no single sign-on; its operator sets that up with LIVINGKB_OIDC_ISSUER"

_ANYONE = Caller(name=ANONYMOUS, role="reviewer", keyed=False, audiences=None)
_WRONG_KEY = "the API key is wrong, or has been revoked"
_JWT = re.compile(r"[\w-]+\.[\w-]+\.[\w-]*", re.ASCII)
_KEYED_REQUESTS_PER_MINUTE = 6_000
_COOKIE = "livingkb_session"
# Each costs a read of the store.
_COOKIES_TRIED = 8

# By the hash of each key, whose it is. A revoked one is nobody's, and still keeps the KB closed.
Holders = Mapping[str, Caller | None]


class Authenticator:
    def __init__(self, records: Records, settings: Settings, *, on_loopback: bool) -> None:
        self._keyring, self._sessions, self._settings = ApiKeys(records), Sessions(records), settings
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._remembered: tuple[float, Holders] = (-math.inf, {})
        self._on_loopback, self._lasting = on_loopback, timedelta(hours=settings.session_hours)
        self._oidc: OidcClient | None = None
        if settings.oidc_issuer:
            from livingkb_runtime.oidc import client

            self._oidc = client.OidcClient(settings)

    async def is_closed(self) -> bool:
        """Whether callers must say who they are, even on loopback."""
        return bool(self._oidc or await self._holders())

    async def admit(self, request: HTTPConnection, *, any_key_if_open: bool = False) -> Caller:
        try:
            is_open = any_key_if_open and self._on_loopback and not await self.is_closed()
            caller = _ANYONE if is_open else await self._identify(request)
        except (Unauthenticated, Forbidden):
            self._count(_address(request), keyed=True)
            raise
        self._count(caller.name, keyed=caller.keyed)
        return caller

    async def sign_in(self, request: HTTPConnection, secret: str) -> tuple[Caller, str]:
        """The key's holder, and a token for their browser."""
        self._count(_address(request), keyed=True)
        key_hash = hashed(secret.strip())
        caller = (await self._holders()).get(key_hash)
        if caller is None:
            raise Unauthenticated(_WRONG_KEY)
        return caller, await self._sessions.open(self._lasting, key_hash=key_hash)

    async def start_sign_in(self, request: HTTPConnection, attempt: Attempt, *, ask_again: bool) -> str:
        """The provider's page to send the browser to."""
        self._count(_address(request), keyed=True)
        return await self._client().authorization_url(attempt, ask_again=ask_again)

    async def finish_sign_in(self, request: HTTPConnection, attempt: Attempt) -> str:
        """A token for the browser that the provider has sent back."""
        self._count(_address(request), keyed=True)
        person = await self._client().redeem(attempt, request.query_params)
        as_caller(person, self._settings)  # Refuses someone who has no role.
        return await self._sessions.open(self._lasting, person=person)

    async def sign_out(self, request: HTTPConnection) -> None:
        self._count(_address(request), keyed=True)
        for token in _tokens(request):
            await self._sessions.close(token)

    async def _identify(self, request: HTTPConnection) -> Caller:
        holders = await self._holders()
        scheme, _, secret = (header(request.scope, b"authorization") or "").partition(" ")
        if scheme.lower() == "bearer":
            if caller := holders.get(hashed(secret.strip())):
                return caller
            if not self._oidc:
                raise Unauthenticated(_WRONG_KEY)
            if not _JWT.fullmatch(secret.strip()):
                raise Unauthenticated(f"{_WRONG_KEY}; a provider's access token has to be a signed JWT")
            return await self._oidc.bearer_of(secret.strip())
        # A password is meant for a gateway in front, which may have passed it on.
        if scheme.lower() not in ("", "basic"):
            raise Unauthenticated("send the API key as Authorization: Bearer KEY")
        if self._on_loopback and not (holders or self._oidc):
            return _ANYONE
        for token in _tokens(request):
            if (session := await self._sessions.get(token)) and (caller := self._caller(session, holders)):
                return caller
        if self._oidc:
            raise Unauthenticated(
                f"sign in, or send an access token from {self._settings.oidc_issuer} or an API key: "
                "as Authorization: Bearer TOKEN, or in LIVINGKB_API_KEY"
            )
        raise Unauthenticated(
            "this KB needs an API key: send it as Authorization: Bearer KEY, or set LIVINGKB_API_KEY. "
            f"Its operator makes one with `{MAKE_A_KEY}`"
        )

    def _caller(self, session: Session, holders: Holders) -> Caller | None:
        if session.person is None:
            return holders.get(session.key_hash or "")
        try:
            is_vouched_for = session.person.issuer == self._settings.oidc_issuer
            return as_caller(session.person, self._settings) if is_vouched_for else None
        except Forbidden:
            return None

    def _client(self) -> "OidcClient":
        if self._oidc is None:
            raise NotFound(NO_PROVIDER)
        return self._oidc

    async def _holders(self) -> Holders:
        now, (read, remembered) = time.monotonic(), self._remembered
        if now - read < KEYS_REMEMBERED_SECONDS:
            return remembered
        try:
            keys = await self._keyring.by_hash()
        except HalfRestored:
            keys = {}  # A dump's keys count from the end of its restore.
        holders = {
            key_hash: None
            if key.revoked
            else Caller(name=key_sender(key.name), role=key.role, audiences=key.audiences)
            for key_hash, key in keys.items()
        }
        if secret := self._settings.operator_key:
            holders[hashed(secret.get_secret_value())] = Caller(
                name=key_sender(OPERATOR), role="reviewer", audiences=None
            )
        self._remembered = now, holders
        return holders

    def _count(self, name: str, *, keyed: bool) -> None:
        most = self._settings.max_requests_per_minute or (_KEYED_REQUESTS_PER_MINUTE if keyed else None)
        who = identity(name) or name
        if most is None or self._limiter.hit(rate := RateLimitItemPerMinute(most), who):
            return
        seconds = max(1, math.ceil(self._limiter.get_window_stats(rate, who).reset_time - time.time()))
        raise TooManyRequests(
            f"{name} is over the limit of {most:,} requests a minute (LIVINGKB_MAX_REQUESTS_PER_MINUTE); "
            f"try again in {seconds} s",
            seconds,
        )


def cookie_name(request: HTTPConnection) -> str:
    """Browsers share a host's cookies among its ports, and each port may be another KB."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"{_COOKIE}_{port}" if port.isascii() and port.isdecimal() else _COOKIE


def _tokens(request: HTTPConnection) -> list[str]:
    """This port's, then the newest of the others: behind a proxy that rewrites Host, a replica named one."""
    names = dict.fromkeys([cookie_name(request), *reversed(request.cookies)])
    tokens = (request.cookies.get(name) for name in names if name.startswith(_COOKIE))
    return list(filter(None, tokens))[:_COOKIES_TRIED]


def _address(request: HTTPConnection) -> str:
    return f"the address {request.client.host if request.client else 'of this caller'}"
