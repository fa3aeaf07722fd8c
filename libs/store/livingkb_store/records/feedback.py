"""The open reports of wrong answers, each on a shelf of its own."""

import sys
import zlib

from livingkb_contracts.queries.feedback import Report
from livingkb_store.records.blobs import pack
from livingkb_store.records.port import Records

_SHELVES = "report/"


class Reports:
    def __init__(self, records: Records) -> None:
        self._records = records

    async def add(self, report: Report) -> None:
        await self._records.put(_SHELVES + report.id, {0: pack(report)})

    async def all(self) -> list[Report]:
        """Oldest first. A setting caps their number."""
        pages = await self._records.pages(_SHELVES, limit=sys.maxsize)
        reports = (Report.model_validate_json(zlib.decompress(page.body)) for page in pages)
        return sorted(reports, key=lambda report: report.time)

    async def remove(self, report_id: str) -> None:
        await self._records.discard_shelf(_SHELVES + report_id)
