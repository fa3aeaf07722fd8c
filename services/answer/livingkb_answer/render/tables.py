"""The items of a result as rows: what was asked for, and the cells that each was chosen by."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from livingkb_answer.execute.operators.comparisons import extent_of
from livingkb_answer.execute.operators.items import Fact, Item, likeness
from livingkb_answer.execute.operators.run import Result
from livingkb_contracts.knowledge.claims import NAMELESS, RESERVED
from livingkb_contracts.queries import plan as p


@dataclass
class Row:
    """One line of an answer. Items that would look alike share it."""

    item: Item
    items: list[Item] = field(default_factory=list)
    # The entity whose value it is, where that is worth showing.
    owner: str | None = None
    # By property, the values beside it.
    details: dict[str, list[Fact]] = field(default_factory=dict)

    def facts(self) -> Iterable[Fact]:
        return (fact for item in self.items for fact in item.facts())


def rows_of(result: Result) -> list[Row]:
    """A text or an entity that many rows have is listed once. Each figure is listed, with whose it is."""
    asked = outermost(result.plan)
    has_owners = isinstance(asked, p.Follow) and asked.property != p.ROW_NAME and not asked.inverse
    is_tally = has_owners and len({likeness(each.value) for each in result.items}) < len(result.items)
    has_owners |= isinstance(asked, p.Compare)
    rows: dict[Hashable, Row] = {}
    for item in result.items:
        is_figure = item.figure or extent_of(item.value)
        subject = item.own.subject if has_owners and item.own and (is_figure or not is_tally) else None
        owner = None if subject is None or subject.startswith(NAMELESS) else subject
        is_alone = not has_owners or is_figure or not is_tally
        details = _details(item, subject or item.entity) if is_alone else {}
        shown = tuple(fact.key for facts in details.values() for fact in facts)
        key = (item.identity, id(item.figure)) if is_figure else (likeness(item.value), owner, shown)
        rows.setdefault(key, Row(item, [], owner, details)).items.append(item)
    return list(rows.values())


def outermost(plan: p.Plan) -> p.Plan:
    return outermost(plan.of) if isinstance(plan, p.At) else plan


def group_in(plan: p.Plan) -> p.Group | None:
    """The one whose figures the plan's items carry."""
    if isinstance(plan, p.Top | p.Filter | p.At | p.Except):
        return group_in(plan.of)
    if isinstance(plan, p.And):
        return next(filter(None, map(group_in, plan.of)), None)
    return plan if isinstance(plan, p.Group) else None


def detail_names(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.details))


def _details(item: Item, subject: str | None) -> dict[str, list[Fact]]:
    details: dict[str, dict[Hashable, Fact]] = {}
    for fact in item.grounds:
        is_asked = item.own and fact.key == item.own.key
        if fact.subject == subject and fact.property not in RESERVED and not is_asked:
            details.setdefault(fact.property, {}).setdefault(fact.key, fact)
    return {name: list(facts.values()) for name, facts in details.items()}
