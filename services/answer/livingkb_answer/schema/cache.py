"""The schema at the revision last asked about. After a commit, only the sources that it touched are read."""

from dataclasses import dataclass

from livingkb_answer.schema.kinds import Schema, schema_of
from livingkb_answer.schema.survey import SourceSurvey, surveyed
from livingkb_contracts.base import batched
from livingkb_store.graph.snapshot import Snapshot

_SOURCES_AT_ONCE = 500


@dataclass(frozen=True)
class _Known:
    revision: int
    erasures: int
    surveys: dict[str, SourceSurvey]
    schema: Schema


class SchemaCache:
    """Outlives a question. What it keeps is replaced whole, so questions in several threads can share it."""

    def __init__(self) -> None:
        self._known: _Known | None = None

    async def schema(self, snapshot: Snapshot) -> Schema:
        known = self._known if self._known and self._known.erasures == snapshot.erasures else None
        if known and known.revision == snapshot.revision:
            return known.schema
        if known:
            changed = await snapshot.reader.sources_changed(*sorted((known.revision, snapshot.revision)))
        else:
            changed = await _source_ids(snapshot)
        stale = set(changed)
        surveys = {key: each for key, each in known.surveys.items() if key not in stale} if known else {}
        for some in batched(changed, _SOURCES_AT_ONCE):
            surveys |= await surveyed(some, snapshot)
        schema = schema_of(surveys, snapshot.ontology)
        self._known = _Known(snapshot.revision, snapshot.erasures, surveys, schema)
        return schema


async def _source_ids(snapshot: Snapshot) -> list[str]:
    ids: list[str] = []
    while page := await snapshot.reader.versions(
        snapshot.revision, start="", after=ids[-1] if ids else "", limit=_SOURCES_AT_ONCE
    ):
        ids += [version.source.id for version in page]
    return ids
