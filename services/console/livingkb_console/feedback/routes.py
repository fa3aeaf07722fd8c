"""The routes for reports of wrong answers."""

from fastapi import APIRouter, Request

from livingkb_console.feedback.service import Feedback
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.queries.feedback import Report, ReportRequest
from livingkb_runtime.http.app import json_body, takes_json
from livingkb_runtime.http.router import api_router, caller_of, needs


def report_routes(feedback: Feedback) -> APIRouter:
    router = api_router("review", "reader")

    @router.post("/reports", status_code=201, openapi_extra=takes_json(ReportRequest))
    async def report_answer(request: Request) -> Report:
        """Tell the curators that an answer is wrong."""
        body = await json_body(request, ReportRequest, feedback.limits, "max_query_bytes")
        return await feedback.acting_as(caller_of(request).name).report(body)

    @router.get("/reports", openapi_extra=needs("contributor"))
    async def list_reports() -> Page[Report]:
        """The open reports, oldest first."""
        return await feedback.reports()

    @router.delete("/reports/{report_id}", openapi_extra=needs("reviewer"))
    async def close_report(report_id: str) -> Report:
        """Delete a report that has been dealt with."""
        return await feedback.close(report_id)

    return router
