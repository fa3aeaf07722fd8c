"""Which of Neo4j's databases holds the KB. The tests' server has none that is named neo4j."""

import pytest

from livingkb.cluster_store import open_cluster_store
from livingkb_contracts.errors import InvalidInput
from livingkb_runtime.settings.model import Settings
from tests.support.servers import NEO4J_DATABASE


def opened(server, scheme="bolt", **given):
    user, password = server.auth or ("neo4j", None)
    uri = server.uri.replace("bolt", scheme, 1)
    return open_cluster_store(Settings(neo4j_uri=uri, neo4j_user=user, neo4j_password=password, **given))


async def test_the_home_database_is_used_or_the_one_that_is_named(empty_neo4j):
    assert empty_neo4j.query("SHOW HOME DATABASE YIELD name") == [{"name": NEO4J_DATABASE}]
    async with opened(empty_neo4j) as store:
        await store.records.put("shelf", {0: b"wool"})
    for given in ({"neo4j_database": NEO4J_DATABASE.upper()}, {"scheme": "neo4j"}):
        async with opened(empty_neo4j, **given) as store:
            assert await store.records.pages("shelf", limit=9) == [("shelf", 0, b"wool")]


@pytest.mark.parametrize("name", ["neo4j", "system"])
async def test_a_database_that_is_missing_is_an_error_and_is_not_waited_for(neo4j, name):
    with pytest.raises(InvalidInput, match=f'"{name}".*LIVINGKB_NEO4J_DATABASE.*: {NEO4J_DATABASE}$'):
        async with opened(neo4j, neo4j_database=name):
            pass
