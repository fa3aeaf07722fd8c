"""The routes for reports of wrong answers."""

from fastapi import APIRouter, Request

from livingkb_console.callers import desk_for
from livingkb_console.desk import Desk
from livingkb_console.reporting import ReportBox
from livingkb_contracts.diffs import Page
from livingkb_contracts.reports import Report, ReportRequest
from livingkb_runtime.routing import api_router, needs
from livingkb_runtime.web import json_body, takes_json


def report_routes(desk: Desk) -> APIRouter:
    router = api_router("review", "reader")

    @router.post("/reports", status_code=201, openapi_extra=takes_json(ReportRequest))
    async def report_answer(request: Request) -> Report:
        """Tell the curators that an answer is wrong."""
        body = await json_body(request, ReportRequest, desk.limits, "max_query_bytes")
        return await ReportBox(desk_for(request, desk)).report(body)

    @router.get("/reports", openapi_extra=needs("contributor"))
    async def list_reports() -> Page[Report]:
        """The open reports, oldest first."""
        return await ReportBox(desk).reports()

    @router.delete("/reports/{report_id}", openapi_extra=needs("reviewer"))
    async def close_report(report_id: str) -> Report:
        """Delete a report that has been dealt with."""
        return await ReportBox(desk).close(report_id)

    return router
