"""The console's reports of wrong answers, over HTTP."""

from livingkb.api.remote.connection import StandIn, escaped
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.queries.feedback import Report, ReportRequest


class RemoteReports(StandIn):
    async def report(self, request: ReportRequest) -> Report:
        return await self.server.post(Report, "/v1/reports", request)

    async def reports(self) -> Page[Report]:
        return await self.server.call(Page[Report], "GET", "/v1/reports")

    async def close(self, report_id: str) -> Report:
        return await self.server.call(Report, "DELETE", f"/v1/reports/{escaped(report_id)}")
