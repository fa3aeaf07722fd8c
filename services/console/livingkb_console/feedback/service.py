"""Readers report wrong answers, and curators close the reports."""

from dataclasses import dataclass
from datetime import UTC, datetime

from livingkb_console.review.service import Desk
from livingkb_contracts.base import digest
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.errors import NotFound
from livingkb_contracts.queries.feedback import Report, ReportRequest
from livingkb_store.records.feedback import Reports


@dataclass(frozen=True)
class Feedback:
    desk: Desk

    async def report(self, request: ReportRequest) -> Report:
        desk = self.desk
        desk.limits.check("max_question_chars", len(request.question), "the question")
        revision = (await desk.graph.snapshot(request.revision)).revision
        fields = request.model_dump() | {"revision": revision}
        report = Report(**fields, id=digest(fields, desk.actor)[:16], by=desk.actor, time=datetime.now(UTC))
        others = [other for other in await self._stored.all() if other.id != report.id]
        desk.limits.check("max_reports", len(others) + 1, "the number of open reports")
        await self._stored.add(report)
        return report

    async def reports(self) -> Page[Report]:
        return Page[Report](items=await self._stored.all())

    async def close(self, report_id: str) -> Report:
        for report in await self._stored.all():
            if report.id == report_id:
                await self._stored.remove(report_id)
                return report
        raise NotFound(f'there is no open report "{report_id[:200]}"')

    @property
    def _stored(self) -> Reports:
        return Reports(self.desk.diff_repo.records)
