"""Executing a plan: each operator is passed to the module that knows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from livingkb_answer.execute.operators import figures, ordering, sets
from livingkb_answer.execute.operators.by_columns import ByColumns
from livingkb_answer.execute.operators.comparisons import passes
from livingkb_answer.execute.operators.facts import FactReader, fact_of
from livingkb_answer.execute.operators.filters import Matcher, kept, kept_by_own_value
from livingkb_answer.execute.operators.items import Item, Shortfalls, distinct
from livingkb_answer.execute.operators.sets import Among
from livingkb_answer.execute.plan_times import when_of
from livingkb_answer.parse.times import PRESENT, When
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import LABEL, Value
from livingkb_contracts.knowledge.proofs import Truth
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.values.literals import read_value, typed_value
from livingkb_store.graph.reader import CellFilter


@dataclass(frozen=True)
class Result:
    """What a plan comes to. For yes or no, the items are what the verdict rests on."""

    plan: p.Plan
    items: list[Item]
    shortfalls: Shortfalls
    truth: Truth | None = None


async def result_of(plan: p.Plan, reader: FactReader, offset: int = 0) -> Result:
    """`offset` is where the reply's page of citations starts."""
    inner, when = (plan.of, when_of(plan)) if isinstance(plan, p.At) else (plan, PRESENT)
    run = _Run(reader, when)
    if isinstance(inner, p.Compare):
        truth, items = await run.compared(inner)
    elif isinstance(inner, p.Holds):
        truth, items = await run.held(inner)
    else:
        return Result(plan, await run.outermost(inner, offset), reader.shortfalls)
    facts = [fact for item in items for fact in item.facts()]
    if truth != "unknown" and any(fact.is_disputed() for fact in facts):
        truth = "disputed"
    elif any(fact.is_qualified() for fact in facts):
        truth = "unknown"
    return Result(plan, items, reader.shortfalls, truth)


@dataclass(frozen=True)
class _Run:
    reader: FactReader
    when: When
    # The ranking, if any, that the whole plan is or follows from. The columns may narrow that one.
    ranking: p.Plan | None = None

    async def outermost(self, plan: p.Plan, offset: int) -> list[Item]:
        """Nothing else builds on its figures or adds to its shortfalls, so the columns may do the work."""
        if not self.when.is_tense:
            return await self.items(plan)
        if isinstance(plan, p.Aggregate | p.Group):
            found = await ByColumns(self.reader, self._operands).figures(plan, offset)
            return found or await self.items(plan)
        start: p.Plan = plan
        while isinstance(start, p.Follow) and start.of:
            start = start.of
        return await replace(self, ranking=start).items(plan)

    async def items(self, plan: p.Plan, among: Among = None) -> list[Item]:
        """`among` lets a table or a type be read only for the entities that matter."""
        match plan:
            case p.Named():
                return await self._named(plan.id)
            case p.Constant():
                return await self._operands(plan, None)
            case p.Members():
                return await sets.members(plan.type, among, self.reader)
            case p.Rows():
                return await sets.rows(plan, among, self.reader)
            case p.Filter():
                return await self._filtered(plan, among)
            case p.Or():
                return distinct([item for each in plan.of for item in await self.items(each, among)])
            case p.Except():
                return sets.difference(await self.items(plan.of, among), await self.items(plan.without))
            case p.At():
                return await _Run(self.reader, when_of(plan)).items(plan.of, among)
        return await self._worked_out(plan)

    async def _worked_out(self, plan: p.Plan) -> list[Item]:
        reader, when = self.reader, self.when
        match plan:
            case p.Follow():
                return await self._followed(plan)
            case p.And():
                return await self._intersected(plan)
            case p.Top():
                return await self._ranked(plan)
            case p.Neighbours():
                return await ordering.neighbours(
                    plan, await self.items(plan.of), await self.items(plan.to), reader
                )
            case p.Aggregate():
                return await self._aggregated(plan)
            case p.Group():
                keys = await self.items(plan.keys) if plan.keys else None
                return await figures.grouped(plan, await self.items(plan.of), keys, when, reader)
            case p.Difference():
                first, second = [await self._only(each) for each in plan.of]
                figure = first and second and figures.difference(first, second, absolute=plan.absolute)
                return [Item(figure.value, figure=figure)] if figure else []
        raise InvalidInput(f'"{plan.op}" can only be the outermost operator of a plan')

    async def compared(self, plan: p.Compare) -> tuple[Truth, list[Item]]:
        own = await self.items(plan.of)
        others = await self._operands(plan.to, own[0].amount.kind if own else None)
        verdicts = {passes(one.amount, plan.test, other.amount) for one in own for other in others}
        if self.reader.shortfalls or not verdicts or None in verdicts:
            return "unknown", own + others
        is_disputed = any(fact.is_disputed() for item in own + others for fact in item.facts())
        if len(verdicts) > 1:
            return "disputed" if is_disputed else "unknown", own + others
        return "true" if True in verdicts else "false", own + others

    async def held(self, plan: p.Holds) -> tuple[Truth, list[Item]]:
        """That the KB holds none is no No. Only an order shows that something is not first."""
        own = await self.items(plan.of)
        yes: Truth = "false" if plan.negated else "true"
        no: Truth = "true" if plan.negated else "false"
        if plan.to is None:
            return (yes if own else "unknown"), own
        wanted = p.Filter(of=plan.of, property=plan.property, to=plan.to) if plan.property else plan.to
        found = await self.items(wanted)
        is_ordered = isinstance(wanted, p.Top)
        if not own or (is_ordered and (self.reader.shortfalls.uncompared or self.reader.shortfalls.missing)):
            return "unknown", []
        if not sets.difference(own, found):
            return yes, sets.intersection(found, own)
        if isinstance(wanted, p.Top) and found and not sets.difference(own, await self.items(wanted.of)):
            return no, found
        return "unknown", []

    async def _named(self, name: str) -> list[Item]:
        snapshot = self.reader.snapshot
        entity = await snapshot.entity(name)
        entities = [entity] if entity else (await snapshot.named([name])).get(name, [])
        if len(entities) > 1:
            ids = ", ".join(each.id for each in entities[:10])
            raise InvalidInput(f'several entities are called "{name}"; give one of their ids: {ids}')
        wanted = CellFilter(LABEL, [each.id for each in entities])
        cells = await snapshot.reader.cells(wanted, snapshot.revision, 1) if entities else []
        return [Item(Value.entity(cell.subject), fact_of(cell)) for cell in cells]

    async def _operands(self, plan: p.Plan, kind: str | None) -> list[Item]:
        """A constant is read as a value of the `kind` that it will be compared with."""
        if isinstance(plan, p.Or):
            return [item for each in plan.of for item in await self._operands(each, kind)]
        if not isinstance(plan, p.Constant):
            items = await self.items(plan)
            # The winner of a tally stands for itself, unless a figure is wanted.
            is_a_figure = kind in (None, "quantity", "date")
            return [each if is_a_figure or not each.own else _without_its_figure(each) for each in items]
        kind = plan.kind or kind or ("text" if isinstance(plan.value, str) else "quantity")
        if kind not in LITERAL_KINDS:
            return await self._named(str(plan.value)) or [Item(Value(value=str(plan.value)))]
        written = plan.value if isinstance(plan.value, str) else typed_value(plan.value).value
        value = read_value(written, kind)
        if value.kind != kind:
            raise InvalidInput(f'"{written[:200]}" is not a {kind}')
        return [Item(value.model_copy(update={"unit": plan.unit}) if plan.unit else value)]

    async def _followed(self, plan: p.Follow) -> list[Item]:
        if plan.inverse and plan.of:
            matches = await Matcher(plan.property, None, self.when, self.reader).matches(
                "equals", await self._operands(plan.of, self._kind_of(plan.property))
            )
            holders = [Item(Value.entity(each)) for each in sorted(matches.subjects)]
            found = await kept(holders, matches, plan.property, self.reader)
            return distinct(Item(i.value, i.grounds[-1], against=i.against) for i in found)
        owners = (
            await self.items(plan.of)
            if plan.of
            else await sets.everywhere(plan.property, self.when, self.reader)
        )
        return owners if plan.inverse else await sets.followed(owners, plan.property, self.when, self.reader)

    async def _ranked(self, plan: p.Top) -> list[Item]:
        among = (
            await ByColumns(self.reader, self._operands).contenders(plan) if plan is self.ranking else None
        )
        # The rows that have no value have been counted, and a contender's must not be counted again.
        counted = {name: set(keys) for name, keys in self.reader.shortfalls.missing.items()}
        winners = await ordering.top(plan, await self.items(plan.of, among), self.when, self.reader)
        if among is not None:
            self.reader.shortfalls.missing = counted
        return winners

    async def _filtered(self, plan: p.Filter, among: Among) -> list[Item]:
        kind = {"in_month": "quantity", "contains": "text"}.get(plan.test) or self._kind_of(plan.property)
        operands = await self._operands(plan.to, kind) if plan.to else []
        self.reader.lacks_an_operand |= plan.to is not None and not operands
        if plan.property is None:
            return kept_by_own_value(await self.items(plan.of), plan.test, operands, self.reader)
        items = None if among is None and _is_whole(plan.of) else await self.items(plan.of, among)
        among = None if items is None else _entities(items)
        matches = await Matcher(plan.property, among, self.when, self.reader).matches(plan.test, operands)
        items = await self.items(plan.of, matches.subjects) if items is None else items
        return await kept(items, matches, plan.property, self.reader)

    async def _intersected(self, plan: p.And) -> list[Item]:
        others = [await self.items(each) for each in plan.of[1:]]
        items = await self.items(plan.of[0], _entities(others[0]) if _is_whole(plan.of[0]) else None)
        for each in others:
            items = sets.intersection(items, each)
        return items

    async def _aggregated(self, plan: p.Aggregate) -> list[Item]:
        inner = plan.of
        if (
            isinstance(inner, p.Follow)
            and inner.of
            and not (inner.inverse or inner.property == p.ROW_NAME or plan.function.startswith("count"))
        ):
            pairs = await self.reader.needed_of(await self.items(inner.of), inner.property, self.when)
            items = [owner.value_from(fact) for owner, fact in pairs]
        else:
            items = await self.items(inner)
        found = [Item(each.value, figure=each) for each in figures.figures(plan.function, items, self.reader)]
        if items or not found:
            return found
        # A count of none cites what was looked through. It is no answer if a test could not be made.
        looked_at = () if self.reader.lacks_an_operand else tuple(await self._looked_through(inner))
        return [replace(each, against=looked_at) for each in found if looked_at]

    async def _looked_through(self, plan: p.Plan) -> list[Item]:
        """By a plan that found nothing. That items have no stored value does not show that they have none."""
        match plan:
            case p.Filter() | p.Except() | p.Neighbours():
                return await self.items(_base(plan))
            case p.And():
                return await self.items(_base(plan.of[0]))
            case p.Or():
                each = [await self._looked_through(part) for part in plan.of]
                return distinct(item for items in each for item in items) if all(each) else []
            case p.Follow() | p.Group() | p.Top() if plan.of and not await self.items(plan.of):
                return await self._looked_through(plan.of)
        return []

    async def _only(self, plan: p.Plan) -> Item | None:
        items = await self.items(plan)
        return items[0] if len({item.amount for item in items}) == 1 else None

    def _kind_of(self, name: str | None) -> str | None:
        return self.reader.snapshot.ontology.properties[name].value if name else None


def _without_its_figure(item: Item) -> Item:
    return replace(item, figure=None, against=(*item.against, item)) if item.figure else item


def _is_whole(plan: p.Plan) -> bool:
    return isinstance(plan, p.Rows | p.Members)


def _base(plan: p.Plan) -> p.Plan:
    if isinstance(plan, p.And):
        return _base(plan.of[0])
    return _base(plan.of) if isinstance(plan, p.Filter | p.Except | p.Neighbours) else plan


def _entities(items: Sequence[Item]) -> set[str]:
    return {item.entity for item in items if item.entity}
