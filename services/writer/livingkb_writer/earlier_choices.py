"""What a diff that comes back for review keeps of the approval that could not be applied."""

from livingkb_contracts.diffs.review import Review
from livingkb_knowledge.render.claims import counted
from livingkb_knowledge.resolution.apply_links import corrected, resolved
from livingkb_planning.plan import Plan
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository


async def with_earlier_choices(
    review: Review, record: DiffRecord, plan: Plan, diff_repo: DiffRepository
) -> Review:
    """Its corrections and its answers to link questions are in the plan already."""
    if not record.decisions:
        return review
    attempt = max(record.decisions)
    decision, note = (
        record.decisions[attempt],
        "This was approved, and came back because there is more to decide.",
    )
    if record.corrected:
        note += " The corrections still stand."
    if decision.exclude:
        note += f" So does the choice to leave out {counted(len(decision.exclude), 'item')}."
    ids = await _ids_now(record, attempt, plan, diff_repo) if decision.exclude else {}
    left_out, kept = (
        list(dict.fromkeys(new for old in chosen for new in ids.get(old, [old])))
        for chosen in (decision.exclude, decision.keep_sentences)
    )
    return review.model_copy(
        update={"notes": [note, *review.notes], "left_out": left_out, "kept_sentences": kept}
    )


async def _ids_now(
    record: DiffRecord, attempt: int, plan: Plan, diff_repo: DiffRepository
) -> dict[str, list[str]]:
    """An excluded claim's or entity's id changes when its names are linked anew, and their refs do not."""
    decision = record.decisions[attempt]
    shelf, excluded = diff_repo.adjustments(record.diff_id, decision.digest), set(decision.exclude)
    seen = (await shelf.get(0)).links if await shelf.has(0) else {}
    shown: dict[str, str] = {}
    async for part in diff_repo.parts(record.model_copy(update={"attempt": attempt})):
        links = corrected(part.links, seen)
        every = {ref: link.id for ref, link in links.items()}
        every |= {claim.id: resolved(claim, links).id for claim in part.findings.claims}
        shown |= {ref: key for ref, key in every.items() if key in excluded}
    ids: dict[str, list[str]] = {}
    async for part in diff_repo.parts(record):
        links = corrected(part.links, plan.links)
        now = {ref: link.id for ref, link in links.items()}
        now |= {claim.id: resolved(claim, links).id for claim in part.findings.claims if claim.id in shown}
        for ref in now.keys() & shown.keys():
            ids.setdefault(shown[ref], []).append(now[ref])
    return {old: sorted(new) for old, new in ids.items()}
