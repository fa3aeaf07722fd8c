"""The items of a diff, a part at a time, under the ids that its reviewer decides on."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence

from livingkb_contracts.claims import DOCUMENT, IDENTITY, STATEMENT
from livingkb_contracts.diffs import EntityView, Item, Listing
from livingkb_contracts.findings import Link
from livingkb_contracts.messages import Proposed
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.entities import merged
from livingkb_knowledge.linking import by_id, corrected, resolved, without
from livingkb_knowledge.sentences import claim_view, statement_view
from livingkb_store.ledger import Ledger, Withdrawn
from livingkb_store.records import DiffRecord


async def pages(
    record: DiffRecord, listing: Listing, first: int, ledger: Ledger, stored: Ontology
) -> AsyncIterator[tuple[Sequence[Item], int | None]]:
    """Each page from `first` on, with the number of the next. A diff that is not yet whole has none."""
    if record.digest is None:
        return
    if listing.startswith("withdrawn"):
        shelf = ledger.withdrawn(record.diff_id, record.digest)
        count = await shelf.count()
        for number in range(first, count):
            yield _stored(await shelf.get(number), listing), _after(number, count)
        return
    corrections = await ledger.corrections(record.diff_id, record.digest).get(0)
    restored = ledger.restored(record.diff_id, record.digest)
    count = record.parts + (await restored.count() if listing in ("claims", "statements") else 0)
    for number in range(first, count):
        if number >= record.parts:
            yield _stored(await restored.get(number - record.parts), listing), _after(number, count)
            continue
        part = await ledger.proposals(record.diff_id, record.attempt).get(number)
        await asyncio.sleep(
            0
        )  # A read from SQLite never gives way, and a long diff would keep questions waiting.
        ontology = stored.with_declarations(part.findings.declarations)
        links = corrected(part.links, corrections.links)
        yield (
            _items(without(part, links, set(corrections.hidden)), links, listing, ontology),
            _after(number, count),
        )


def _stored(page: Withdrawn, listing: Listing) -> Sequence[Item]:
    if listing.endswith("statements"):
        return page.statements
    return page.names if listing == "withdrawn_names" else page.claims


def _after(number: int, count: int) -> int | None:
    return number + 1 if number + 1 < count else None


def _items(part: Proposed, links: Mapping[str, Link], listing: Listing, ontology: Ontology) -> Sequence[Item]:
    if listing == "quarantined":
        return part.findings.quarantined
    if listing == "entities":
        return _entities(part, links, ontology)
    repeated = set(part.repeated)
    fresh = (claim for position, claim in enumerate(part.findings.claims) if position not in repeated)
    claims = by_id(resolved(claim, links) for claim in fresh if claim.property not in IDENTITY).values()
    if listing == "statements":
        return [statement_view(claim) for claim in claims if claim.property == STATEMENT]
    labels = {link.id: link.label for link in links.values()}
    return [claim_view(claim, ontology, labels) for claim in claims if claim.property != STATEMENT]


def _entities(part: Proposed, links: Mapping[str, Link], ontology: Ontology) -> list[EntityView]:
    views: dict[str, EntityView] = {}
    for mention in part.findings.entities:
        if mention.type != DOCUMENT:
            link = links[mention.id]
            views[link.id] = merged(
                views.get(link.id) or EntityView(id=link.id, new=link.new), mention, ontology
            )
    return list(views.values())
