"""What a commit changed, in a few lines. They are read from the graph, so nothing turned down is in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from livingkb_contracts.knowledge.claims import RESERVED, STATEMENT, Claim
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.decisions.withdrawals import summary_properties
from livingkb_knowledge.render.claims import counted, object_label, telling_cells
from livingkb_store.graph.reader import Revision
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository

_LINES = 3
_STEPS_READ = 3
_LONGEST_VALUE = 80


async def headlines(
    record: DiffRecord, last: Revision, diff_repo: DiffRepository, now: Snapshot
) -> list[str]:
    steps = await now.reader.revisions_of(last.diff_id, last.attempt) if last.steps > 1 else [last]
    before, after = (replace(now, revision=at) for at in (steps[0].number - 1, steps[-1].number))
    is_short = len(steps) <= _STEPS_READ
    old, new = (
        await _from_deltas(steps, now) if is_short else await _sampled(record, diff_repo, before, after)
    )
    gone, come = _beyond(old, new), _beyond(new, old)
    slots = _by_slot(gone, come, now.ontology)
    named = [claim for pair in slots[:_LINES] for side in pair for claim in side[:_LINES]]
    labels = await before.labels(named) | await after.labels(named)
    lines = [_line(*pair, now.ontology, labels) for pair in slots[:_LINES]]
    rest = _counted(slots[_LINES:], gone, come) if is_short else _as_proposed(record)
    return [*lines, *filter(None, [", ".join(rest)])]


async def _from_deltas(steps: Sequence[Revision], now: Snapshot) -> tuple[list[Claim], list[Claim]]:
    deltas = [await now.reader.delta(step.number) for step in steps]
    return [c for each in deltas for c in each.closed.claims], [
        c for each in deltas for c in each.opened.claims
    ]


async def _sampled(
    record: DiffRecord, diff_repo: DiffRepository, before: Snapshot, after: Snapshot
) -> tuple[list[Claim], list[Claim]]:
    """Of a commit that is too large to read: the first entities from which it withdrew something."""
    shelf = diff_repo.withdrawn(record.diff_id, record.digest)
    views = [
        view
        for number in range(min(await shelf.count(), _LINES))
        for view in (await shelf.get(number)).claims
    ]
    subjects, properties = (
        {view.subject.id for view in views[:_LINES]},
        {view.property for view in views[:_LINES]},
    )
    return await before.claims_about(subjects, properties), await after.claims_about(subjects, properties)


def _beyond(claims: Iterable[Claim], others: Iterable[Claim]) -> list[Claim]:
    """A claim whose quote only moved is on both sides."""
    ids = {claim.id for claim in others}
    return in_source_order({claim.id: claim for claim in claims if claim.id not in ids}.values())


def _by_slot(
    gone: list[Claim], come: list[Claim], ontology: Ontology
) -> list[tuple[list[Claim], list[Claim]]]:
    """Values that changed come first."""
    unlisted = RESERVED | summary_properties(ontology)
    slots: dict[object, tuple[list[Claim], list[Claim]]] = defaultdict(lambda: ([], []))
    for side, claims in enumerate((gone, come)):
        for claim in (each for each in claims if each.property not in unlisted):
            slots[claim.subject, claim.property, claim.record and claim.record.key][side].append(claim)
    return sorted(slots.values(), key=lambda pair: not all(pair))


def _line(old: list[Claim], new: list[Claim], ontology: Ontology, labels: Mapping[str, str]) -> str:
    def values(claims: list[Claim]) -> str:
        shown = [("not " if claim.negated else "") + object_label(claim, labels) for claim in claims[:_LINES]]
        text = ", ".join([*shown, *(["…"] if len(claims) > _LINES else [])])
        return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"

    claim = (new or old)[0]
    row = "".join(f" ({text})" for _, text in telling_cells(claim))
    change = f"{values(old)} → {values(new)}" if old and new else values(new) or f"{values(old)} withdrawn"
    return f"{labels.get(claim.subject, claim.subject)}{row}: {_wording(claim.property, ontology)} {change}"


def _wording(name: str, ontology: Ontology) -> str:
    """The name, where the property's own sentence uses it: "founded 1874", and not "founding date 1874"."""
    declared, spelled = ontology.properties.get(name), name.replace("_", " ")
    return (
        spelled
        if declared and any(f" {spelled} " in each for each in declared.says)
        else ontology.label_of(name)
    )


def _counted(slots: Sequence[object], gone: list[Claim], come: list[Claim]) -> Iterator[str]:
    if slots:
        yield counted(len(slots), "more fact")
    old, new = (sum(claim.property == STATEMENT for claim in side) for side in (gone, come))
    numbers = {"changed": min(old, new), "added": new - old, "withdrawn": old - new}
    yield from (f"{counted(number, 'passage')} {verb}" for verb, number in numbers.items() if number > 0)


def _as_proposed(record: DiffRecord) -> Iterator[str]:
    counts, about = record.counts, "up to " if record.decision and record.decision.exclude else ""
    numbers = {
        ("fact", "added"): counts.claims,
        ("fact", "withdrawn"): counts.withdrawn,
        ("passage", "added"): counts.statements,
        ("passage", "withdrawn"): counts.withdrawn_statements,
    }
    yield from (
        f"{about}{counted(number, noun)} {verb}" for (noun, verb), number in numbers.items() if number
    )
