"""The route that audits the KB."""

from fastapi import APIRouter

from livingkb_console.checking import Checker
from livingkb_contracts.checks import CheckReport
from livingkb_runtime.routing import api_router


def check_routes(checker: Checker) -> APIRouter:
    router = api_router("review", "reviewer")

    @router.get("/check")
    async def check() -> CheckReport:
        """Audit the five promises. It reads the whole KB. The status is 200 whatever it finds: see `ok`."""
        return await checker.check()

    return router
