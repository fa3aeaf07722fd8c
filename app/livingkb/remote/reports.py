"""The console's reports of wrong answers, over HTTP."""

from livingkb.remote.connection import StandIn, escaped
from livingkb_contracts.diffs import Page
from livingkb_contracts.reports import Report, ReportRequest


class RemoteReports(StandIn):
    async def report(self, request: ReportRequest) -> Report:
        return await self.server.post(Report, "/v1/reports", request)

    async def reports(self) -> Page[Report]:
        return await self.server.call(Page[Report], "GET", "/v1/reports")

    async def close(self, report_id: str) -> Report:
        return await self.server.call(Report, "DELETE", f"/v1/reports/{escaped(report_id)}")
