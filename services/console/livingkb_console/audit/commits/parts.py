"""One step against the part that it applied: no more than was approved, no less, and quoted truly."""

from collections.abc import Hashable
from dataclasses import dataclass

from livingkb_console.audit.commits.approval import Approval, pieces, saying
from livingkb_console.audit.tally import AuditPlace, AuditTally
from livingkb_contracts.diffs.findings import Link, Mention
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.guardrails import quote_checker, submission_evidence
from livingkb_contracts.knowledge.claims import STATEMENT, Claim, Evidence
from livingkb_knowledge.entities import is_name_in_a_cell
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.resolution.apply_links import corrected, resolved, without
from livingkb_store.graph.reader import Revision
from livingkb_store.graph.snapshot import Snapshot


async def check_part(approval: Approval, step: Revision, opened: list[Claim], tally: AuditTally) -> None:
    record, place = approval.record, AuditPlace(step.diff_id, step.number)
    if step.step >= record.parts:
        return tally.found_each("claim_not_approved", place, (claim.id for claim in opened))
    with tally.reading(place):
        await _check_quotes(approval, step, opened, tally)
    whole = await approval.diff_repo.parts(record).get(step.step)
    links = corrected(whole.links, approval.seen.links)
    kept = without(
        whole,
        links,
        approval.excluded.union(approval.seen.hidden, approval.gone if approval.cuts_sentences else ()),
    )
    part = _Part(approval, kept, links, approval.after or approval.at(step.number))
    tally.found_each("claim_not_approved", place, await part.surplus(opened))
    tally.examined("approved claims", len(kept.findings.claims))
    return tally.found_each("claim_lost", place, await part.lost(opened))


async def _check_quotes(approval: Approval, step: Revision, opened: list[Claim], tally: AuditTally) -> None:
    source, place = approval.record.known_source, AuditPlace(step.diff_id, step.number)
    submitted = await approval.diff_repo.source_parts(approval.record.content_id).get(step.step)
    is_quoted, itself = quote_checker(submitted.content), submission_evidence(source)
    for claim, item in pieces(opened):
        # What a reviewer typed is held to their decision, with the rest of the part.
        if item == itself or item.corrects:
            continue
        tally.examined("quotes")
        if (item.source_id, item.version) != (source.id, source.version):
            tally.found("evidence_without_source", place, claim.id)
        elif not (item.quote and is_quoted(item)):
            tally.found("quote_not_in_source", place, claim.id)


@dataclass(frozen=True)
class _Part:
    approval: Approval
    kept: ProposedPart
    # As the reviewer saw them.
    links: dict[str, Link]
    after: Snapshot

    async def surplus(self, opened: list[Claim]) -> list[str]:
        proposed: dict[Hashable, list[Claim]] = {}
        approval, kept = self.approval, self.kept.findings.claims
        for claim, item in pieces(
            [*approval.cutter.remainders(kept), *([] if approval.cuts_sentences else kept)]
        ):
            proposed.setdefault(saying(claim, item), []).append(claim)
        mentions = {mention.id: mention for mention in self.kept.findings.entities}
        found = []
        for claim, item in pieces(opened):
            for candidate in proposed.get(saying(claim, item), ()):
                ends = zip(candidate.entities, claim.entities, strict=True)
                if all([await self._may_mean(mentions[ref], entity_id) for ref, entity_id in ends]):
                    break
            else:
                found.append(claim.id)
        return found

    async def _may_mean(self, mention: Mention, entity_id: str) -> bool:
        """A name that commit linked again may mean any entity that bears it, or that the reviewer chose."""
        shown = self.links[mention.id].id
        if entity_id == shown or self.approval.as_reviewed:
            return entity_id == shown
        if entity_id in self.approval.answers.values():
            return True
        heir = await self.after.entity(shown)
        entity = await self.after.entity(entity_id)
        if entity is None or (heir and heir.id == entity_id):
            return entity is not None
        names = {*map(exact_key, entity.labels), *entity.external_ids}
        return not names.isdisjoint((*map(exact_key, mention.labels), *mention.external_ids))

    async def lost(self, opened: list[Claim]) -> list[str]:
        approval, source_id = self.approval, self.approval.record.known_source.id
        uncut = without(self.kept, self.links, approval.replaced | approval.gone).findings.claims
        due = approval.cutter.remainders(uncut)
        if not approval.cuts_sentences:
            due = [claim for claim in uncut if claim in due and claim.property != STATEMENT]
        missing = {
            (claim.entities, _owed(claim, item)): claim
            for claim, item in pieces(resolved(claim, self.links) for claim in due)
        }
        for claim, item in pieces(opened):
            missing.pop((claim.entities, _owed(claim, item)), None)
        # Evidence that an earlier version or part gave in the same place has stayed open.
        for claim, item in pieces(await self.after.claims({c.id for c in missing.values()}, source_id)):
            missing.pop((claim.entities, _owed(claim, item)), None)
        if approval.as_reviewed or not missing:
            return [claim.id for claim in missing.values()]
        return await self._under_no_ids({said: claim for (_, said), claim in missing.items()}, opened)

    async def _under_no_ids(self, missing: dict[Hashable, Claim], opened: list[Claim]) -> list[str]:
        """Those that are not there for other entities either, to which commit may have linked the names."""
        approval = self.approval
        if await approval.has_precedent() or (approval.redacted and approval.excluded):
            return []
        for claim, item in pieces(opened):
            missing.pop(_owed(claim, item), None)
        async for page in self.after.claims_from(approval.record.known_source.id):
            if not missing:
                break
            for claim, item in pieces(page):
                missing.pop(_owed(claim, item), None)
        return [claim.id for claim in missing.values()]


def _owed(claim: Claim, item: Evidence) -> Hashable:
    """Commit stores a name that many cells give with only the first few."""
    return (claim.property, claim.object) if is_name_in_a_cell(claim, item) else saying(claim, item)
