"""The reply to a plan that gives rows or figures.

If all the rows fit in a reply, `offset` pages through their citations and proof. Otherwise it pages the rows.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.operators.by_columns import STEPS_IN_A_PAGE
from livingkb_answer.execute.operators.comparisons import extent_of
from livingkb_answer.execute.operators.items import Fact, Item, likeness
from livingkb_answer.execute.operators.run import Result
from livingkb_answer.execute.outcomes import Shown
from livingkb_answer.render.answers import claims_in
from livingkb_answer.render.computations import Line, Outline, as_cited, claim_id_of, steps_of
from livingkb_answer.render.envelopes import envelope, given_up, room
from livingkb_answer.render.rendering import disputed_sides
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.tables import Row, detail_names, group_in, outermost, rows_of
from livingkb_answer.render.wording import (
    Text,
    asked,
    computed,
    field,
    fixed,
    joined,
    number,
    plain,
    reply,
    wording,
)
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import RESERVED, Claim
from livingkb_contracts.queries import plan as p
from livingkb_contracts.queries.answers import Chart, Envelope, Related, Table
from livingkb_knowledge.cards.card import field_path
from livingkb_knowledge.values.literals import show_value
from livingkb_knowledge.values.measures import DAYS

_MOST_ROWS = 1_000
_CLOSING_SHARE = 4
_MOST_BARS = 100


async def resulted(result: Result, context: QuestionContext) -> Envelope:
    rows, offset = rows_of(result), context.question.offset
    page = await _fitting(rows[:_MOST_ROWS], result, context)
    is_whole = len(page.rows) == len(rows)
    if not is_whole and offset:
        page = await _fitting(rows[offset : offset + _MOST_ROWS], result, context)
    lines = Outline(item for row in page.rows for item in row.items).lines
    stretches = (item.figure.stretch for item in result.items if item.figure and item.figure.stretch)
    steps = next((each.page for each in stretches), STEPS_IN_A_PAGE)
    total, shown = (
        (len(lines), len(lines[offset : offset + steps])) if is_whole else (len(rows), len(page.rows))
    )
    if offset >= total > 0:
        raise InvalidInput(f"offset {offset} is past the end: the answer has {total} values")
    cited = await _cited(lines[offset : offset + shown] if is_whole else lines, page.rows, context)
    bounds = {"first": number(offset + 1), "last": number(offset + shown), "total": number(total)}
    body = _verdict(result, page.lines) if result.truth else page.lines
    closing = reply("paged_citations" if is_whole else "paged", **bounds) if shown < total else []
    closing += disputed_sides(cited.disputes, cited.sentences, room(context) // _CLOSING_SHARE // 2)
    closing += _doubts(result.items) + shortfalls(result, context)
    is_known = result.truth != "unknown"
    found = envelope(
        context,
        "answered" if is_known else "field_missing",
        reply("opening") + reply("line") + body + closing,
        values=_values(result, page),
        truth=result.truth,
        table=page.table(cited.ids) if result.truth is None else None,
        raw_answer=plain(body),
        rendered_answer=plain(body),
        citations=cited.sentences.citations(cited.claims),
        proof=cited.proof if is_known else [],
        next_offset=offset + shown if offset + shown < total and not is_whole else None,
        **_subject(result, context),
    )
    # More citations to come take nothing away from the answer.
    return found.model_copy(update={"next_offset": offset + shown}) if offset + shown < total else found


def nothing_found(result: Result, context: QuestionContext, related: list[Related]) -> Envelope:
    text = reply("opening") + reply("no_match") + shortfalls(result, context)
    return envelope(
        context, "field_missing", text, truth=result.truth, related=related, **_subject(result, context)
    )


def shortfalls(result: Result, context: QuestionContext) -> Text:
    text = given_up(context)
    for kind, by_name in vars(result.shortfalls).items():
        for name, keys in by_name.items():
            label = fixed(context.snapshot.ontology.label_of(name), f"property:{name}")
            text += reply(
                {"disputed": "disputed_values"}.get(kind, kind), count=number(len(keys)), property=label
            )
    is_exclusion = any(isinstance(node, p.Except) for node in result.plan.walk())
    text += reply("guessed_noun", noun=asked(context.guessed_noun, "word")) if context.guessed_noun else []
    return text + (reply("as_held") if is_exclusion else [])


@dataclass(frozen=True)
class _Page:
    plan: p.Plan
    rows: list[Row]
    sentences: Sentences

    @property
    def lines(self) -> Text:
        bullet = reply("bullet") if len(self.rows) > 1 else []
        return joined([bullet + self._line(row) for row in self.rows], "line")

    def value(self, item: Item) -> Text:
        if item.entity:
            return self.sentences.name(item.entity)
        if item.own and item.own.value == item.value:
            return self._fact(item.own)
        return (computed if item.figure else fixed)(
            show_value(item.value), item.figure.function if item.figure else "plan"
        )

    def table(self, cited: set[str]) -> Table:
        rows, names, group = self.rows, detail_names(self.rows), group_in(self.plan)
        has_owners = any(row.owner for row in rows)
        columns = [self._heading()] + [self._figure_heading(group)] * bool(group)
        columns = (
            [self._name_heading()] * has_owners + columns + list(map(self.sentences.ontology.label_of, names))
        )
        cells = [
            [(plain(self.sentences.name(row.owner)) if row.owner else "", [row.item.own])] * has_owners
            + [(plain(self.value(row.item)), [row.item.own] if row.item.own else list(row.facts()))]
            + [(show_value(row.item.amount), list(row.facts()))] * bool(group)
            + [(plain(self._facts(row.details.get(name, []))), row.details.get(name, [])) for name in names]
            for row in rows
        ]
        return Table(
            columns=columns,
            rows=[[text for text, _ in row] for row in cells],
            claim_ids=[[_ids(facts, cited) for _, facts in row] for row in cells],
            chart=self._chart(group),
        )

    def _line(self, row: Row) -> Text:
        item, text = row.item, self.value(row.item)
        if item.figure and item.own:
            text = reply("cell", header=text, text=computed(show_value(item.amount), item.figure.function))
        elif item.figure:
            text = reply("figure", heading=fixed(self._heading().capitalize(), "heading"), figure=text)
            text = (
                reply("count", count=self.value(item)) if item.figure.function.startswith("count") else text
            )
        elif row.owner and item.own:
            label = fixed(
                self.sentences.ontology.label_of(item.own.property), f"property:{item.own.property}"
            )
            text = reply("named_saying", subject=self.sentences.name(row.owner), property=label) + text
        text += _remarks(item.own) if item.own and item.own.property not in RESERVED else []
        cells = [
            reply(
                "cell",
                header=fixed(self.sentences.ontology.label_of(name), f"property:{name}"),
                text=self._facts(facts, remarks=True),
            )
            for name, facts in row.details.items()
        ]
        return text + (reply("record", cells=joined(cells, "semicolon")) if cells else [])

    def _fact(self, fact: Fact) -> Text:
        if fact.value.kind == "entity":
            return self.sentences.name(fact.value.value)
        claim_id = claim_id_of(fact)
        return (
            field(show_value(fact.value), f"claim:{claim_id}")
            if claim_id
            else fixed(show_value(fact.value), "rule")
        )

    def _facts(self, facts: Sequence[Fact], *, remarks: bool = False) -> Text:
        return joined([self._fact(each) + (_remarks(each) if remarks else []) for each in facts], "comma")

    def _heading(self) -> str:
        wanted, group, label = outermost(self.plan), group_in(self.plan), self.sentences.ontology.label_of
        if isinstance(wanted, p.Aggregate):
            return self._figure_heading(
                p.Group(of=wanted, function=wanted.function, property=_property_of(wanted.of))
            )
        if isinstance(wanted, p.Difference):
            return wording().functions["difference"]
        name = group.by if group and not group.keys else _property_of(wanted)
        return (group and group.per) or (label(name) if name else self._name_heading())

    def _name_heading(self) -> str:
        headers = {node.name_column for node in self.plan.walk() if isinstance(node, p.Rows)}
        header = headers.pop() if len(headers) == 1 else None
        return header if header and "." not in header else wording().readings["name"]

    def _figure_heading(self, group: p.Group | None) -> str:
        if group is None:
            return ""
        function = wording().functions[group.function]
        return (
            f"{function} {self.sentences.ontology.label_of(group.property)}"
            if group.property and group.function[:5] != "count"
            else function
        )

    def _chart(self, group: p.Group | None) -> Chart | None:
        """Of grouped figures, and of figures that each have a date."""
        points = [(row.item.value, row.item.amount) if group else _dated_figure(row) for row in self.rows]
        extents = [extent for point in points if point and (extent := extent_of(point[1]))]
        if not 1 < len(extents) == len(points) <= _MOST_BARS or len({each.scale for each in extents}) > 1:
            return None
        if extents[0].scale == DAYS:
            return None
        keys = [point[0] for point in points if point]
        is_dated = all(
            key.kind == "date" or (key.kind == "quantity" and len(key.value) == len("1874")) for key in keys
        )
        labels = [
            self.sentences.labels.get(key.value, key.value) if key.kind == "entity" else show_value(key)
            for key in keys
        ]
        pairs = list(zip(labels, (float(each.low) for each in extents), strict=True))
        labelled = sorted(pairs) if is_dated else pairs
        return Chart(
            kind="line" if is_dated else "bar",
            title=self._figure_heading(group) or self._heading(),
            labels=[label for label, _ in labelled],
            numbers=[figure for _, figure in labelled],
            unit=extents[0].scale or None,
        )


@dataclass(frozen=True)
class _Cited:
    claims: list[Claim]
    disputes: list[Shown]
    sentences: Sentences
    proof: list[Any]

    @property
    def ids(self) -> set[str]:
        return {claim.id for claim in self.claims}


async def _fitting(rows: list[Row], result: Result, context: QuestionContext) -> _Page:
    facts = [fact for row in rows for facts in row.details.values() for fact in facts]
    ids = {each for row in rows for each in (row.item.entity, row.owner) if each}
    ids.update(fact.value.value for fact in facts if fact.value.kind == "entity")
    entities = await context.snapshot.entities(ids)
    sentences = Sentences(context.snapshot.ontology, entities, {}, context.values.rule_labels, (), ())
    limit = room(context) - room(context) // _CLOSING_SHARE
    while (length := len(plain(_Page(result.plan, rows, sentences).lines))) > limit and len(rows) > 1:
        rows = rows[: max(1, min(len(rows) - 1, len(rows) * limit // length))]
    return _Page(result.plan, rows, sentences)


async def _cited(lines: Sequence[Line], rows: Sequence[Row], context: QuestionContext) -> _Cited:
    ids = list(dict.fromkeys(line.claim_id for line in lines if line.claim_id))
    claims = dict(zip(ids, await context.snapshot.claims_in_order(ids), strict=True))
    disputed = (fact.shown for row in rows for fact in row.facts() if fact.shown and fact.is_disputed())
    disputes = list({item.claim.id: item for item in disputed}.values())[:_MOST_BARS]
    cited = _merged([*filter(None, (as_cited(line, claims) for line in lines)), *claims_in(disputes)])
    derived = [line.derivation.as_claim() for line in lines if line.derivation]
    sentences = await Sentences.for_claims([*cited, *derived], context)
    return _Cited(cited, disputes, sentences, steps_of(lines, claims, sentences))


def _merged(claims: Sequence[Claim]) -> list[Claim]:
    """Each claim once, with all of its evidence that is cited."""
    first, evidence = dict[str, Claim](), dict[str, dict[Any, None]]()
    for claim in claims:
        first.setdefault(claim.id, claim)
        evidence.setdefault(claim.id, {}).update(dict.fromkeys(claim.evidence))
    return [claim.model_copy(update={"evidence": tuple(evidence[key])}) for key, claim in first.items()]


def _verdict(result: Result, lines: Text) -> Text:
    return reply(str(result.truth)) + (reply("line") + lines if lines else [])


def _values(result: Result, page: _Page) -> list[str]:
    if result.truth:
        return [plain(reply(result.truth)).rstrip(".")] if result.truth in ("true", "false") else []
    is_table = isinstance(outermost(result.plan), p.Group)
    wanted = outermost(result.plan)
    # Rows that tie for the highest price have one price.
    is_an_extreme = isinstance(wanted, p.Follow) and isinstance(wanted.of, p.Top) and wanted.of.take == 1
    values: dict[Hashable, str] = {}
    for number_, row in enumerate(page.rows):
        item, text = row.item, plain(page.value(row.item))
        is_figure = is_table or (
            item.value.kind == "quantity" and not (is_an_extreme or (item.figure and item.own))
        )
        values[number_ if is_figure else likeness(item.value)] = (
            f"{text}: {show_value(item.amount)}" if is_table else text
        )
    return list(values.values())


def _remarks(fact: Fact) -> Text:
    ref, cell = f"claim:{claim_id_of(fact)}", fact.cell
    text = reply("contested") if fact.is_disputed() else []
    text += reply("inferred") if fact.shown and fact.shown.derivation else []
    for name, bound in (("since", "valid_from"), ("until", "valid_to")):
        if day := cell and getattr(cell, bound):
            text += reply(name, date=field(day, f"{ref}/{bound}")) if day[0].isdecimal() else reply("ended")
    return text + (
        reply("qualified", qualifier=field(cell.qualifier, f"{ref}/qualifier"))
        if cell and cell.qualifier
        else []
    )


def _doubts(items: Sequence[Item]) -> Text:
    """A figure shows no cell, so it says how many of them have a remark or are in dispute."""
    inputs = (each for item in items if item.figure for each in item.figure.inputs)
    doubtful = sum(any(fact.is_qualified() or fact.is_disputed() for fact in each.facts()) for each in inputs)
    return reply("doubtful_inputs", count=number(doubtful)) if doubtful else []


def _subject(result: Result, context: QuestionContext) -> dict[str, Any]:
    nodes, ontology = list(result.plan.walk()), context.snapshot.ontology
    names = dict.fromkeys(getattr(node, each, None) for node in nodes for each in ("property", "by"))
    wanted = outermost(result.plan)
    return {
        "question_intent": _property_of(wanted) or wanted.op,
        "answer_fields_used": [field_path(name, ontology) for name in names if name in ontology.properties],
    }


def _property_of(plan: p.Plan) -> str | None:
    is_values = isinstance(plan, p.Follow) and not plan.inverse and plan.property != p.ROW_NAME
    return plan.property if isinstance(plan, p.Follow) and is_values else None


def _dated_figure(row: Row) -> tuple[Any, Any] | None:
    days = [fact.value for facts in row.details.values() for fact in facts if fact.value.kind == "date"]
    return (days[0], row.item.value) if len(days) == 1 and row.item.value.kind == "quantity" else None


def _ids(facts: Sequence[Fact | None], cited: set[str]) -> list[str]:
    ids = (claim_id_of(fact) for fact in facts if fact)
    return [each for each in dict.fromkeys(ids) if each in cited and each]
