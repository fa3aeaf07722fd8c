"""Auditing the KB."""

from livingkb.api.session import Session
from livingkb_contracts.admin.audit import CheckReport


class Checking(Session):
    async def check(self) -> CheckReport:
        """Audit the five promises over all the stored data. A violation is reported, not raised."""
        return await self._backend.checker.check()
