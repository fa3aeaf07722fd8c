"""Which of a large diff's mentions have to be linked together.

Most rows of an import share no name, id or stored namesake with anything else in it. Each such row can be
linked within its own part and then forgotten, so memory grows only with the rest.
"""

from collections.abc import Mapping, Sequence
from typing import Self

from livingkb_contracts.diffs.findings import Link, Mention
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.messages import Extracted
from livingkb_contracts.structs import Batch
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.resolution.fuzzy import MAX_ENTITIES_COMPARED_WITHIN
from livingkb_planning.packed_sets import PackedSet
from livingkb_store.graph import candidate_search
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.blobs import BlobList

_FEW_PARTS = 8


class _Mentions(Batch):
    entities: list[Mention]


class _Outline(Batch):
    """A part without its claims, which are most of the cost of reading it."""

    findings: _Mentions
    links: dict[str, Link] = {}


class CrossPartMentions:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._shared: set[str] = set()
        # The entities that the mentions mean, or may. Empty for a diff small enough to be linked whole.
        self.linked = PackedSet()

    @classmethod
    async def among(
        cls, parts: BlobList[Extracted] | BlobList[ProposedPart], count: int, snapshot: Snapshot
    ) -> Self:
        cross_part, seen = cls(snapshot), PackedSet()
        if count <= _FEW_PARTS:
            return cross_part
        async for part in parts.read_as(_Outline):
            mentions = part.findings.entities
            stored = await candidate_search.namesake_ids(snapshot, mentions)
            for mention, namesakes in zip(mentions, stored, strict=True):
                link = part.links.get(mention.id)
                cross_part.linked.update([link.id] if link else namesakes or [_plain_id(mention)])
                cross_part._shared.update(seen.update(_keys(mention, link, namesakes)))
        return cross_part if len(cross_part.linked) > MAX_ENTITIES_COMPARED_WITHIN else cls(snapshot)

    async def lone_refs(self, mentions: Sequence[Mention], links: Mapping[str, Link]) -> set[str]:
        """`links` is empty for a part that has not been linked yet."""
        mentions = mentions if self.linked else []
        stored = await candidate_search.namesake_ids(self._snapshot, mentions)
        return {
            mention.id
            for mention, namesakes in zip(mentions, stored, strict=True)
            if self._shared.isdisjoint(_keys(mention, links.get(mention.id), namesakes))
        }


def _keys(mention: Mention, link: Link | None, namesakes: set[str]) -> set[str]:
    """All by which the mention could meet another. A slug forgives more than linking does."""
    keys = {_plain_id(mention), *map(slug, mention.labels), *namesakes}
    keys.update(map("id:{}".format, mention.external_ids), [link.id] if link else ())
    return keys


def _plain_id(mention: Mention) -> str:
    return mention.wanted_id or slug(mention.label)
