"""A service's routes, called in this process."""

from contextlib import aclosing, asynccontextmanager

import httpx

from livingkb.http_app import Site
from livingkb_contracts.admin.access import ROLES
from livingkb_store.records.api_keys import ApiKeys


async def always():
    return True


@asynccontextmanager
async def http_of(kb, service="console", host="127.0.0.1"):
    async with aclosing(Site(kb.assembly, service, host)) as site:
        app = site.app(always)
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:8000") as http:
            http.app = app
            yield http


async def keys_for(kb, names=None):
    """The headers of a key for each name. By default, one for each role and named after it."""
    keyring = ApiKeys(kb.assembly.diff_repo.records)
    roles = names or dict(zip(ROLES, ROLES, strict=True))
    return {name: bearer((await keyring.create(name, role))[1]) for name, role in roles.items()}


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}
