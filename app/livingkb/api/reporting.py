"""Reports of wrong answers."""

from livingkb.api.session import Session
from livingkb_contracts.queries.feedback import Report, ReportRequest
from livingkb_contracts.validation import clean


class Reporting(Session):
    async def report(
        self, question: str, comment: str = "", *, revision: int | None = None, entity_id: str | None = None
    ) -> Report:
        """Tell the curators that the answer to a question is wrong. `revision` is the envelope's."""
        fields = {"question": question, "comment": comment, "revision": revision, "entity_id": entity_id}
        return await self._backend.feedback.report(self._checked(ReportRequest, fields))

    async def reports(self) -> list[Report]:
        """The open ones, oldest first."""
        return (await self._backend.feedback.reports()).items

    async def close_report(self, report_id: str) -> Report:
        return await self._backend.feedback.close(clean(report_id))
