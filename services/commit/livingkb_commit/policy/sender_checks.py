"""What keeps a diff from every rule, by who sent it and what people have done with its source."""

from collections.abc import AsyncIterator

from livingkb_contracts.admin.senders import POLICY, key_sender
from livingkb_contracts.diffs.review import NEVER_APPLIED
from livingkb_store.records.api_keys import ApiKeys
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository


async def objections_to_sender(record: DiffRecord, diff_repo: DiffRepository) -> AsyncIterator[str]:
    # Only a stale diff has signatures. Approving it whole would drop what its reviewer excluded.
    if any(not signature.by.startswith(POLICY) for signature in record.signatures.values()):
        yield "a reviewer has decided it before"
    if record.reconsider:
        yield "it asks again for what reviewers turned down"
    if await _key_revoked_since(record, diff_repo):
        yield "the key that it came with has been revoked"
    if objection := await _objection_from_earlier_versions(record, diff_repo):
        yield objection


async def _key_revoked_since(record: DiffRecord, diff_repo: DiffRepository) -> bool:
    return any(
        key_sender(key.name) == record.submitted_by and key.revoked and key.revoked >= record.created
        for key in await ApiKeys(diff_repo.records).keys()
    )


async def _objection_from_earlier_versions(record: DiffRecord, diff_repo: DiffRepository) -> str | None:
    """A sender picks its source id, and a version replaces all before it, whoever sent those."""
    async for earlier in _versions_before(record, diff_repo):
        version = f"version {earlier.version} of its source"
        if earlier.undone_by or earlier.purged:
            return f"{version} was {'purged' if earlier.purged else 'undone'}"
        if earlier.kind == "purge" and earlier.status not in NEVER_APPLIED:
            return f"{version} is a purge"
        if earlier.status == "rejected" and earlier.content_id == record.content_id:
            return f"the same content was rejected as {version}"
        # Whoever has a source read again does not become its sender.
        if earlier.status in NEVER_APPLIED or earlier.reextracted_for is not None:
            continue
        if earlier.submitted_by != record.submitted_by:
            return f"it would replace {version}, which {earlier.submitted_by or 'someone else'} submitted"
        # An excluded withdrawal leaves some of the version before in place.
        if earlier.status == "committed" and earlier.decision and not earlier.decision.exclude:
            break
    return None


async def _versions_before(record: DiffRecord, diff_repo: DiffRepository) -> AsyncIterator[DiffRecord]:
    """The latest first."""
    if source := record.source:
        for version in range(source.version - 1, 0, -1):
            yield await diff_repo.version(source.id, version)
