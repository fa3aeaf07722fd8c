"""The checks that each agent's output must pass. What fails is refused or quarantined, never trimmed."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence

from pydantic import JsonValue

from livingkb_contracts.diffs.findings import Findings, Quarantined
from livingkb_contracts.diffs.parts import Cards, Content, Facts, Noted, Prose, Rows, written
from livingkb_contracts.diffs.proposals import LinkedPart, ProposedPart
from livingkb_contracts.diffs.review import Decision
from livingkb_contracts.errors import GuardrailViolation, InvalidInput
from livingkb_contracts.gather.scout import Scouting
from livingkb_contracts.gather.search import DiscoveredSources, GatherPlan
from livingkb_contracts.knowledge.claims import (
    IDENTITY,
    LIKELY_TYPE,
    NAMING,
    RESERVED,
    TYPE,
    Claim,
    Evidence,
    Source,
    entities_in,
    with_gaps,
)
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope
from livingkb_contracts.validation import validated

SUBMISSION = "submission"
# No step begins with a dot, which rules out ".." and ".git".
_PYTHON_PATH = re.compile(r"(?:\w[\w .+-]{0,200}/){0,30}\w[\w .+-]{0,200}\.py")


def submission_evidence(source: Source) -> Evidence:
    """The submission itself, as the evidence for what its sender gave beside the text."""
    return Evidence(source_id=source.id, version=source.version, quote="", locator=SUBMISSION)


def validate_extractor_output(
    findings: Findings, content: Content, source: Source, limits: Limits, *, require_provenance: bool
) -> Findings:
    """Check sizes and references, and quarantine each claim that its source does not bear out.

    Intake's notes on the content are passed on, so that no reader can keep them from the reviewer.
    """
    _check_shape(findings, limits)
    quoted, prose = quote_checker(content), content if isinstance(content, Prose) else None
    kept, quarantined = [], list(findings.quarantined)
    for claim in findings.claims:
        if not claim.evidence and not require_provenance:
            kept.append(claim.model_copy(update={"evidence": (submission_evidence(source),)}))
        elif reason := _provenance_fault(claim, source, prose, quoted):
            quarantined.append(quarantine(claim, findings, reason))
        else:
            kept.append(claim)
    notes = [*content.notes, *findings.notes] if isinstance(content, Noted) else findings.notes
    return findings.model_copy(update={"claims": kept, "quarantined": quarantined, "notes": notes})


def validate_linker_output(linked: LinkedPart, limits: Limits) -> LinkedPart:
    _check_shape(linked.findings, limits)
    if set(linked.links) != {mention.id for mention in linked.findings.entities}:
        raise GuardrailViolation("the linker must give every mention exactly one entity id")
    return linked


def validate_writer_output(proposed: ProposedPart, ontology: Ontology, limits: Limits) -> ProposedPart:
    """`ontology` is the stored one with the diff's own declarations."""
    _check_shape(proposed.findings, limits)
    for mention in proposed.findings.entities:
        if mention.type not in ontology.types:
            raise GuardrailViolation(f'the type "{mention.type}" is not declared')
    _check_claims(proposed.findings.claims, ontology)
    return proposed


def validate_commit_output(
    claims: Sequence[Claim], ontology: Ontology, decision: Decision | None, digest: str | None
) -> None:
    """The last check before the graph: approved as it stands, declared, and evidenced."""
    if decision is None or decision.decision != "approve" or decision.digest != digest:
        raise GuardrailViolation("only a diff approved under its present digest may be applied")
    _check_claims(claims, ontology)


def validate_query_output(envelope: Envelope, limits: Limits) -> Envelope:
    limits.check("max_reply_chars", len(envelope.text), "the reply")
    if "".join([segment.text for segment in envelope.segments]) != envelope.text:
        raise GuardrailViolation("the reply holds text that is neither stored nor from a template")
    if envelope.status == "answered" and not envelope.citations:
        raise GuardrailViolation("an answer must cite its evidence")
    return envelope


def validate_content_fetcher_parsed(parsed: Mapping[str, object], limits: Limits) -> GatherPlan:
    plan = validated(GatherPlan, parsed, "the request")
    limits.check("max_domains", len(plan.domains), "the request")
    limits.check("max_sources", plan.max_sources, "the request")
    limits.check("max_label_chars", max(map(len, plan.domains)), "a topic")
    if blank := next((topic for topic in plan.domains if not any(map(str.isalnum, topic))), None):
        raise InvalidInput(f'the topic "{blank}" has no letter or digit')
    return plan


def validate_source_gatherer_output(found: DiscoveredSources, limits: Limits) -> DiscoveredSources:
    """The models themselves see to each source's title and scores."""
    limits.check("max_domains", len(found.domains), "the result")
    limits.check("max_sources", len(found.all_sources), "the result")
    listed = [(topic, url) for topic, urls in found.sources_by_domain.items() for url in urls]
    if sorted(listed) != sorted((each.domain, each.properties.url) for each in found.all_sources):
        raise GuardrailViolation("the sources by domain are not the same as all the sources")
    if not found.sources_by_domain.keys() <= set(found.domains):
        raise GuardrailViolation("a source belongs to a domain that was not asked for")
    return found


def validate_domain_scout_output(scouting: Scouting, limits: Limits) -> Scouting:
    """The models themselves see to each topic's score and reasons."""
    topics = [each.domain for each in scouting.scouting_results]
    limits.check("max_sources", len(topics), "the number of topics")
    if len(set(topics)) < len(topics):
        raise GuardrailViolation("the scout lists a topic twice")
    return scouting


def validate_improvement_agent_output(changes: Mapping[str, str], limits: Limits) -> None:
    """Each file's new content, by its path. It is parsed, and never run."""
    for path, content in changes.items():
        if not (_PYTHON_PATH.fullmatch(path) and path.isprintable()):
            raise GuardrailViolation(f'"{path[:200]}" is not the path of a .py file inside the repository')
        limits.check("max_improver_file_bytes", len(content.encode()), f"the proposed {path}")
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(content.encode())
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise GuardrailViolation(f"the proposed {path} is not valid Python: {error}") from error


def quarantine(claim: Claim, findings: Findings, reason: str) -> Quarantined:
    labels = {mention.id: mention.label for mention in findings.entities if mention.id in claim.entities}
    target = labels.get(claim.object.value, claim.object.value)
    return Quarantined(
        text=f"{labels[claim.subject]} / {claim.property} / {target}",
        locator=claim.evidence[0].locator if claim.evidence else None,
        reason=reason,
    )


def misfit(claim: Claim, ontology: Ontology) -> str | None:
    """Why the ontology has no place for the claim, if it has none."""
    declared = ontology.properties.get(claim.property)
    if declared is None and claim.property not in RESERVED:
        return f'the property "{claim.property}" is not declared'
    if declared and not declared.allows(claim.object):
        return f'a value of "{claim.property}" is not one of its choices'
    if claim.property in (TYPE, LIKELY_TYPE) and claim.object.value not in ontology.types:
        return f'the type "{claim.object.value}" is not declared'
    return None


def _check_claims(claims: Sequence[Claim], ontology: Ontology) -> None:
    for claim in claims:
        if reason := misfit(claim, ontology):
            raise GuardrailViolation(reason)
        if not claim.evidence:
            raise GuardrailViolation(f'a claim of "{claim.property}" has no evidence')


def _check_shape(findings: Findings, limits: Limits) -> None:
    """Each test is of all the claims at once, and only a failure looks for the claim."""
    claims = findings.claims
    items = len(findings.entities) + len([claim for claim in claims if claim.property not in IDENTITY])
    limits.check("max_part_items", items, "the output for one part")
    named = entities_in(claims).union(
        [ref for claim in claims for item in claim.evidence for ref in item.mentions]
    )
    if unlisted := named.difference([mention.id for mention in findings.entities]):
        stray = next(claim for claim in claims if unlisted & _refs_in(claim))
        raise GuardrailViolation(f'a claim of "{stray.property}" names an entity that is not listed')
    always_fits = min(limits.max_label_chars, limits.max_value_chars)
    for claim in [claim for claim in claims if len(claim.object.value) > always_fits]:
        place = f" at {claim.evidence[0].locator}" if claim.evidence else ""
        if claim.property in NAMING:
            limits.check("max_label_chars", len(claim.object.value), f"the name{place}")
        else:
            limits.check("max_value_chars", len(claim.object.value), f"the value{place}")


def _refs_in(claim: Claim) -> set[str]:
    return {*claim.entities, *(ref for item in claim.evidence for ref in item.mentions)}


def _provenance_fault(
    claim: Claim, source: Source, prose: Prose | None, quoted: Callable[[Evidence], bool]
) -> str | None:
    if not claim.evidence:
        return "it has no evidence"
    for evidence in claim.evidence:
        if evidence.source_id != source.id or evidence.version != source.version:
            return "its evidence points to another source"
        own = prose.gaps_between(evidence.start or 0, evidence.end or 0) if prose else ()
        if evidence.gaps != own or evidence.corrects:
            return "only a reviewer may cut or correct a quote"
        is_quoted = evidence.quote and quoted(evidence)
        if not (is_quoted or (claim.property in IDENTITY and evidence == submission_evidence(source))):
            return "its quote is not in the source"
    return None


def quote_checker(content: Content) -> Callable[[Evidence], bool]:
    if isinstance(content, Prose):
        return lambda evidence: (
            evidence.start is not None
            and evidence.end is not None
            and evidence.start >= content.start
            and with_gaps(content.between(evidence.start, evidence.end), evidence.gaps) == evidence.quote
        )
    cells = set(_cells(content))
    return lambda evidence: evidence.quote in cells


def _cells(content: Content) -> Iterator[str]:
    if isinstance(content, Rows):
        for row in content.rows:
            yield from row.cells
            yield from (entry.text for entries in row.entries.values() for entry in entries)
    elif isinstance(content, Facts):
        for fact in content.facts.values():
            yield from (fact.subject, written(fact.object))
    elif isinstance(content, Cards):
        for card in content.cards:
            yield from _fields(card.model_dump(mode="json"))


def _fields(field: JsonValue) -> Iterator[str]:
    """Every value in a card, and every key with its value."""
    yield written(field)
    if isinstance(field, dict):
        yield from (written({key: inner}) for key, inner in field.items())
    if isinstance(field, dict | list):
        for inner in field.values() if isinstance(field, dict) else field:
            yield from _fields(inner)
