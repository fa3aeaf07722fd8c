"""The store that the settings name."""

from contextlib import AbstractAsyncContextManager

from livingkb_contracts.errors import InvalidInput
from livingkb_runtime.settings.model import Settings
from livingkb_store.stores import Store


def open_cluster_store(settings: Settings) -> AbstractAsyncContextManager[Store]:
    from livingkb_store.neo4j import open_neo4j

    if not settings.neo4j_uri:
        raise InvalidInput("set LIVINGKB_NEO4J_URI to the database's address, such as bolt://localhost:7687")
    return open_neo4j(
        settings.neo4j_uri, settings.neo4j_auth, settings.neo4j_ca_file, settings.neo4j_database
    )
