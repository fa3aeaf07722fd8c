"""What a reviewer must weigh across all the parts of a diff, with the notes that explain it."""

from livingkb_contracts.diffs.review import Review
from livingkb_contracts.knowledge.claims import Source
from livingkb_knowledge.render.ontology import declaration_views
from livingkb_planning.plan import effects_if_sound
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_writer.summary import DiffTally

_LOSER = (
    "The side that loses a conflict takes its quoted sentence out of every answer. "
    "The rest of that passage stays."
)


async def review_of(tally: DiffTally, changes: list[str], source: Source, snapshot: Snapshot) -> Review:
    plan, review_items = tally.plan, tally.review_items
    notes = [*tally.notes, *review_items.notes, *changes]
    if plan.declarations:
        notes += await effects_if_sound(plan.declarations, source.id, snapshot)
    if tally.hidden - plan.past_rulings.corrected.keys() - plan.past_rulings.withdrawals.gone:
        notes.append(
            "What was turned down or quarantined in earlier versions is left out. "
            "`livingkb reextract SOURCE --reconsider` shows it again."
        )
    sides = (side for conflict in review_items.conflicts for side in (conflict.proposed, conflict.stored))
    if any(quote.start is not None for side in sides for quote in side.evidence):
        notes.append(_LOSER)
    notes += [
        f"The question “{question}” is pinned to a passage that this changes, and will need pinning again."
        for question, statement_id in snapshot.ontology.pins.items()
        if statement_id in tally.withdrawn_statements
    ]
    pinned = [str(item.fields.get("to")) for item in plan.declarations if item.section == "pins"]
    return Review(
        conflicts=review_items.conflicts,
        link_questions=review_items.questions,
        declarations=declaration_views(plan.declarations, snapshot.ontology, await snapshot.claims(pinned)),
        notes=notes,
    )


def overtaking(older: DiffRecord, record: DiffRecord) -> str:
    if older.kind == "purge" and record.kind != "purge":
        return f"Settle the purge {older.diff_id} first: approving this supersedes it, and nothing is erased."
    return f"This replaces the whole of version {older.version}, which is not settled yet."
