"""Who is signed in to the pages. A browser holds a token in place of the key, and only its hash is stored."""

import secrets
import zlib
from datetime import UTC, datetime, timedelta

from livingkb_contracts.base import Model
from livingkb_store.records.api_keys import hashed
from livingkb_store.records.blobs import pack
from livingkb_store.records.port import Records
from livingkb_store.records.tombstones import pages_under

SESSIONS = "session/"


class _Session(Model):
    key_hash: str
    expires: datetime


class Sessions:
    def __init__(self, records: Records) -> None:
        self._records = records

    async def open(self, key_hash: str, lasting: timedelta) -> str:
        """Returns the token."""
        async for page in pages_under(self._records, SESSIONS):
            if _live(page.body) is None:
                await self._records.discard_shelf(page.shelf)
        token = secrets.token_urlsafe()
        session = _Session(key_hash=key_hash, expires=datetime.now(UTC) + lasting)
        await self._records.put(SESSIONS + hashed(token), {0: pack(session)})
        return token

    async def key_hash(self, token: str) -> str | None:
        packed = await self._records.page(SESSIONS + hashed(token), 0)
        session = _live(packed) if packed else None
        return session.key_hash if session else None

    async def close(self, token: str) -> None:
        await self._records.discard_shelf(SESSIONS + hashed(token))


def _live(packed: bytes) -> _Session | None:
    session = _Session.model_validate_json(zlib.decompress(packed))
    return session if session.expires > datetime.now(UTC) else None
