"""kb.extracted in, kb.linked out: keep each part of a diff, and when all are in, resolve its names.

What each name means is decided by `DiffResolver`, from the rules in `livingkb_knowledge.resolution`.
"""

from dataclasses import dataclass
from functools import partial

from livingkb_contracts.errors import GuardrailViolation
from livingkb_contracts.messages import Collected, Extracted, Linked, LinkedLarge, Message
from livingkb_planning.linking.cross_part_mentions import CrossPartMentions
from livingkb_planning.linking.resolve import DiffResolver
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.blobs import PAGES_PER_WRITE, pack
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.workspace import PartLinks, Workspace, while_awaited


@dataclass(frozen=True)
class Linker:
    graph: Graph
    diff_repo: DiffRepository

    async def __call__(self, part: Extracted) -> list[Message]:
        return await while_awaited(part, self.diff_repo, partial(self._keep, part))

    async def link_large(self, message: Collected) -> list[Message]:
        return await while_awaited(message, self.diff_repo, self._link)

    async def _keep(self, part: Extracted, record: DiffRecord, workspace: Workspace) -> list[Message]:
        if part.part >= record.parts:
            return []
        if part.source != record.source:
            raise GuardrailViolation("the part names another source than its diff does")
        await workspace.extracted.put(part.part, part)
        if not record.is_large:
            return await self._link(record, workspace)
        is_whole = await workspace.extracted.count() == record.parts
        return [Collected(diff_id=record.diff_id, attempt=record.attempt)] if is_whole else []

    async def _link(self, record: DiffRecord, workspace: Workspace) -> list[Message]:
        if await workspace.extracted.count() < record.parts:
            return []
        if not await workspace.resolution.has(0):
            await self._resolve(record, workspace)
        return [(LinkedLarge if record.is_large else Linked)(diff_id=record.diff_id, attempt=record.attempt)]

    async def _resolve(self, record: DiffRecord, workspace: Workspace) -> None:
        snapshot = await self.graph.snapshot_within(record.audiences, record.known_source.id)
        cross_part = await CrossPartMentions.among(workspace.extracted, record.parts, snapshot)
        resolver = DiffResolver(record.known_source, snapshot, cross_part, (), record.earlier_answers)
        waiting = {}
        async for part in workspace.extracted:
            if links := await resolver.add(part.findings, {}):
                waiting[part.part] = pack(PartLinks(links=links))
            if waiting and (len(waiting) == PAGES_PER_WRITE or part.part == record.parts - 1):
                await workspace.part_links(snapshot.revision).put_packed(waiting)
                waiting.clear()
        await workspace.resolution.put(0, await resolver.finish())
