"""The console's audit, over HTTP."""

import httpx

from livingkb.api.remote.connection import StandIn
from livingkb_contracts.admin.audit import CheckReport

# The server reads the whole KB before it answers.
_TIMEOUT = httpx.Timeout(10, read=None)


class RemoteChecker(StandIn):
    async def check(self) -> CheckReport:
        return await self.server.call(CheckReport, "GET", "/v1/check", timeout=_TIMEOUT)
