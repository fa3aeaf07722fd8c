"""A plan in plain words, so that the asker can see how the question was taken."""

from collections.abc import Mapping
from dataclasses import dataclass

from livingkb_answer.render.wording import wording
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries import plan as p
from livingkb_english.numbers import ordinal
from livingkb_english.word_lists import word_list
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.values.literals import show_value
from livingkb_store.graph.snapshot import Snapshot

_LEAVES = frozenset({p.Named, p.Constant, p.Members, p.Rows})
_PLAIN = _LEAVES | {p.Or, p.Follow}


async def reading_of(plan: p.Plan, snapshot: Snapshot, known: Mapping[str, str] = {}) -> str:
    """`known` has labels that need not be read again."""
    reader = _Reader(snapshot.ontology, known, {}, set(), set())
    text = reader.words(plan)
    if reader.unlabelled or reader.untitled:
        titled = await snapshot.reader.sources(reader.untitled, snapshot.revision) if reader.untitled else []
        reader.labels = {**known, **labels_of(await snapshot.entities(reader.unlabelled))}
        reader.titles = {each.id: each.title or each.id for each in titled}
        text = reader.words(plan)
    return text[:1].upper() + text[1:]


@dataclass(slots=True)
class _Reader:
    ontology: Ontology
    labels: Mapping[str, str]
    titles: Mapping[str, str]
    # The entities and the sources that it has had to call by their ids.
    unlabelled: set[str]
    untitled: set[str]

    def words(self, plan: p.Plan | None) -> str:
        match plan:
            case None:
                return _say("anything")
            case p.Named():
                if plan.id not in self.labels:
                    self.unlabelled.add(plan.id)
                return self.labels.get(plan.id, plan.id)
            case p.Follow(property=p.ROW_NAME):
                return _say("row_names", of=self.words(plan.of))
            case p.Follow():
                name = "inverse" if plan.inverse else "follow"
                kind = plan.kind or _say("whatever")
                return _say(name, of=self._inner(plan.of), property=self._label(plan.property), kind=kind)
            case p.Constant():
                return _constant(plan)
            case p.Members():
                return _say("members", type=plan.type)
            case p.Rows():
                self.untitled.update(plan.sources)
                names = [*(self.titles.get(each, each) for each in plan.sources), *plan.sheets]
                return _say("rows", tables=", ".join(filter(None, names)))
            case p.Filter():
                return self._filtered(plan)
        return self._combined(plan)

    def _combined(self, plan: p.Plan) -> str:
        match plan:
            case p.And() | p.Or():
                return _say(plan.op).join(map(self._inner, plan.of))
            case p.Except():
                return _say("except", of=self.words(plan.of), without=self._inner(plan.without))
            case p.Top():
                return self._top(plan)
            case p.Neighbours():
                name = "all_beside" if plan.all else "next_to"
                return _say(name, of=self.words(plan.of), side=plan.side, to=self._inner(plan.to))
            case p.Aggregate():
                return _say(plan.function, of=self.words(plan.of))
            case p.Group():
                return self._grouped(plan)
        return self._concluded(plan)

    def _concluded(self, plan: p.Plan) -> str:
        match plan:
            case p.Difference():
                first, second = map(self._inner, plan.of)
                return _say("gap" if plan.absolute else "difference", first=first, second=second)
            case p.Compare():
                return _say("compare", of=self._inner(plan.of), test=_say(plan.test), to=self._inner(plan.to))
            case p.Holds():
                name = "has" if plan.property else "is_among" if plan.to else "exists"
                fills = {
                    "of": self._inner(plan.of),
                    "to": self._inner(plan.to),
                    "property": self._label(plan.property),
                }
                return _say(f"{name}_not" if plan.negated else name, **fills)
            case p.At():
                return _say(
                    "at",
                    of=self.words(plan.of),
                    time=" and ".join(map(_period, plan.periods)) or _say(plan.time),
                )
        assert isinstance(plan, p.Card)
        return _say("card", of=self.words(plan.of), intent=plan.intent.replace("_", " "))

    def _inner(self, plan: p.Plan | None) -> str:
        """In brackets, if what follows could be taken to belong to it."""
        is_plain = plan is None or type(plan) in _LEAVES or _PLAIN.issuperset(map(type, plan.walk()))
        return self.words(plan) if is_plain else f"({self.words(plan)})"

    def _filtered(self, plan: p.Filter) -> str:
        to = self._inner(plan.to)
        if plan.test == "in_month" and isinstance(plan.to, p.Constant):
            to = word_list("$months")[int(plan.to.value) - 1].title()
        is_dated = isinstance(plan.to, p.Constant) and plan.to.kind == "date"
        is_dated |= bool(plan.property and self.ontology.properties[plan.property].value == "date")
        test = wording().readings.get(f"{plan.test}_date" * is_dated) or _say(plan.test)
        name = "filter_again" if isinstance(plan.of, p.Filter) else "filter"
        label = self._label(plan.property) or _say("figure")
        return _say(name, of=self.words(plan.of), property=label, test=test, to=to if plan.to else "").strip()

    def _top(self, plan: p.Top) -> str:
        is_dated = (
            plan.by in self.ontology.properties and self.ontology.properties[str(plan.by)].value == "date"
        )
        ends = (
            ("first", "last")
            if plan.by == p.ROW_ORDER
            else ("earliest", "latest")
            if is_dated
            else ("lowest", "highest")
        )
        count = [ordinal(plan.skip + 1)] * bool(plan.skip) + [str(plan.take)] * (plan.take > 1)
        end = " ".join((*count, _say(ends[plan.descending])))
        by = _say("figure") if plan.by is None else self._label(plan.by)
        return _say("top_rows" if plan.by == p.ROW_ORDER else "top", of=self._inner(plan.of), end=end, by=by)

    def _grouped(self, plan: p.Group) -> str:
        values = p.Follow(of=plan.of, property=plan.property) if plan.property else plan.of
        figure = self.words(p.Aggregate(function=plan.function, of=values))
        by = self._label(plan.by) or _say("name")
        by = _say("span", span=plan.per, by=by) if plan.per else by
        return _say("group_keys" if plan.keys else "group", figure=figure, by=by, keys=self._inner(plan.keys))

    def _label(self, name: str | None) -> str:
        return self.ontology.label_of(name) if name else ""


def _say(name: str, **fills: str) -> str:
    return wording().readings[name].format_map(fills)


def _constant(plan: p.Constant) -> str:
    if plan.kind in ("date", "quantity") or not isinstance(plan.value, str):
        return show_value(Value(value=str(plan.value), unit=plan.unit))
    return f"“{plan.value}”"


def _period(period: p.Period) -> str:
    name = "between" if period.first and period.last else "from" if period.first else "until"
    days = _say(name, first=period.first or "", last=period.last or "")
    return _say(period.edge, days=days) if period.edge else days
