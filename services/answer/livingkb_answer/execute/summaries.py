"""What a property's values are like as a whole. No index tells, so each is read once for a revision."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from livingkb_answer.execute.columns.cache import ColumnCache
from livingkb_answer.schema.cache import SchemaCache
from livingkb_contracts.knowledge.claims import Claim, Entity, Value
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.measures import in_base_unit
from livingkb_store.graph.rows import LAST_CHARACTER
from livingkb_store.graph.scope import Scope
from livingkb_store.graph.snapshot import Snapshot, place_of

T = TypeVar("T")

_SCOPES_REMEMBERED = 16
_SMALLEST_PAGE, _LARGEST_PAGE = 4, 512


class Form(NamedTuple):
    """Only values of one form can be compared."""

    kind: str
    unit: str | None


class PlaceNames(NamedTuple):
    """The places with names such as "Seattle, Washington", under the `loose_key` of a part of the name."""

    by_first_part: dict[str, list[Entity]]
    by_later_part: dict[str, list[Entity]]


def form_of(value: Value) -> Form:
    return Form(value.kind, in_base_unit(value)[0] if value.kind == "quantity" else None)


class Summaries:
    """Outlives a question. For each property it keeps the revision that was last asked about."""

    def __init__(self, columns: ColumnCache | None = None) -> None:
        self._known: dict[tuple[object, str], tuple[tuple[int, int], Any]] = {}
        self.schemas, self.columns = SchemaCache(), columns or ColumnCache()

    async def forms(self, name: str, snapshot: Snapshot) -> Counter[Form]:
        """How many values have each form, leaving out those of a date property that are under a year."""
        return await self._remembered(_forms, name, snapshot)

    async def place_names(self, name: str, snapshot: Snapshot) -> PlaceNames:
        return await self._remembered(_place_names, name, snapshot)

    async def _remembered(
        self, read: Callable[[str, Snapshot], Awaitable[T]], name: str, snapshot: Snapshot
    ) -> T:
        state, known = (snapshot.revision, snapshot.erasures), self._known.get((read, name))
        if known is None or known[0] != state:
            known = self._known[read, name] = state, await read(name, snapshot)
        summary: T = known[1]
        return summary


async def _forms(name: str, snapshot: Snapshot) -> Counter[Form]:
    is_date = snapshot.ontology.properties[name].value == "date"

    def is_year(key: str) -> bool:
        return is_date and len(key) == len("1874") and key.isdecimal()

    forms: Counter[Form] = Counter()
    async for page in _pages(name, snapshot, skips=is_year):
        forms.update(
            form_of(each.object) for each in page if each.asserted and not is_year(place_of(each)[0])
        )
    return forms


async def _place_names(name: str, snapshot: Snapshot) -> PlaceNames:
    objects = {each.object async for page in _pages(name, snapshot, skips=lambda _: True) for each in page}
    entities = await snapshot.entities({each.value for each in objects if each.kind == "entity"})
    names = PlaceNames({}, {})
    for _, place in sorted(entities.items()):
        first, *later = map(loose_key, place.label.split(","))
        if later:
            names.by_first_part.setdefault(first, []).append(place)
        for part in set(later):
            names.by_later_part.setdefault(part, []).append(place)
    return names


async def _pages(name: str, snapshot: Snapshot, skips: Callable[[str], bool]) -> AsyncIterator[list[Claim]]:
    """All the property's claims, except that under a key that it `skips` only the first few may come."""
    after, size = ("", ""), _SMALLEST_PAGE
    while ids := await snapshot.reader.claim_ids_after(
        name, after, snapshot.revision, size, denials_only=False
    ):
        page = await snapshot.claims_in_order(ids)
        yield page
        if len(ids) < size:
            return
        key, last = place_of(page[-1])
        after = key, LAST_CHARACTER if skips(key) else last
        # Short pages pay where one key fills them, and long ones elsewhere.
        is_crowded = skips(key) and place_of(page[size // 2 - 1])[0] == key
        size = max(size // 2, _SMALLEST_PAGE) if is_crowded else min(size * 2, _LARGEST_PAGE)


def summaries_by_scope() -> Callable[[Scope | None], Summaries]:
    """What is remembered of a revision holds for one scope. Only the columns of tables are shared."""
    columns = ColumnCache()
    return lru_cache(_SCOPES_REMEMBERED)(lambda scope: Summaries(columns))
