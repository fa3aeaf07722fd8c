"""What a change to the ontology does to the claims that are stored. Only what has changed costs a read."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from livingkb_contracts.knowledge.claims import LIKELY_TYPE, TYPE, Claim, Value
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.conflicts.source_independence import BY_HAND
from livingkb_knowledge.ontology.orphans import Orphaning, orphanings
from livingkb_knowledge.render.claims import counted, saying, sentence_of
from livingkb_planning.ontology_impact.inferences import Consequences
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_planning.preview.graph import Staying
from livingkb_store.graph.snapshot import Snapshot

__all__ = ["Effects", "Orphaning", "effects_of"]

_MOST_CLAIMS = 10_000
_MOST_SOURCES = 200


@dataclass
class Effects:
    notes: list[str] = field(default_factory=list)
    orphanings: list[Orphaning] = field(default_factory=list)


async def effects_of(after: Ontology, before: Snapshot, leaving: ClosingEvidence) -> Effects:
    """Claims whose evidence is all `leaving` do not count. A change that orphans any gets no notes."""
    stored = Staying(before, before.ontology, leaving)
    if found := await orphanings(stored, after):
        return Effects(orphanings=found)
    parts = (
        Consequences(stored, after).notes(),
        _rewordings(stored, after),
        _moved_types(stored, after),
        _unread_sources(before, after),
    )
    return Effects([note for part in parts async for note in part])


async def _rewordings(stored: Staying, after: Ontology) -> AsyncIterator[str]:
    before = stored.ontology
    for name in sorted(before.properties.keys() & after.properties.keys()):
        if _wording(name, before) == _wording(name, after):
            continue
        if claims := await stored.claims_with(name, None, _MOST_CLAIMS):
            labels = await stored.snapshot.labels(claims[:1])
            old, new = (sentence_of(claims[0], ontology, labels) for ontology in (before, after))
            count = counted(len(claims), "claim", exact=len(claims) < _MOST_CLAIMS)
            yield f'This rewords {count} of "{name}": “{old}” becomes “{new}”'


def _wording(name: str, ontology: Ontology) -> str:
    return saying(name, "", ontology).replace("{property}", ontology.label_of(name))


async def _moved_types(stored: Staying, after: Ontology) -> AsyncIterator[str]:
    before = stored.ontology
    for name in sorted(before.types.keys() & after.types.keys()):
        old, new = before.types[name].is_a, after.types[name].is_a
        if old != new and (claims := await _typed(name, stored)):
            label = (await stored.snapshot.labels(claims[:1]))[claims[0].subject]
            members = len({claim.subject for claim in claims})
            count = counted(members, "entity", "entities", exact=len(claims) < _MOST_CLAIMS)
            yield f"This moves {count} of the type {name}, such as “{label}”, from {old} to {new}."


async def _typed(type_name: str, stored: Staying) -> list[Claim]:
    names = [name for name in stored.ontology.types if type_name in stored.ontology.lineage(name)]
    values = [Value(value=name) for name in names]
    found = [
        claim
        for kind in (TYPE, LIKELY_TYPE)
        for claim in await stored.claims_with(kind, values, _MOST_CLAIMS)
    ]
    return [claim for claim in found if claim.object.value in names]


async def _unread_sources(before: Snapshot, after: Ontology) -> AsyncIterator[str]:
    """A source is read by the sentences and headers that are declared when it comes in."""
    known = _cues(before.ontology)
    names = sorted({name for name, _ in _cues(after) - known})
    if not names:
        return
    reader, at = before.reader, before.revision
    versions = await reader.versions(at, start="", limit=_MOST_SOURCES)
    ids = [version.source.id for version in versions if not version.source.id.startswith(BY_HAND)]
    # A retraction and an ontology change are versions too, but say nothing.
    if live := [each for each in ids if await reader.claim_ids_from(each, at, "", 1)]:
        count = counted(len(live), "source", exact=len(versions) < _MOST_SOURCES)
        yield (
            f"The KB has {count} from before this wording of {', '.join(names)}, such as {live[0]}. "
            "Once this is approved, `livingkb reextract --all` reads them again."
        )


def _cues(ontology: Ontology) -> set[tuple[str, str]]:
    return {
        (name, cue) for name, entry in ontology.properties.items() for cue in (*entry.says, *entry.columns)
    }
