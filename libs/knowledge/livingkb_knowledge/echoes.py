"""The statements and summaries from which a reply could give a claim that was turned down."""

from collections.abc import Collection, Iterable, Mapping

from livingkb_contracts.claims import STATEMENT, Claim, Evidence
from livingkb_contracts.diffs import Conflict
from livingkb_contracts.findings import Link
from livingkb_contracts.messages import Proposed
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.linking import resolved
from livingkb_knowledge.names import words


def losers_of(conflicts: Iterable[Conflict], answers: Mapping[str, str]) -> set[str]:
    """The ids of a diff's own claims that lost. Of two values from one source, either may."""
    losers = set()
    for conflict in conflicts:
        proposed, stored, answer = conflict.proposed, conflict.stored, answers.get(conflict.id)
        sources = {quote.source_id for side in (proposed, stored) for quote in side.evidence}
        are_values = proposed.property == stored.property and not (proposed.negated or stored.negated)
        if answer == "keep_old":
            losers.add(proposed.id)
        elif answer == "replace" and len(sources) == 1 and are_values and not conflict.premises:
            losers.add(stored.id)
    return losers


def echoes_among(
    part: Proposed, links: Mapping[str, Link], losers: Collection[str], ontology: Ontology
) -> set[str]:
    """The ids of the part's items that repeat one of its claims which is among the `losers`."""
    claims = [resolved(claim, links) for claim in part.findings.claims]
    summaries = summary_properties(ontology)
    lost = [claim for claim in claims if claim.id in losers and claim.property not in {STATEMENT, *summaries}]

    def repeats(other: Claim, claim: Claim) -> bool:
        if other.property == STATEMENT:
            return any(holds(passage, item) for passage in other.evidence for item in claim.evidence)
        return other.property in summaries and sums_up(other, claim, claim.object.value)

    return {other.id for claim in lost for other in claims if repeats(other, claim)}


def summary_properties(ontology: Ontology) -> set[str]:
    return {
        name for name, declared in ontology.properties.items() if (declared.field or "").startswith("summary")
    }


def holds(passage: Evidence, item: Evidence) -> bool:
    if item.start is None:
        # A cell of a table that is also kept whole.
        return item.locator.removeprefix("table at ").startswith(
            (f"{passage.locator},", f"{passage.locator} (")
        )
    return item.quote in passage.quote


def sums_up(summary: Claim, claim: Claim, label: str) -> bool:
    """Is it of the same entity, with the claim's value in it? `label` is how that value is shown."""
    text = f" {' '.join(words(summary.object.value))} "
    spellings = filter(None, [label, *(item.object_mention for item in claim.evidence)])
    return summary.subject == claim.subject and any(
        f" {' '.join(words(each))} " in text for each in spellings
    )
