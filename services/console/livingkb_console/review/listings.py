"""The items of a diff, a part at a time, under the ids that its reviewer decides on."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence

from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import EntityView, Item, Listing
from livingkb_contracts.knowledge.claims import DOCUMENT, IDENTITY, STATEMENT, Claim, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.structs import plain
from livingkb_knowledge.entities import merged
from livingkb_knowledge.render.claims import claim_view, statement_view
from livingkb_knowledge.resolution.apply_links import by_id, corrected, resolved, without
from livingkb_knowledge.text.elision import Cutter
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import Adjustments, DiffRepository, Withdrawn


async def pages(
    record: DiffRecord, listing: Listing, first: int, diff_repo: DiffRepository, stored: Ontology
) -> AsyncIterator[tuple[Sequence[Item], int | None]]:
    """Each page from `first` on, with the number of the next. A diff that is not yet whole has none."""
    if record.digest is None:
        return
    if listing.startswith("withdrawn"):
        shelf = diff_repo.withdrawn(record.diff_id, record.digest)
        count = await shelf.count()
        for number in range(first, count):
            yield _stored(await shelf.get(number), listing), _after(number, count)
        return
    adjustments = await diff_repo.adjustments(record.diff_id, record.digest).get(0)
    restored = diff_repo.restored(record.diff_id, record.digest)
    count = record.parts + (await restored.count() if listing in ("claims", "statements") else 0)
    for number in range(first, count):
        if number >= record.parts:
            yield _stored(await restored.get(number - record.parts), listing), _after(number, count)
            continue
        part = await diff_repo.parts(record, as_reviewed=True).get(number)
        await asyncio.sleep(
            0
        )  # A read from SQLite never gives way, and a long diff would keep questions waiting.
        ontology = stored.with_declarations(part.findings.declarations)
        links = corrected(part.links, adjustments.links)
        yield (
            _items(without(part, links, set(adjustments.hidden)), links, listing, ontology, adjustments),
            _after(number, count),
        )


def _stored(page: Withdrawn, listing: Listing) -> Sequence[Item]:
    if listing.endswith("statements"):
        return page.statements
    return page.names if listing == "withdrawn_names" else page.claims


def _after(number: int, count: int) -> int | None:
    return number + 1 if number + 1 < count else None


def _items(
    part: ProposedPart, links: Mapping[str, Link], listing: Listing, ontology: Ontology, seen: Adjustments
) -> Sequence[Item]:
    if listing == "quarantined":
        return part.findings.quarantined
    if listing == "entities":
        return _entities(part, links, ontology)
    fresh = _fresh(part, links, seen)
    if listing == "statements":
        # Under the whole passage's id, which is the same however many sentences it loses.
        views = {key: statement_view(claim) for key, claim in fresh.items() if claim.property == STATEMENT}
        return [view.model_copy(update={"id": key}) for key, view in views.items()]
    labels = {link.id: link.label for link in links.values()}
    return [claim_view(claim, ontology, labels) for claim in fresh.values() if claim.property != STATEMENT]


def _fresh(part: ProposedPart, links: Mapping[str, Link], seen: Adjustments) -> dict[str, Claim]:
    """What the source's last version did not say, less the sentences that reviewers withdrew from that."""
    cutter, repeated, unchanged = Cutter(seen.withdrawn_quotes), set(part.repeated), set(seen.unchanged)
    claims = (
        resolved(claim, links)
        for position, claim in enumerate(part.findings.claims)
        if claim.property not in IDENTITY and (position not in repeated or cutter.remainder(claim) != [claim])
    )
    return {
        key: rest[0]
        for key, claim in by_id(claims).items()
        if key not in unchanged and (rest := cutter.remainder(claim))
    }


def _entities(part: ProposedPart, links: Mapping[str, Link], ontology: Ontology) -> list[EntityView]:
    named: dict[str, tuple[Entity, bool]] = {}
    for mention in part.findings.entities:
        if mention.type != DOCUMENT:
            link = links[mention.id]
            entity, new = named.get(link.id) or (Entity(id=link.id), link.new)
            named[link.id] = merged(entity, mention, ontology), new
    return [EntityView(**plain(entity), new=new) for entity, new in named.values()]
