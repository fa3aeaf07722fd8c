"""Whether an approval still holds, now that the graph may have moved since the review."""

from livingkb_commit.outlook import Outlook
from livingkb_commit.planning import effects_if_sound, make_plan
from livingkb_commit.precedent import Precedent, echoes_in
from livingkb_commit.relinking import overrules
from livingkb_commit.steps import Approved, Steps
from livingkb_contracts.diffs import Decision
from livingkb_contracts.errors import GuardrailViolation, InvalidInput, WrongState
from livingkb_knowledge.declarations import kept_declarations
from livingkb_knowledge.echoes import losers_of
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
    review = await ledger.review(record.diff_id, record.digest).get(0)
    suggested = {question.id: question.suggested for question in review.link_questions}
    answers = suggested | decision.resolutions
    losers = losers_of(review.conflicts, answers)
    parts = ledger.proposals(record.diff_id, record.attempt)
    excluded = {*decision.exclude, *losers, *await echoes_in(parts, seen.links, losers, base.ontology)}
    links, conflicts, precedent, work = seen.links, review.conflicts, Precedent(), None
    as_reviewed = base.revision == seen.revision and suggested.items() <= answers.items()
    # An import that nothing has come between is not linked a second time.
    if (
        not as_reviewed
        or record.kind != "source"
        or await base.reader.rulings(record.known_source.id, base.revision)
    ):
        plan = await make_plan(record, ledger, base, answers, set(decision.exclude), seen.links)
        outlook = await Outlook.of(plan, parts, base)
        unseen = {question.id for question in outlook.questions} - suggested.keys()
        done_already = plan.work and not plan.work.steps and not plan.links and not excluded
        if unseen or done_already or overrules(seen.links, plan.links, decision.resolutions):
            return None
        links, conflicts, precedent, work = plan.corrections, outlook.conflicts, plan.precedent, plan.work
    conflicts = [conflict for conflict in conflicts if conflict.proposed.id not in excluded]
    if {item.id for item in conflicts} - {item.id for item in review.conflicts}:
        return None
    replaced = {conflict.stored.id for conflict in conflicts if answers.get(conflict.id) == "replace"}
    declarations = [view.declaration for view in review.declarations]
    return Approved(
        record=record,
        seen=seen,
        links=links,
        declarations=kept_declarations(declarations, excluded),
        excluded=excluded | replaced,
        replaced=replaced,
        losers=losers,
        precedent=precedent,
        work=work,
    )
