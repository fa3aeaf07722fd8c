"""A synced folder whose files keep changing, and a reviewer who approves whatever it proposes."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import yaml

from benchmarks.faults.load import Load

SOURCES = "sync:kilns/"
_FILES = 8
_SECONDS_BETWEEN_CHANGES = 4


@dataclass
class SyncedFolder:
    folder: Path
    # By the number of each file that is there.
    _years: dict[int, str] = field(default_factory=dict)

    def define(self) -> dict[str, str]:
        """Fills the folder, and returns the setting that has it synced."""
        self.folder.mkdir()
        for number in range(_FILES):
            self._write(number, "1700")
        definitions = self.folder.with_suffix(".yaml")
        definitions.write_text(
            yaml.safe_dump({"sources": {"kilns": {"folder": str(self.folder), "every": 2}}})
        )
        return {"synced_sources": str(definitions)}

    async def churn(self, load: Load, chance: Random) -> None:
        """Once the load stops, it goes on approving until the KB says what the folder does."""
        while not load.stopping or await self._known(load) != self._years:
            number = chance.randrange(_FILES)
            if not load.stopping and number and number in self._years and chance.random() < 0.2:
                del self._years[number]
                (self.folder / f"{number}.csv").unlink()
            elif not load.stopping:
                self._write(number, str(chance.randrange(1701, 2000)))
            await asyncio.sleep(_SECONDS_BETWEEN_CHANGES)
            for diff in (await load.call("console", "GET", "/v1/diffs?status=pending"))["items"]:
                if diff["source_id"].startswith(SOURCES):
                    decision = {"decision": "approve", "digest": diff["digest"]}
                    await load.call("console", "POST", f"/v1/diffs/{diff['diff_id']}/decision", decision)

    async def _known(self, load: Load) -> dict[int, str]:
        known = {}
        for number in range(_FILES):
            query = {"subject": f"Kiln {number}", "property": "founded"}
            if items := (await load.call("answer", "POST", "/v1/query", query)).get("items"):
                known[number] = " ".join(item["object"]["value"] for item in items)
        return known

    def _write(self, number: int, year: str) -> None:
        self._years[number] = year
        (draft := self.folder.with_suffix(".csv")).write_text(f"name,founded\nKiln {number},{year}\n")
        draft.replace(self.folder / f"{number}.csv")
