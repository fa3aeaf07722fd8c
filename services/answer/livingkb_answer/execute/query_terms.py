"""What the names in a structured query mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from livingkb_answer.parse.times import When
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import TYPE, Entity, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_contracts.queries.structured import Query
from livingkb_knowledge.inference import entities_called, unstored_id
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.values.literals import read_date, read_value
from livingkb_knowledge.values.periods import During, days_of
from livingkb_store.graph.snapshot import Snapshot

_CANDIDATES_NAMED = 10


@dataclass(frozen=True)
class Sought:
    """`objects` are the values that the query's object may mean. `unstored` names what is no entity."""

    subject: str | None
    properties: list[str]
    objects: list[Value] | None
    unstored: dict[str, str]
    notes: list[str]
    when: When | None


async def sought(query: Query, snapshot: Snapshot) -> Sought:
    ontology = snapshot.ontology
    subject, target = (None if end is None else str(end).strip() for end in (query.subject, query.object))
    name = query.property and _property_called(query.property, ontology)
    if name == TYPE and subject is None:
        raise InvalidInput(f'a query of "{TYPE}" needs a subject')
    found = await entities_called({end for end in (subject, target) if end}, snapshot)
    unstored: dict[str, str] = {}

    def id_of(written: str) -> str:
        if not found[written]:
            unstored[unstored_id(written)] = written
            return unstored_id(written)
        return _only(written, found[written]).id

    subject_id, objects = subject and id_of(subject), None
    kind = ontology.properties[name].value if name and name != TYPE else "text"
    if target and kind not in LITERAL_KINDS:
        objects = [Value.entity(id_of(target))]
    elif target:
        kinds = [kind] if name else sorted(LITERAL_KINDS)
        objects = list(dict.fromkeys(read_value(target, each) for each in kinds))
        # A fact that gives its object's type or id puts an entity even into a property that takes text.
        if len(found[target]) == 1 or (found[target] and not name):
            objects.append(Value.entity(id_of(target)))
    notes = [f'No stored entity is called "{written}".' for written in unstored.values()]
    entity_ends = [subject] if name and kind in LITERAL_KINDS else [subject, target]
    notes += await _namesakes_passed_over({end: found[end] for end in entity_ends if end}, snapshot)
    properties = [name] if name else list(ontology.properties)
    return Sought(subject_id, properties, objects, unstored, notes, _when(query))


def _when(query: Query) -> When | None:
    if query.at is None:
        return None
    if (day := read_date(str(query.at))) is None:
        raise InvalidInput(f'at: "{str(query.at)[:80]}" is not a date such as 1874, 1874-03 or 1874-03-21')
    if query.property == TYPE:
        raise InvalidInput(f'"{TYPE}" has no periods, so it cannot be asked for at a date')
    return When("dated", (During(days_of(day)),))


async def _namesakes_passed_over(found: Mapping[str, list[Entity]], snapshot: Snapshot) -> list[str]:
    """An id wins over a name, but whoever writes "dog" may not know that it is one."""
    ids = sorted(name for name, entities in found.items() if any(entity.id == name for entity in entities))
    named = await snapshot.named(ids) if ids else {}
    others = {name: [entity for entity in named.get(name, ()) if entity.id != name] for name in ids}
    return [
        f'"{name}" was taken as an id. It is also a name of {_listed(entities)}.'
        for name, entities in others.items()
        if entities
    ]


def _only(name: str, entities: Sequence[Entity]) -> Entity:
    if len(entities) == 1:
        return entities[0]
    raise InvalidInput(f'several entities are called "{name[:200]}"; give one id: {_listed(entities)}')


def _listed(entities: Sequence[Entity]) -> str:
    first = ", ".join(f"{entity.id} ({entity.type})" for entity in entities[:_CANDIDATES_NAMED])
    return f"{first}, …" if len(entities) > _CANDIDATES_NAMED else first


def _property_called(name: str, ontology: Ontology) -> str:
    properties = ontology.properties
    if name == TYPE or name in properties:
        return name
    if known := ontology.by_wikidata_id(name) or (slug(name) if slug(name) in properties else None):
        return known
    close = get_close_matches(slug(name), properties, n=1)
    advice = f'did you mean "{close[0]}"?' if close else "`livingkb ontology show` lists those that are"
    raise InvalidInput(f'the property "{name[:200]}" is not declared; {advice}')
