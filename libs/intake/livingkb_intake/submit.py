"""Intake: record a submission, number it among its source's versions, and keep its parts."""

import asyncio
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO

from livingkb_contracts.admin.audiences import are_held, holding
from livingkb_contracts.base import digest
from livingkb_contracts.diffs.parts import SourcePart
from livingkb_contracts.diffs.review import Kind, Receipt
from livingkb_contracts.diffs.sources import FileOptions, Origin
from livingkb_contracts.errors import InvalidInput, WrongState, full_disk_as_outage
from livingkb_contracts.knowledge.claims import Source
from livingkb_documents.drafts import Draft
from livingkb_intake.audiences import audience_after, audience_in_force, own_to
from livingkb_runtime.telemetry.tracing import current_traceparent, span
from livingkb_store.records.blobs import pack
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.lifecycle import begun
from livingkb_store.records.page_images import PageImages
from livingkb_store.records.tombstones import content_prefix

_SPOOL_BYTES = 8_000_000
_SET_ASIDE = 0


@dataclass(frozen=True)
class Cover:
    """What is recorded about a submission besides its content."""

    kind: Kind = "source"
    # Who sent it, as the system saw it, and never as the sender says.
    by: str | None = None
    reason: str | None = None
    # Outside producers bring their own.
    diff_id: str | None = None
    producer_version: int | None = None
    # Whether content that was rejected or undone is proposed once more.
    insist: bool = True
    # Who asked the gatherer for it.
    requested_by: str | None = None
    # Of a file, as `DiffRecord` keeps them.
    options: FileOptions | None = None
    given_title: str | None = None
    resembles: Sequence[str] = ()
    # As `Source` has it.
    deep_link: str | None = None
    # The audiences that it takes to see the diff, besides its source's.
    also_needs: Sequence[str] = ()


async def take_in(draft: Draft, diff_repo: DiffRepository, cover: Cover) -> Receipt:
    """Returns once the submission is durable."""
    with span("submit") as current, full_disk_as_outage(), SpooledTemporaryFile(_SPOOL_BYTES) as spool:
        # The whole source is read and checked before any of it is stored.
        content_hash, sizes = await asyncio.to_thread(_spool, draft, spool)
        origin = draft.origin
        source_id = origin.source_id or f"sha256:{own_to(origin.audience, content_hash[:24])}"
        with holding(None):
            latest = await diff_repo.records.latest(source_id)
        credits = origin.model_dump(exclude={"source_id", "audience"}) | {"deep_link": cover.deep_link}
        former = await audience_in_force(latest, diff_repo.records)
        audience = audience_after(origin.audience, source_id, former, latest)
        source = Source(id=source_id, version=_SET_ASIDE, audience=audience, **credits)
        content_id = content_prefix(source_id) + digest(
            source.model_dump(exclude_defaults=True), content_hash
        )
        parts = diff_repo.source_parts(content_id)
        if await parts.count() < len(sizes):
            await parts.fill(_unspool(spool, sizes))
        images = PageImages(diff_repo.records, content_id)
        version = ((latest and latest.version) or 0) + 1
        await images.keep(draft.page_images, version)
        fresh = DiffRecord(
            diff_id=cover.diff_id or "",
            kind=cover.kind,
            submitted_by=cover.by,
            requested_by=cover.requested_by,
            reason=cover.reason,
            source=source,
            former_audience=former,
            also_needs=tuple(cover.also_needs),
            options=cover.options,
            given_title=cover.given_title,
            resembles=await _seen_by(audience, cover.resembles, diff_repo),
            producer_version=cover.producer_version,
            content_id=content_id,
            parts=len(sizes),
            traceparent=current_traceparent(),
        )
        recorded = None
        while recorded is None:
            recorded = await _record(fresh, source, diff_repo, cover.insist)
        # A purge of the same content may have taken the parts before they were on record.
        if await parts.count() < len(sizes) and not (await diff_repo.get(recorded)).purged:
            await parts.fill(_unspool(spool, sizes))
            await images.keep(draft.page_images, version)
        current.set_attribute("livingkb.diff_id", recorded)
        return Receipt(source_id=source_id, diff_id=recorded)


async def _seen_by(audience: str | None, source_ids: Sequence[str], diff_repo: DiffRepository) -> list[str]:
    """A diff may name only the sources that all its readers see, and its sender may see more."""
    with holding(filter(None, [audience])):
        return [key for key in source_ids if await diff_repo.records.latest(key)]


async def _record(fresh: DiffRecord, source: Source, diff_repo: DiffRepository, insist: bool) -> str | None:
    """The id of the diff that stands for this submission, or None if a rival write came first."""
    if fresh.diff_id and (taken := await diff_repo.records.get(fresh.diff_id)):
        if taken.content_id == fresh.content_id:
            return taken.diff_id
        if taken.source is not None:
            raise WrongState(f'the diff_id "{fresh.diff_id}" was already used for other content')
        # An unreadable message left only its failure under this id.
        fresh = fresh.model_copy(update={"serial": taken.serial + 1})
    latest = await _latest(fresh, diff_repo)
    if latest and _is_older(fresh, latest):
        record = begun(fresh, "supersede")
    elif latest and not insist and latest.content_id == fresh.content_id and not latest.purged:
        return latest.diff_id
    elif latest and (same := await _repeated(fresh, latest, diff_repo)):
        if _is_older(latest, fresh) or (
            latest.producer_version is None and fresh.producer_version is not None
        ):
            raised = {"producer_version": fresh.producer_version, "serial": latest.serial + 1}
            if not await diff_repo.save(latest.model_copy(update=raised), latest.status):
                return None
        if not fresh.diff_id:
            return same.diff_id
        record = begun(fresh, "nothing_new")
    else:
        record = _next_version(fresh, source, latest)
    return record.diff_id if await diff_repo.save(record) else None


async def _latest(fresh: DiffRecord, diff_repo: DiffRepository) -> DiffRecord | None:
    with holding(None):
        latest = await diff_repo.records.latest(fresh.known_source.id)
    in_force = await audience_in_force(latest, diff_repo.records)
    if in_force not in (fresh.former_audience, fresh.known_source.audience):
        raise WrongState("the source was given another audience meanwhile; submit it again")
    return latest


async def take_again(
    fresh: DiffRecord, source: Source, latest: DiffRecord, diff_repo: DiffRepository
) -> Receipt | None:
    """Record stored parts as the version after `latest`. None if a rival write came first."""
    details = {"traceparent": current_traceparent(), "former_audience": source.audience}
    record = _next_version(fresh.model_copy(update=details), source, latest)
    return Receipt(source_id=source.id, diff_id=record.diff_id) if await diff_repo.save(record) else None


async def take_for(audience: str, stored: DiffRecord, diff_repo: DiffRepository, by: str) -> Receipt:
    """Submit a stored version again, for another audience."""
    source, images = stored.known_source, PageImages(diff_repo.records, stored.content_id)
    credits = source.model_dump(include={"title", "url", "authors", "year"})
    index = await images.index()
    draft = Draft(
        Origin(source_id=source.id, audience=audience, **credits),
        [part.content async for part in diff_repo.source_parts(stored.content_id)],
        [await images.page(number) for number in (index.spans if index else ())],
    )
    cover = Cover(by=by, options=stored.options, given_title=stored.given_title, deep_link=source.deep_link)
    return await take_in(draft, diff_repo, cover)


async def _repeated(fresh: DiffRecord, latest: DiffRecord, diff_repo: DiffRepository) -> DiffRecord | None:
    """The diff that already stands for this content. Re-extractions since then make no difference."""
    submitted = latest
    while submitted.reextracted_for is not None and submitted.source:
        with holding(None):
            submitted = await diff_repo.version(submitted.source.id, submitted.source.version - 1)
    seen = (record for record in (submitted, latest) if are_held(record.audiences))
    return next((record for record in seen if _repeats(fresh, record)), None)


def _next_version(fresh: DiffRecord, source: Source, latest: DiffRecord | None) -> DiffRecord:
    version = ((latest and latest.version) or 0) + 1
    inherited = latest.producer_version if latest else None
    return begun(
        fresh.model_copy(update={"diff_id": fresh.diff_id or digest(fresh.content_id, version)[:16]}),
        "resend",
        source=source.model_copy(update={"version": version}),
        producer_version=inherited if fresh.producer_version is None else fresh.producer_version,
    )


def _is_older(first: DiffRecord, second: DiffRecord) -> bool:
    one, other = first.producer_version, second.producer_version
    return one is not None and other is not None and one < other


def _repeats(fresh: DiffRecord, latest: DiffRecord) -> bool:
    # A producer cannot call `retry`, so its new diff_id for failed content is a new try.
    tries_again = latest.status == "rejected" or (latest.status == "failed" and bool(fresh.diff_id))
    # A purge has the content of a retraction.
    same = latest.content_id == fresh.content_id and (latest.kind == "purge") == (fresh.kind == "purge")
    return same and not (tries_again or latest.undone_by or latest.purged)


def _spool(draft: Draft, spool: IO[bytes]) -> tuple[str, list[int]]:
    content_hash, sizes = hashlib.sha256(), []
    for content in draft.parts:
        # Without defaults, so that a field added in a later release leaves old content's hash alone.
        content_hash.update(f"{content.kind}{content.model_dump_json(exclude_defaults=True)}".encode())
        sizes.append(spool.write(pack(SourcePart(content=content))))
    if not sizes:
        raise InvalidInput("the source is empty")
    return content_hash.hexdigest(), sizes


def _unspool(spool: IO[bytes], sizes: list[int]) -> Iterator[bytes]:
    spool.seek(0)
    return (spool.read(size) for size in sizes)
