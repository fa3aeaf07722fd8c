"""The proof of a result's figures: each value that went into one, and then the computation."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from livingkb_answer.execute.operators.items import Fact, Figure, Item
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import plain, wording
from livingkb_contracts.knowledge.claims import RESERVED, Claim, Value
from livingkb_contracts.knowledge.proofs import UNSTORED, Assertion, Step
from livingkb_contracts.ontology.builtin_rules import CELL
from livingkb_knowledge.inference import Derivation, steps
from livingkb_knowledge.render.claims import quote_of, sentence_of
from livingkb_knowledge.values.literals import show_value

_FIGURE = f"{UNSTORED}figure"


@dataclass(frozen=True)
class Line:
    """A step, before its claim has been read. It is a fact, one line of a derivation, or a figure."""

    fact: Fact | None = None
    derivation: Derivation | None = None
    figure: Figure | None = None
    premises: tuple[int, ...] = ()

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
            self._add_item(item)

    def _add_item(self, item: Item) -> int | None:
        for other in item.against:
            self._add_item(other)
        places = [self._add_fact(fact) for fact in item.grounds]
        own = self._add_fact(item.own) if item.own else next(reversed(places), None)
        return self._add_figure(item.figure) if item.figure else own

    def _add_figure(self, figure: Figure) -> int:
        if figure not in self._places:
            premises = tuple(place for each in figure.inputs if (place := self._add_item(each)) is not None)
            self._put(figure, Line(figure=figure, premises=premises))
        return self._places[figure]

    def _add_fact(self, fact: Fact) -> int:
        if derivation := fact.shown and fact.shown.derivation:
            for each in derivation.flattened():
                self._put(each, Line(derivation=each, premises=tuple(self._places[p] for p in each.premises)))
            return self._places[derivation]
        cell = fact.cell
        return self._put((claim_id_of(fact), cell and cell.source_id, cell and cell.locator), Line(fact))

    def _put(self, key: Hashable, line: Line) -> int:
        if key not in self._places:
            self._places[key] = len(self.lines)
            self.lines.append(line)
        return self._places[key]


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
        return last.model_copy(update={"premises": line.premises})
    if line.figure:
        function, value = line.figure.function, line.figure.value
        return Step(
            rule=function,
            conclusion=Assertion(subject=_FIGURE, property=function, object=value),
            premises=line.premises,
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
    return (
        wording()
        .readings["computed"]
        .format(function=wording().functions[function], count=count, figure=show_value(value))
    )
