"""The proof of a result's figures: each value that went into one, and then the computation."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from livingkb_answer.execute.operators.items import Fact, Figure, Item, Stretch, likeness
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import plain, wording
from livingkb_contracts.knowledge.claims import RESERVED, Claim, Value
from livingkb_contracts.knowledge.proofs import FIGURE, SUBJECTS, Assertion, Step
from livingkb_contracts.ontology.builtin_rules import CELL, PLAN_VALUE
from livingkb_knowledge.inference import Derivation, steps
from livingkb_knowledge.render.claims import quote_of, sentence_of
from livingkb_knowledge.values.literals import show_value


@dataclass(frozen=True)
class Line:
    """A step, before its claim has been read. It is a fact, one line of a derivation, or a figure."""

    fact: Fact | None = None
    derivation: Derivation | None = None
    figure: Figure | None = None
    premises: Sequence[int] = ()
    # Of a figure: the rule by which it follows, the property that it is concluded as, and its footing.
    rule: str = ""
    concluded: str = ""
    assumed: bool = False

    @property
    def claim_id(self) -> str | None:
        if self.derivation:
            return self.derivation.claim.id if self.derivation.claim else None
        return claim_id_of(self.fact) if self.fact else None


class Outline:
    """The lines of one proof, in order. A page of the reply holds a stretch of them."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.lines: list[Line] = []
        self._places: dict[Hashable, int] = {}
        for item in items:
            if item.figure and item.figure.stretch:
                self._add_stretch(item.figure, item.figure.stretch)
            else:
                self._add_item(item)

    def _add_stretch(self, figure: Figure, stretch: Stretch) -> None:
        """The lines of other pages are left blank."""
        start, rows, width, skipped, _ = stretch
        end, first = start + rows * width, start + skipped * width
        self.lines += [Line()] * (end + 1 - len(self.lines))
        read = [Line(fact) for each in figure.inputs for fact in (*each.grounds, each.own)]
        self.lines[first : first + len(read)] = read
        premises = range(start + width - 1, end, width)
        self.lines[end] = Line(
            figure=figure, premises=premises, rule=figure.function, concluded=figure.function
        )

    def _add_item(self, item: Item) -> int | None:
        for other in item.against:
            self._add_item(other)
        places = [self._add_fact(fact) for fact in item.grounds]
        own = self._add_fact(item.own) if item.own else next(reversed(places), None)
        return self._add_figure(item.figure) if item.figure else own

    def _add_figure(self, figure: Figure) -> int:
        if figure not in self._places:
            places = [self._add_input(each) for each in figure.inputs]
            rule = concluded = figure.function
            if rule == "count_distinct" and not all(map(_is_its_facts_value, figure.inputs)):
                if all(map(_is_its_facts_subject, figure.inputs)):
                    concluded = SUBJECTS
                else:
                    # No one part of the premises tells them apart, so one of each is counted.
                    by_value = {
                        likeness(each.value): at for each, at in zip(figure.inputs, places, strict=True)
                    }
                    rule, concluded, places = "count", "count", list(by_value.values())
            assumed = any(self.lines[place].assumed for place in places)
            line = Line(
                figure=figure, premises=tuple(places), rule=rule, concluded=concluded, assumed=assumed
            )
            self._put(figure, line)
        return self._places[figure]

    def _add_input(self, item: Item) -> int:
        """One that rests on nothing was written in the plan."""
        place = self._add_item(item)
        return self._add_figure(Figure(PLAN_VALUE, item.value, ())) if place is None else place

    def _add_fact(self, fact: Fact) -> int:
        if derivation := fact.shown and fact.shown.derivation:
            for each in derivation.flattened():
                premises = tuple(self._places[premise] for premise in each.premises)
                self._put(each, Line(derivation=each, premises=premises, assumed=each.assumed))
            return self._places[derivation]
        cell = fact.cell
        return self._put((claim_id_of(fact), cell and cell.source_id, cell and cell.locator), Line(fact))

    def _put(self, key: Hashable, line: Line) -> int:
        if key not in self._places:
            self._places[key] = len(self.lines)
            self.lines.append(line)
        return self._places[key]


def _is_its_facts_value(item: Item) -> bool:
    return bool(item.own and _is_said_so(item) and item.own.value == item.value)


def _is_its_facts_subject(item: Item) -> bool:
    return bool(item.own and _is_said_so(item) and item.own.subject == item.entity)


def _is_said_so(item: Item) -> bool:
    """Its step concludes its own fact: no figure, and no claim that is read from the other end."""
    own = item.own
    return not (item.figure or (own and own.cell and own.cell.subject != own.subject))


def claim_id_of(fact: Fact) -> str | None:
    """None if it is derived."""
    if fact.cell:
        return fact.cell.claim_id
    return fact.shown.claim.id if fact.shown and not fact.shown.derivation else None


def as_cited(line: Line, claims: Mapping[str, Claim]) -> Claim | None:
    """With only the cell's own evidence: a name has as much as it has rows."""
    claim, cell = claims.get(line.claim_id or ""), line.fact and line.fact.cell
    if claim is None or not cell or not (claim.property in RESERVED or (line.fact and line.fact.place)):
        return claim
    own = (
        each for each in claim.evidence if (each.source_id, each.locator) == (cell.source_id, cell.locator)
    )
    return claim.model_copy(update={"evidence": tuple(own)[:1]})


def steps_of(lines: Sequence[Line], claims: Mapping[str, Claim], sentences: Sentences) -> list[Step]:
    return [_step(line, as_cited(line, claims), sentences) for line in lines]


def _step(line: Line, claim: Claim | None, sentences: Sentences) -> Step:
    if line.derivation:
        last = steps([line.derivation], sentences.ontology, sentences.labels)[-1]
        return last.model_copy(update={"premises": tuple(line.premises)})
    if line.figure:
        function, value = line.figure.function, line.figure.value
        return Step(
            rule=line.rule,
            conclusion=Assertion(subject=FIGURE, property=line.concluded, object=value),
            premises=tuple(line.premises),
            assumed=line.assumed,
            sentence=_computed(function, value, len(line.premises)),
        )
    assert claim is not None
    is_naming = claim.property in RESERVED
    return Step(
        rule=CELL,
        conclusion=Assertion.of(claim),
        claim_id=claim.id,
        sentence=plain(sentences.name(claim.subject))
        if is_naming
        else sentence_of(claim, sentences.ontology, sentences.labels),
        evidence=tuple(map(quote_of, claim.evidence)),
    )


def _computed(function: str, value: Value, count: int) -> str:
    if function == PLAN_VALUE:
        return show_value(value)
    return (
        wording()
        .readings["computed_from_one" if count == 1 else "computed"]
        .format(function=wording().functions[function], count=count, figure=show_value(value))
    )
