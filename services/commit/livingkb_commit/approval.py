"""Whether an approval still holds, now that the graph may have moved since the review."""

from collections.abc import Iterable, Mapping

from livingkb_commit.editing.work import Work
from livingkb_commit.outlook import Outlook
from livingkb_commit.planning import effects_if_sound, make_plan
from livingkb_commit.precedent import Precedent
from livingkb_commit.relinking import overrules
from livingkb_commit.steps import Approved, Steps
from livingkb_contracts.claims import IDENTITY, STATEMENT
from livingkb_contracts.diffs import Conflict, Decision
from livingkb_contracts.errors import GuardrailViolation, InvalidInput, WrongState
from livingkb_knowledge.declarations import kept_declarations
from livingkb_knowledge.withdrawals import losers_of, withdrawals_among
from livingkb_store.ledger import Corrections, Ledger
from livingkb_store.records import DiffRecord
from livingkb_store.snapshot import Snapshot


async def steps_for(record: DiffRecord, decision: Decision, ledger: Ledger, base: Snapshot) -> Steps | None:
    """None if the diff is stale: applying it now would involve something that nobody has seen.

    They depend only on the records and on one revision, so a restart works out the very same steps.
    """
    seen = await ledger.corrections(record.diff_id, record.digest).get(0)
    try:
        approved = await _approved(record, decision, seen, ledger, base)
        if approved is None:
            return None
        if approved.declarations:
            await effects_if_sound(approved.declarations, record.known_source.id, base)
        return await Steps.checked(approved, ledger, base)
    except (GuardrailViolation, InvalidInput, WrongState):
        if base.revision == seen.revision:
            raise
        return None  # What it rests on has changed, and it must be drawn up again.


async def _approved(
    record: DiffRecord, decision: Decision, seen: Corrections, ledger: Ledger, base: Snapshot
) -> Approved | None:
    if any(value.taken_back for value in record.corrected.get(record.attempt, ())):
        return None  # The source's own value, and its sentence, were not in what was reviewed.
    review = await ledger.review(record.diff_id, record.digest).get(0)
    suggested = {question.id: question.suggested for question in review.link_questions}
    answers = suggested | decision.resolutions
    losers, parts = losers_of(review.conflicts, answers), ledger.parts(record)
    excluded = {*decision.exclude, *losers}
    links, conflicts, precedent, work = seen.links, review.conflicts, Precedent(), None
    # An import that nothing has come between is not linked a second time.
    if (
        base.revision != seen.revision
        or record.amends(review)
        or record.corrected
        or record.kind != "source"
        or await base.reader.rulings(record.known_source.id, base.revision)
    ):
        plan = await make_plan(record, ledger, base, answers, set(decision.exclude), seen.links)
        outlook = await Outlook.of(plan, parts, base)
        unseen = {question.id for question in outlook.questions} - answers.keys()
        done_already = plan.work and not plan.work.steps and not plan.links and not excluded
        if unseen or done_already or overrules(seen.links, plan.links, decision.resolutions):
            return None
        if plan.work and base.revision != seen.revision and await _ends_more(plan.work, record, ledger):
            return None
        links, conflicts, precedent, work = plan.corrections, outlook.conflicts, plan.precedent, plan.work
    conflicts = [conflict for conflict in conflicts if conflict.proposed.id not in excluded]
    if _stakes(conflicts, answers) - _stakes(review.conflicts, answers):
        return None
    replaced = {conflict.stored.id for conflict in conflicts if answers.get(conflict.id) == "replace"}
    withdrawals = await withdrawals_among(
        parts, seen.links, base.ontology, losers | replaced, record.silenced
    )
    declarations = [view.declaration for view in review.declarations]
    return Approved(
        record=record,
        seen=seen,
        links=links,
        declarations=kept_declarations(declarations, excluded),
        excluded=excluded | replaced | withdrawals.gone,
        replaced=replaced,
        losers=losers,
        withdrawals=withdrawals,
        precedent=precedent,
        work=work,
    )


def _stakes(conflicts: Iterable[Conflict], answers: Mapping[str, str]) -> set[tuple[str, str | None]]:
    """Each conflict, and each source that its answer overrules."""
    stakes: set[tuple[str, str | None]] = set()
    for conflict in conflicts:
        overruled = conflict.stored.evidence if answers.get(conflict.id) == "replace" else []
        stakes |= {(conflict.id, None), *((conflict.id, quote.source_id) for quote in overruled)}
    return stakes


async def _ends_more(work: Work, record: DiffRecord, ledger: Ledger) -> bool:
    """Would the edit now take a claim, or a source's support for one, that its reviewer was not shown?"""
    shown = work.renewed | {
        (view.id, quote.source_id)
        async for page in ledger.withdrawn(record.diff_id, record.digest)
        for view in page.claims
        for quote in view.evidence
    }
    unlisted = {STATEMENT, *IDENTITY, *work.unlisted}
    async for delta in work.deltas():
        ending = (claim for claim in delta.closed.claims if claim.property not in unlisted)
        if any((claim.id, source_id) not in shown for claim in ending for source_id in claim.sources):
            return True
    return False
