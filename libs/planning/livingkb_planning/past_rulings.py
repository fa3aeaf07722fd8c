"""What reviewers decided about a source before, as it bears on a new version of it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass, field
from itertools import product

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.knowledge.claims import IDENTITY, LINEAGE, Claim, Evidence, Value
from livingkb_knowledge.decisions.corrections import corrections_in
from livingkb_knowledge.decisions.withdrawals import Withdrawals, sentence_key, withdrawals_among
from livingkb_knowledge.resolution.apply_links import corrected, resolved
from livingkb_store.graph.changes import Ruling
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.diff_record import DiffRecord

_ECHOES = "echoes/"


@dataclass
class PastRulings:
    # The items of this version that were turned down, by the ids that `Decision.exclude` takes.
    left_out: set[str] = field(default_factory=set)
    # Stored claims that stay, although this version does not make them.
    held: set[str] = field(default_factory=set)
    # Rulings that end with this version.
    lifted: list[Ruling] = field(default_factory=list)
    # Of those left out, the claims that a reviewer of this diff corrected; and what goes with any of them.
    corrected: dict[str, Claim] = field(default_factory=dict)
    withdrawals: Withdrawals = field(default_factory=Withdrawals)


def declining(claim: Claim, instead: Claim | None = None) -> list[Ruling]:
    """The rulings that keep the claim's sources from making it again."""
    return [
        Ruling(source_id=source_id, item=item, kind="declined", instead=instead and instead.id)
        for source_id in claim.sources
        for item in (claim.id, *(() if instead else _by_names(claim, source_id)))
    ]


def silencing(claim_id: str, source_id: str) -> Ruling:
    """The ruling that also keeps out the sentences and summaries which give a declined claim."""
    return Ruling(source_id=source_id, item=_ECHOES + claim_id, kind="declined")


def rulings_on_sentences(quotes: Iterable[Evidence]) -> list[Ruling]:
    """These hold even if a later reading of the source no longer finds the claim in its sentence."""
    keys = {(item.source_id, sentence_key(item.quote)) for item in quotes if item.start is not None}
    return [Ruling(source_id=source_id, item=key, kind="declined") for source_id, key in sorted(keys)]


def rulings_on_corrections(part: ProposedPart, links: Mapping[str, Link]) -> list[Ruling]:
    """A correction stands for as long as the source gives the value that it corrects."""
    pairs = ((resolved(old, links), resolved(new, links)) for old, new in corrections_in(part))
    return [
        Ruling(source_id=part.source.id, item=old.id, kind="corrected", instead=new.id) for old, new in pairs
    ]


def rulings_on(
    part: ProposedPart,
    seen: Mapping[str, Link],
    now: Mapping[str, Link],
    excluded: Set[str],
    silenced: Set[str],
) -> list[Ruling]:
    """A reviewer's exclusions from a part, for later versions. They were made under the links `seen`.

    `silenced` has the claims and entities that take their sentences along.
    """
    found, repeated = part.findings, set(part.repeated)
    items = [item.id for item in found.declarations if item.id in excluded]
    items += [_ECHOES + item for item in items if item in silenced]
    for ref, link in seen.items():
        if link.id in excluded and now[ref].new:
            items += [now[ref].id, *([_ECHOES + now[ref].id] if link.id in silenced else [])]
    for position, claim in enumerate(found.claims):
        shown = resolved(claim, seen)
        is_news = position not in repeated and claim.property not in IDENTITY
        if shown.id in excluded or (is_news and not excluded.isdisjoint(shown.entities)):
            # An answer to a link question is forgotten with the entity's last claim, so both ids are kept.
            ids = [shown.id, resolved(claim, now).id]
            items += [*ids, *_by_names(resolved(claim, now), part.source.id)]
            items += [_ECHOES + key for key in ids if shown.id in silenced]
    return [Ruling(source_id=part.source.id, item=item, kind="declined") for item in dict.fromkeys(items)]


async def past_rulings_for(
    record: DiffRecord, parts: BlobList[ProposedPart], links: Mapping[str, Link], snapshot: Snapshot
) -> PastRulings:
    source_id = record.known_source.id
    rulings = await snapshot.reader.rulings(source_id, snapshot.revision)
    if record.kind in ("retraction", "purge"):
        return PastRulings(lifted=[ruling for ruling in rulings if ruling.kind == "kept" or ruling.instead])
    lifted = {ruling for ruling in rulings if record.reconsider and not _is_a_split(ruling)}
    past_rulings = PastRulings(lifted=sorted(lifted, key=lambda ruling: (ruling.item, ruling.kind)))
    standing = [ruling for ruling in rulings if ruling not in lifted]
    losers = await _follow(standing, past_rulings, source_id, parts, links, snapshot) if standing else set()
    if values := record.corrected_values():
        async for part in parts:
            for claim, _ in corrections_in(part):
                claim_id = resolved(claim, corrected(part.links, links)).id
                past_rulings.corrected[claim_id] = claim
                losers |= set() if values[claim.id].keep_sentence else {claim_id}
    has_cuts = any(each.item.startswith(_ECHOES) for each in standing)
    declined = {each.item for each in standing if each.kind == "declined" and has_cuts}
    past_rulings.withdrawals = await withdrawals_among(
        parts, links, snapshot.ontology, losers, declined=declined
    )
    past_rulings.left_out |= past_rulings.corrected.keys() | past_rulings.withdrawals.gone
    return past_rulings


def _is_a_split(ruling: Ruling) -> bool:
    """Where a split put a claim is not a matter of turning it down."""
    return ruling.kind == "declined" and bool(ruling.instead)


async def _follow(
    standing: list[Ruling],
    past_rulings: PastRulings,
    source_id: str,
    parts: BlobList[ProposedPart],
    links: Mapping[str, Link],
    snapshot: Snapshot,
) -> set[str]:
    """Adds what the rulings say of this version, and returns the claims and entities whose sentences go."""
    by_weight = sorted(standing, key=lambda ruling: bool(ruling.instead))
    declined = {ruling.item: ruling for ruling in by_weight if ruling.kind != "kept"}
    kept = {ruling.item: ruling for ruling in standing if ruling.kind == "kept"}
    held, alike = set(kept), defaultdict[str, set[str]](set)
    # By each declined claim's id, the ids under which this version makes it.
    met = defaultdict[str, set[str]](set)
    async for part in parts:
        own = corrected(part.links, links)
        past_rulings.left_out |= {link.id for link in own.values() if link.new} & declined.keys()
        claims = [resolved(claim, own) for claim in part.findings.claims]
        for claim in claims:
            for wording in _wordings(claim, source_id):
                alike[wording].add(claim.id)
        for claim_id, ids in (await _ids_over_time(claims, snapshot)).items():
            for ruling in (declined[key] for key in ids & declined.keys()):
                past_rulings.left_out.add(claim_id)
                held.add(ruling.instead or claim_id)
                met[ruling.item].add(claim_id)
            past_rulings.lifted += [kept.pop(key) for key in sorted(ids & kept.keys())]
        past_rulings.left_out |= {item.id for item in part.findings.declarations} & declined.keys()
    # The correction is withdrawn with the value that it corrects, which is proposed afresh if it comes back.
    past_rulings.lifted += [each for each in standing if each.kind == "corrected" and each.item not in met]
    relinked = _relinked(declined, met.keys(), alike)
    losers = set().union(*(ids for item, ids in (met | relinked).items() if _ECHOES + item in declined))
    losers |= {item for item in past_rulings.left_out if _ECHOES + item in declined}
    more = set().union(*relinked.values())
    held |= more
    past_rulings.left_out |= more
    async for stored in snapshot.claims_from(source_id):
        past_rulings.held |= {
            key for key, ids in (await _ids_over_time(stored, snapshot)).items() if ids & held
        }
    return losers


def _wordings(claim: Claim, source_id: str) -> set[str]:
    """Hashes of the claim with the source's names in the place of the ids."""
    rest = (
        claim.property,
        claim.negated,
        claim.valid_from,
        claim.valid_to,
        claim.object.unit,
        *claim.occurrence,
    )
    named = (
        (item.subject_mention, item.object_mention if claim.object.kind == "entity" else claim.object.value)
        for item in claim.evidence
        if item.source_id == source_id
    )
    return {digest(*names, *rest) for names in named if all(names)}


def _by_names(claim: Claim, source_id: str) -> list[str]:
    """A source that stops naming an entity loses its link to it, and may later be linked to another."""
    return [f"{wording}:{claim.id}" for wording in sorted(_wordings(claim, source_id))]


def _relinked(items: Iterable[str], met: Set[str], alike: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """Claims in the words of a declined one. If that one is made too, they are about a namesake."""
    found = defaultdict[str, set[str]](set)
    for wording, _, claim_id in (item.partition(":") for item in items):
        if claim_id and claim_id not in met:
            found[claim_id] |= alike.get(wording, set())
    return found


async def _ids_over_time(claims: Collection[Claim], snapshot: Snapshot) -> dict[str, set[str]]:
    """For each claim's id, all that it may have had before its entities were merged or split."""
    ids = {entity: [entity] for claim in claims for entity in claim.entities}
    for lineage in await snapshot.claims_about(ids, LINEAGE):
        ids[lineage.subject].append(lineage.object.value)
    found = {}
    for claim in claims:
        is_entity = claim.object.kind == "entity"
        targets = map(Value.entity, ids[claim.object.value]) if is_entity else [claim.object]
        found[claim.id] = {
            claim.model_copy(update={"subject": subject, "object": target}).id
            for subject, target in product(ids[claim.subject], targets)
        }
    return found
