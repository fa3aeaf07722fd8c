"""Which values hold at the time that a question is about. No rule builds on a claim with a period."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from livingkb_answer.execute.outcomes import Shown
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_knowledge.values.periods import has_begun, has_period, is_dated, is_said_to_be_over

_claim_of = attrgetter("claim")


@dataclass(slots=True)
class Sifted:
    holding: list[Shown]
    # Those that do not hold or may not, and how many of them may.
    untimely: list[Shown]
    undecided: int = 0


def varies(name: str, shown: Sequence[Shown], ontology: Ontology) -> bool:
    """Whether it makes sense to ask for the property at a time. Where someone was born in 1990 does not."""
    return ontology.properties[name].changes_over_time or has_dates(shown)


def has_dates(shown: Sequence[Shown]) -> bool:
    return any(map(is_dated, map(_claim_of, shown)))


def sifted(shown: Sequence[Shown], when: When, ontology: Ontology) -> Sifted:
    """A dispute is one only at a time at which both of its sides may hold."""
    holding, untimely, undecided = [], [], set()
    for item in shown:
        declared = ontology.properties[item.claim.property]
        verdict = _holds(item, when, declared)
        if item.rivals:
            item = item.against([rival for rival in item.rivals if _may_hold(rival, when, declared)])
        if verdict and (item.disputed or not item.claim.negated):
            holding.append(item)
        elif item.is_value:
            untimely.append(item)
            undecided |= {_said(item)} if verdict is None else set()
    has_a_value = not untimely or any(not item.claim.negated for item in holding)
    return Sifted(holding if has_a_value else [], untimely, len(undecided - set(map(_said, holding))))


def _said(item: Shown) -> tuple[str, Value]:
    return item.claim.subject, item.claim.object


def _holds(item: Shown, when: When, declared: Property) -> bool | None:
    """None if what is stored cannot tell."""
    claim = item.claim
    if when.kind == "dated":
        verdicts = {span.holds(claim, item.implied_end) for span in when.spans}
        return False if False in verdicts else None if None in verdicts else True
    if when.kind == "ever":
        return True
    if claim.record and when.kind in ("now", "earlier"):
        return None
    is_over = item.has_ended or (declared.changes_over_time and is_said_to_be_over(claim))
    if when.kind == "earlier":
        return is_over
    if is_over or not has_begun(claim):
        return False
    # "Works or worked for" does not say which, though a sole value is given as the present one.
    is_open = when.kind == "now" and declared.changes_over_time and not (declared.one or has_period(claim))
    return None if is_open else True


def _may_hold(rival: Shown, when: When, declared: Property) -> bool:
    is_undated = when.kind == "dated" and not is_dated(rival.claim)
    return not is_undated and _holds(rival, when, declared) is not False
