"""Finding the stored entities that a source's mentions could mean. Every list read is bounded."""

from collections.abc import Callable, Collection, Iterable, Sequence

from livingkb_contracts.claims import ALIAS, FORMER_ID, LABEL, LINEAGE, SPLIT_FROM, Claim
from livingkb_contracts.findings import Mention
from livingkb_knowledge.candidates import MAX_NAMESAKES, Candidate, suffixed_id
from livingkb_knowledge.entities import entities_from
from livingkb_knowledge.marks import identifying_marks
from livingkb_knowledge.name_keys import CROWD, sought_keys
from livingkb_knowledge.names import exact_key, slug
from livingkb_store.reading import Named
from livingkb_store.rows import external_key, former_key, name_key
from livingkb_store.snapshot import Snapshot


async def namesakes(
    snapshot: Snapshot, mentions: Sequence[Mention], source_id: str, also: Iterable[str] = ()
) -> list[Candidate]:
    """The entities that share a name, an external id or a would-be id with the mentions."""
    if snapshot.revision == 0:
        return []  # A first import is often the largest, and has nothing to search.
    ids = {_plain_id(mention) for mention in mentions}.union(also)
    for mention, own in zip(mentions, await _namesakes_by_key(snapshot, mentions), strict=True):
        ids.update(named.entity_id for under_a_key in own for named in under_a_key)
        if len(own[0]) == MAX_NAMESAKES:
            # The list is cut short, perhaps before the namesake that this very source added.
            ids.add(suffixed_id(_plain_id(mention), mention, source_id))
    return await candidates(snapshot, ids, source_id)


async def namesake_ids(snapshot: Snapshot, mentions: Sequence[Mention]) -> list[set[str]]:
    """For each mention, the entities that are stored under its name or one of its ids."""
    if snapshot.revision == 0 or not mentions:
        return [set() for _ in mentions]
    found = await _namesakes_by_key(snapshot, mentions)
    return [{named.entity_id for under_a_key in own for named in under_a_key} for own in found]


async def _namesakes_by_key(snapshot: Snapshot, mentions: Sequence[Mention]) -> list[list[list[Named]]]:
    """For each mention, what is under each of its keys. The first key is its name."""
    keys = [
        [name_key(mention.label), former_key(_plain_id(mention)), *map(external_key, mention.external_ids)]
        for mention in mentions
    ]
    found = await snapshot.reader.names_under(set().union(*keys), snapshot.revision, MAX_NAMESAKES)
    return [[found.get(key, []) for key in own] for own in keys]


def _plain_id(mention: Mention) -> str:
    return mention.wanted_id or slug(mention.label)


async def similar_names(snapshot: Snapshot, names: Iterable[str]) -> dict[str, set[Named]]:
    """For each name, the stored ones that are worth comparing with it."""
    keys = {name: sought_keys(name) for name in names}
    found = await snapshot.reader.names_under(set().union(*keys.values()), snapshot.revision, CROWD + 1)
    rare = {key: sharing for key, sharing in found.items() if len(sharing) <= CROWD}
    return {name: {named for key in own for named in rare.get(key, ())} for name, own in keys.items()}


async def candidates(snapshot: Snapshot, ids: Collection[str], source_id: str) -> list[Candidate]:
    if not ids:
        return []
    ontology = snapshot.ontology
    naming = await snapshot.reader.naming_claims(ids, snapshot.revision)
    entities = entities_from(naming, ontology)
    own = await snapshot.claims([claim.id for claim in naming if claim.property == LABEL], source_id)
    used = _values(own, LABEL, exact_key)
    identifying = [name for name, declared in ontology.properties.items() if declared.identifies]
    marking = await snapshot.claims_about(entities, [*identifying, *LINEAGE])
    labels = await snapshot.labels(claim for claim in marking if claim.object.kind == "entity")
    marks = identifying_marks(marking, ontology, labels)
    aliases = _values(naming, ALIAS, exact_key)
    former_ids, split_from = (_values(marking, name) for name in (FORMER_ID, SPLIT_FROM))
    return [
        Candidate(
            entity,
            marks=marks.get(entity_id, {}),
            borrowed=frozenset(map(exact_key, entity.labels[1:])) - aliases.get(entity_id, set()),
            former_ids=frozenset(former_ids.get(entity_id, ())),
            split_from=frozenset(split_from.get(entity_id, ())),
            familiar=entity_id in used,
            names_used=frozenset(used.get(entity_id, ())),
        )
        for entity_id, entity in sorted(entities.items())
    ]


def _values(claims: Iterable[Claim], name: str, key: Callable[[str], str] = str) -> dict[str, set[str]]:
    """By subject."""
    values: dict[str, set[str]] = {}
    for claim in claims:
        if claim.property == name and not claim.negated:
            values.setdefault(claim.subject, set()).add(key(claim.object.value))
    return values
