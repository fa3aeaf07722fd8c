"""The entities for a search box. Unlike a question, a search may show what only resembles a name."""

from rapidfuzz import fuzz

from livingkb_contracts.knowledge.claims import DOCUMENT, Entity
from livingkb_knowledge.names.blocking_keys import word_keys
from livingkb_knowledge.names.normalize import loose_key, slug
from livingkb_store.graph.candidate_search import similar_names
from livingkb_store.graph.snapshot import Snapshot

_READ_PER_WORD = 200
_LEAST_LIKENESS = 75


async def entities_matching(text: str, snapshot: Snapshot, limit: int) -> list[Entity]:
    """Those with that name or id; then those whose names begin so, share a word or are spelled alike."""
    if not text.strip():
        return []
    reader, key, start = snapshot.reader, loose_key(text), slug(text)
    exact = (await snapshot.named([text])).get(text, [])
    sharing = await reader.names_under(word_keys(text), snapshot.revision, _READ_PER_WORD)
    similar = (await similar_names(snapshot, [text.title()]))[text.title()]
    # Ids are names, in an order that the stores can read from any point.
    ids = {each for each in await reader.subjects(start, _READ_PER_WORD) if each.startswith(start)}
    ids |= {start, text, *(named.entity_id for named in similar.union(*sharing.values()))}
    entities = await snapshot.entities(ids - {entity.id for entity in exact})

    def likeness(entity: Entity) -> float:
        names = map(loose_key, (*entity.labels, entity.id))
        return max(fuzz.WRatio(key, name) + 20 * (f" {key}" in f" {name}") for name in names)

    scores = {entity.id: likeness(entity) for entity in entities.values() if entity.type != DOCUMENT}
    near = sorted(
        (key for key in scores if scores[key] >= _LEAST_LIKENESS), key=lambda key: (-scores[key], key)
    )
    return [*exact, *(entities[key] for key in near)][:limit]
