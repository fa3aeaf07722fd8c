"""What goes with a claim that is turned down: its sentence, or its row, and the summaries that repeat it."""

from collections import defaultdict
from collections.abc import AsyncIterable, Container, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from decimal import Decimal

from msgspec import convert

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import Conflict
from livingkb_contracts.knowledge.claims import IDENTITY, STATEMENT, Claim, Evidence, Value
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.resolution.apply_links import corrected, is_excluded, resolved
from livingkb_knowledge.text.elision import Cutter, sentences_of
from livingkb_knowledge.text.statement_units import plain

_SENTENCE = "@sentence"


@dataclass
class Withdrawals:
    """Among the items of one diff."""

    # The claims that were turned down, and their quotes.
    losers: set[str] = field(default_factory=set)
    quotes: list[Evidence] = field(default_factory=list)
    # The statements of which nothing is left, and the summaries.
    gone: set[str] = field(default_factory=set)


async def withdrawals_among(
    parts: AsyncIterable[ProposedPart],
    links: Mapping[str, Link],
    ontology: Ontology,
    losers: Set[str],
    excluded: Set[str] = frozenset(),
    declined: Container[str] = (),
    sentences: Sequence[Claim] = (),
) -> Withdrawals:
    """`parts` is read twice. `excluded` takes entities and properties too, and spares what is not news.

    `declined` has what earlier versions had turned down: statements as they then stood, and `sentence_key`s.
    `sentences` are the diff's own `lost_sentences`.
    """
    found, summaries, has_text = Withdrawals(), summary_properties(ontology), False
    if not (losers or excluded or declined or sentences):
        return found
    found.quotes += [item for each in sentences for item in each.evidence]
    async for part in parts:
        claims, repeated = _resolved(part, links), set(part.repeated)
        has_text |= any(claim.property == STATEMENT for claim in claims)
        lost = [
            claim
            for position, claim in enumerate(claims)
            if claim.property != STATEMENT and claim.property not in IDENTITY
            if is_excluded(claim, losers) or (position not in repeated and is_excluded(claim, excluded))
        ]
        found.losers.update(claim.id for claim in lost)
        found.quotes += [item for claim in lost for item in claim.evidence]
        found.quotes += _declined_sentences(claims, repeated, declined) if declined else []
        found.gone.update(each.id for each in repeating([*lost, *sentences], claims, summaries, {}))
    if not has_text:
        return Withdrawals(found.losers if found.gone else set(), [], found.gone)
    cutter = Cutter(found.quotes)
    async for part in parts:
        for claim in (each for each in _resolved(part, links) if each.property == STATEMENT):
            rest = cutter.remainder(claim)
            if rest != [claim] and all(each.id in declined for each in rest):
                found.gone.add(claim.id)
    return found


def sentence_key(quote: str) -> str:
    """The same however the sentence is marked up."""
    return f"sentence/{digest(words(plain(quote)))}"


def _declined_sentences(claims: list[Claim], repeated: Set[int], declined: Container[str]) -> list[Evidence]:
    """Those from which this reading draws no claim. Where it does, the rulings on that claim decide."""
    read = {
        sentence_key(item.quote) for claim in claims if claim.property != STATEMENT for item in claim.evidence
    }
    return [
        sentence
        for position, claim in enumerate(claims)
        if claim.property == STATEMENT and position not in repeated
        for sentence in sentences_of(claim.evidence[0])
        if (key := sentence_key(sentence.quote)) in declined and key not in read
    ]


def losers_of(conflicts: Iterable[Conflict], answers: Mapping[str, str]) -> set[str]:
    """The ids of a diff's own claims that lost. Of two values from one source, either may."""
    losers = set()
    for conflict in (each for each in conflicts if not each.is_of_sentences):
        proposed, stored, answer = conflict.proposed, conflict.stored, answers.get(conflict.id)
        sources = {quote.source_id for side in (proposed, stored) for quote in side.evidence}
        are_values = proposed.property == stored.property and not (proposed.negated or stored.negated)
        if answer == "keep_old":
            losers.add(proposed.id)
        elif answer == "replace" and len(sources) == 1 and are_values and not conflict.premises:
            losers.add(stored.id)
    return losers


def replaced_in(conflicts: Iterable[Conflict], answers: Mapping[str, str]) -> set[str]:
    """The ids of the stored claims that lost."""
    return {
        each.stored.id for each in conflicts if answers.get(each.id) == "replace" and not each.is_of_sentences
    }


def lost_sentences(
    conflicts: Iterable[Conflict], answers: Mapping[str, str]
) -> tuple[list[Claim], list[Claim]]:
    """The diff's own and the stored ones, each as a claim that is never stored."""
    lost: dict[str | None, list[Claim]] = defaultdict(list)
    for conflict in (each for each in conflicts if each.is_of_sentences):
        answer = answers.get(conflict.id)
        side = conflict.stored if answer == "replace" else conflict.proposed
        evidence = tuple(convert(dict(quote), Evidence) for quote in side.evidence)
        said = Value(value=side.sentence)
        lost[answer].append(
            Claim(subject=side.subject.id, property=_SENTENCE, object=said, evidence=evidence)
        )
    return lost["keep_old"], lost["replace"]


def summary_properties(ontology: Ontology) -> set[str]:
    return {
        name for name, declared in ontology.properties.items() if (declared.field or "").startswith("summary")
    }


def repeating(
    losers: Iterable[Claim], claims: Iterable[Claim], summaries: Set[str], labels: Mapping[str, str]
) -> list[Claim]:
    """The summaries among `claims` that are a loser's sentence, or hold its value and are of its entity.

    Each has only the evidence of the sources that make that loser. `labels` names the losers' objects.
    """
    near: dict[object, list[Claim]] = defaultdict(list)
    for summary in (claim for claim in claims if claim.property in summaries):
        for key in _keys(summary):
            near[key].append(summary)
    return [
        cited
        for loser in (losers if near else ())
        for key in _keys(loser)
        for summary in near.get(key, ())
        if loser.property not in summaries and (_sums_up(summary, loser, labels) or key != loser.subject)
        if (cited := summary.citing(loser.sources))
    ]


def _sums_up(summary: Claim, claim: Claim, labels: Mapping[str, str]) -> bool:
    if summary.subject != claim.subject:
        return False
    text = f" {' '.join(words(summary.object.value))} "
    label = labels.get(claim.object.value, claim.object.value)
    spellings = filter(
        None, [label, _figure(claim.object), *(item.object_mention for item in claim.evidence)]
    )
    return any(f" {' '.join(words(each))} " in text for each in spellings)


def _figure(value: Value) -> str | None:
    """What any way of writing a date has in it, and a number with its thousands set off."""
    if value.kind == "date":
        return value.value.lstrip("-").partition("-")[0]
    return f"{Decimal(value.value):,f}" if value.kind == "quantity" else None


def _keys(claim: Claim) -> list[object]:
    """Its entity, and the places of its sentences."""
    return [
        claim.subject,
        *((item.source_id, item.start) for item in claim.evidence if item.start is not None),
    ]


def _resolved(part: ProposedPart, links: Mapping[str, Link]) -> list[Claim]:
    own = corrected(part.links, links)
    return [resolved(claim, own) for claim in part.findings.claims]
