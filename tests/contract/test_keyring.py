"""API keys on both stores."""

import asyncio
import zlib

import pytest

from livingkb_contracts.errors import InvalidInput, NotFound, WrongState
from livingkb_store.records.api_keys import ApiKeys, hashed


async def test_a_secret_is_stored_only_as_a_hash_and_every_replica_sees_its_revocation(store, open_store):
    keyring = ApiKeys(store.records)
    key, secret = await keyring.create("crm")
    async with open_store() as other:
        replica = ApiKeys(other.records)
        assert await replica.by_hash() == {hashed(secret): key}
        revoked = await keyring.revoke("crm")
        successor, new_secret = await keyring.create("crm")
        assert await replica.by_hash() == {hashed(secret): revoked, hashed(new_secret): successor}
        assert await replica.keys() == [revoked, successor]
    pages = [zlib.decompress(page.body).decode() for page in await store.records.pages("keys", limit=9)]
    assert [secret[-20:] in page for page in pages] == [False, False, False]


async def test_rival_writers_lose_no_key_and_share_no_name(store):
    keyring = ApiKeys(store.records)
    made = await asyncio.gather(*map(keyring.create, "abcabc"), return_exceptions=True)
    secrets = [outcome[1] for outcome in made if not isinstance(outcome, WrongState)]
    keys = await keyring.by_hash()
    assert sorted(keys[hashed(secret)].name for secret in secrets) == ["a", "b", "c"]
    with pytest.raises(NotFound, match='no key "d"'):
        await keyring.revoke("d")
    with pytest.raises(InvalidInput, match="a key's name is"):
        await keyring.create("d\n")
