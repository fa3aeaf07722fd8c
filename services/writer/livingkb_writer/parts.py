"""One linked part as it is proposed: what fits the ontology, and which of it the source has said before."""

from livingkb_contracts.diffs.findings import Findings, Mention
from livingkb_contracts.diffs.proposals import LinkedPart, ProposedPart
from livingkb_contracts.guardrails import quarantine, validate_writer_output
from livingkb_contracts.knowledge.claims import RESERVED, Claim
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import Declaration, Ontology
from livingkb_contracts.ontology.validation import check_ontology
from livingkb_knowledge.resolution.apply_links import keeping, resolved
from livingkb_store.graph.snapshot import Snapshot
from livingkb_writer.repeats import repeated


class Proposer:
    def __init__(self, snapshot: Snapshot, limits: Limits) -> None:
        self._snapshot, self._limits = snapshot, limits
        # The last part's declarations, those that change anything, and the ontology with them.
        self._declared: list[Declaration] = []
        self._changes: list[Declaration] = []
        self._ontology = snapshot.ontology

    async def proposed(self, part: LinkedPart) -> ProposedPart:
        if part.findings.declarations != self._declared:  # Most parts of a table declare the same.
            self._declare(part.findings.declarations)
        findings = _fitting(part.findings, self._ontology).model_copy(update={"declarations": self._changes})
        links = {mention.id: part.links[mention.id] for mention in findings.entities}
        said_before = await repeated(
            (resolved(claim, links) for claim in findings.claims), part.source.id, self._snapshot
        )
        fitted = ProposedPart(**part.address(), findings=findings, links=links, repeated=said_before)
        return validate_writer_output(fitted, self._ontology, self._limits)

    def _declare(self, declarations: list[Declaration]) -> None:
        stored = self._snapshot.ontology
        self._declared, self._ontology = declarations, stored.with_declarations(declarations)
        if declarations:
            check_ontology(self._ontology)
        self._changes = [item for item in declarations if stored.with_declarations([item]) != stored]


def _fitting(findings: Findings, ontology: Ontology) -> Findings:
    mentions = {mention.id: mention for mention in findings.entities}
    kept, quarantined = [], list(findings.quarantined)
    for claim in findings.claims:
        if reason := _misfit(claim, mentions[claim.subject], ontology):
            quarantined.append(quarantine(claim, findings, reason))
        else:
            kept.append(claim)
    return keeping(kept, findings).model_copy(update={"quarantined": quarantined})


def _misfit(claim: Claim, subject: Mention, ontology: Ontology) -> str | None:
    if claim.property in RESERVED:
        return None
    declared = ontology.properties.get(claim.property)
    if declared is None:
        return f'the property "{claim.property}" is not declared'
    if subject.type_stated and not ontology.applies(claim.property, subject.type):
        return f'"{claim.property}" is a property of {" or ".join(declared.of)}, not of {subject.type}'
    if not declared.allows(claim.object):
        return f'"{claim.property}" must be one of {", ".join(declared.choices)}'
    return None
