"""The search keys of names and the excerpts of statements are those that the stored claims give."""

import asyncio
from dataclasses import dataclass

from livingkb_console.audit.tally import AuditPlace, AuditTally
from livingkb_contracts.knowledge.claims import STATEMENT
from livingkb_runtime.excerpt_encoding import unembedded_excerpts
from livingkb_store.graph.inspector import Inspector, SearchKey, StoredEvidence
from livingkb_store.graph.reader import Excerpt, GraphReader
from livingkb_store.graph.rows import search_keys

_KEYS_PER_READ = 2_000


@dataclass
class Indexes:
    reader: GraphReader
    inspector: Inspector
    tally: AuditTally
    _keys_found: int = 0

    async def check(self, stored: list[StoredEvidence], place: AuditPlace, title: str | None) -> None:
        """What one revision opened. Without the `title` of its source, the words cannot be worked out."""
        new = {each.claim_id: each.claim for each in stored if each.since == place.revision}
        keys = [
            SearchKey(key, claim.subject, claim_id)
            for claim_id, claim in new.items()
            if not claim.negated
            for key in search_keys(claim.property, claim.object.value)
        ]
        absent = await self.inspector.absent_keys(keys) if keys else []
        self._keys_found += len(keys) - len(absent)
        self.tally.examined("search keys", len(keys))
        self.tally.found_each("missing_key", place, (key.claim for key in absent))
        await self._check_excerpts(stored, place, title)

    async def find_stray_keys(self, at: int) -> None:
        """Once every revision is checked. Only if there are more keys than were found is each one read."""
        if await self.inspector.count_keys(at) == self._keys_found:
            return
        last = SearchKey("", "", "")
        while page := await self.inspector.keys_after(last, _KEYS_PER_READ):
            for last, claim in page:
                own = () if claim["negated"] else search_keys(claim["property"], claim["value"])
                if last.entity != claim["subject"] or last.key not in own:
                    self.tally.found("stray_key", item=last.claim)
            await asyncio.sleep(0.001)

    async def _check_excerpts(
        self, stored: list[StoredEvidence], place: AuditPlace, title: str | None
    ) -> None:
        def compared(excerpt: Excerpt) -> Excerpt:
            return excerpt._replace(vector=b"", words=b"" if title is None else excerpt.words)

        number = place.revision or 0
        found = {compared(each.excerpt) for each in await self.reader.excerpts_opened(number - 1, number, 1)}
        statements = (each.claim for each in stored if each.claim.property == STATEMENT)
        due = {
            compared(excerpt)
            for claim in statements
            for excerpt, _ in unembedded_excerpts(claim, {claim.sources[0]: title})
        }
        self.tally.examined("excerpts", len(found))
        self.tally.found_each("missing_excerpt", place, (excerpt.claim for excerpt in due - found))
        strays = {excerpt.id for excerpt in found} - {excerpt.id for excerpt in due}
        self.tally.found_each("stray_excerpt", place, strays)
