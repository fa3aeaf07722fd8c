"""Withdrawing single claims, with whatever would go on saying the same."""

from collections.abc import Collection, Set

from livingkb_contracts.diffs.edits import ClaimRetraction
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import IDENTITY, LABEL, LINEAGE, STATEMENT, Claim, document_id
from livingkb_knowledge.decisions.withdrawals import repeating, summary_properties
from livingkb_knowledge.resolution.apply_links import by_id
from livingkb_knowledge.text.elision import Cutter
from livingkb_planning.edits.change_set import ChangeSet, Move
from livingkb_planning.edits.entity_references import uses
from livingkb_planning.past_rulings import declining, rulings_on_sentences, silencing
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_store.graph.changes import Entries
from livingkb_store.graph.snapshot import Snapshot

_TAKEN_ALONG = (
    "The sentences and summaries that say the same go too, unless they are excluded. "
    "The rest of each passage stays."
)


async def retract(edit: ClaimRetraction, excluded: Set[str], snapshot: Snapshot) -> ChangeSet:
    stored = sorted(await snapshot.claims(set(edit.claim_ids) - excluded), key=lambda claim: claim.id)
    claims = (
        stored if edit.every_source else [cited for each in stored if (cited := each.citing(edit.sources))]
    )
    if any(claim.property == LABEL or claim.property in LINEAGE for claim in claims):
        raise InvalidInput("an entity's name and ids go with its last claim; see `split` and `undo`")
    moves = await taken_along(claims, excluded, snapshot, ClosingEvidence())
    gone = [*claims, *(move.before for move in moves if move.before and not move.after)]
    names = [name for name in await unused_names(gone, snapshot) if name.id not in excluded]
    rulings = [ruling for claim in gone for ruling in declining(claim)]
    # A reviewer who keeps the sentence says that it is true, and was only misread.
    if not excluded or moves == await taken_along(claims, frozenset(), snapshot, ClosingEvidence()):
        rulings += [silencing(claim.id, source_id) for claim in claims for source_id in claim.sources]
        facts = (claim for claim in claims if claim.property != STATEMENT)
        rulings += rulings_on_sentences(item for claim in facts for item in claim.evidence)
    ending = ClosingEvidence(evidence_ids=set(Entries(claims=names).endings().evidence))
    moves = [move for move in moves if move.before and ending.remainder(move.before)]
    ends = (Move(claim, None) for claim in (*claims, *names))
    return await ChangeSet.of([*ends, *moves], rulings, [_TAKEN_ALONG] if moves else [])


async def taken_along(
    losers: Collection[Claim], kept: Set[str], snapshot: Snapshot, leaving: ClosingEvidence
) -> list[Move]:
    """What becomes of the other stored claims from which a reply could still give these.

    `kept` has the ids of statements and summaries that stay as they are. What is `leaving` is passed over.
    """
    facts = [claim for claim in losers if claim.property != STATEMENT]
    quotes = [item for claim in facts for item in claim.evidence]
    texts = {item.source_id for item in quotes if item.start is not None}
    summaries, cutter = summary_properties(snapshot.ontology), Cutter(quotes)
    near = await snapshot.claims_about({document_id(item.source_id) for item in quotes}, [STATEMENT])
    near += await snapshot.claims_about({claim.subject for claim in facts}, summaries)
    near += [claim for key in sorted(texts) async for page in snapshot.claims_from(key) for claim in page]
    lost = ClosingEvidence(evidence_ids=set(Entries(claims=list(losers)).endings().evidence))
    staying = (lost.remainder(rest) for claim in by_id(near).values() if (rest := leaving.remainder(claim)))
    others = sorted(filter(None, staying), key=lambda claim: claim.id)
    echoes = by_id(repeating(facts, others, summaries, await snapshot.labels(facts) if others else {}))
    moves = [Move(summary, None) for summary in echoes.values()]
    for claim in (each for each in others if each.id not in echoes):
        for piece in (claim.model_copy(update={"evidence": (item,)}) for item in claim.evidence):
            if (cut := cutter.remainder(piece)) != [piece]:
                moves.append(Move(piece, cut[0] if cut else None))
    spared = [move.before for move in moves if move.before and move.before.id in kept]
    # A sentence that stays in its passage stays in the other quotes of it too.
    is_whole = any(claim.property == STATEMENT for claim in spared)
    return [
        move
        for move in moves
        if move.before and move.before.id not in kept
        if not (is_whole and move.after and move.before.property != STATEMENT)
    ]


async def unused_names(ending: Collection[Claim], snapshot: Snapshot) -> list[Claim]:
    """A source names an entity for as long as it says something of it. A card stays, even if empty."""
    leaving = ClosingEvidence(evidence_ids=set(Entries(claims=list(ending)).endings().evidence))
    said = (claim for claim in ending if claim.property not in IDENTITY)
    pairs = {
        (entity, source_id) for claim in said for entity in claim.entities for source_id in claim.sources
    }
    names: list[Claim] = []
    for entity_id, source_id in sorted(pairs):
        if not await uses(entity_id, source_id, leaving, snapshot):
            stored = await snapshot.claims_about([entity_id], IDENTITY)
            own = [cited for claim in stored if (cited := claim.citing({source_id}))]
            if not any(item.pointer for claim in own for item in claim.evidence):
                names += sorted(own, key=lambda claim: claim.id)
    return names
