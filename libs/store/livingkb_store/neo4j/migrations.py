"""Creating the database's schema, or bringing it to the current format. Every service may be at it at once.

Neo4j cannot change data and schema in one transaction. So the data goes first, all or nothing, and that
transaction notes in the head's `schema_from` that the schema is still to follow. Work that is too large for
one transaction comes before both, in batches that each leave a sound database of the old format.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from importlib.resources import files

from neo4j import AsyncManagedTransaction
from neo4j.exceptions import ClientError, Neo4jError

from livingkb_contracts.errors import LivingKBError
from livingkb_store import format_version
from livingkb_store.neo4j import format_2
from livingkb_store.neo4j.database import Neo4jDatabase


@dataclass(frozen=True)
class MigrationStep:
    data: Callable[[AsyncManagedTransaction], Awaitable[object]] | None = None
    # Each may be run twice, so it says IF EXISTS or IF NOT EXISTS.
    schema: tuple[str, ...] = ()
    # It may be interrupted and repeated, and run in several processes at once.
    batches: Callable[[Neo4jDatabase], Awaitable[None]] | None = None


STEPS: dict[int, MigrationStep] = {2: MigrationStep(format_2.finish, format_2.SCHEMA, format_2.prepare)}

_WHAT = "the Neo4j database"
_SCHEMA_RACES = ("AlreadyExists", "EquivalentSchemaRule")
_HEAD = "MATCH (h:Head {id: 'head'})"


async def prepare(database: Neo4jDatabase) -> None:
    heads = await database.read(f"{_HEAD} RETURN h.format AS format")
    if not heads:
        await _create(database)
    elif steps := format_version.steps_from(heads[0]["format"], STEPS, _WHAT):
        with format_version.upgrading(_WHAT):
            for batches in filter(None, (step.batches for step in steps)):
                await batches(database)
            await database.transact(_upgrade_data)
    await _upgrade_schema(database)


async def _create(database: Neo4jDatabase) -> None:
    schema = files(__package__).joinpath("schema.cypher").read_text(encoding="utf-8")
    await _change_schema(database, schema.split(";"))
    await database.write(
        """MERGE (h:Head {id: 'head'})
        ON CREATE SET h.revision = 0, h.written = 0, h.ontology_revision = 0, h.format = $format""",
        format=format_version.CURRENT,
    )


async def _upgrade_data(transaction: AsyncManagedTransaction) -> None:
    # Setting a property takes the node's write lock, so the format read after it is current.
    locked = await transaction.run(f"{_HEAD} SET h.locked = true REMOVE h.locked RETURN h.format")
    (found,) = await locked.value()
    steps = format_version.steps_from(found, STEPS, _WHAT)
    for step in steps:
        if step.data:
            await step.data(transaction)
    if steps:
        await transaction.run(
            f"{_HEAD} SET h.schema_from = coalesce(h.schema_from, $found), h.format = $format",
            found=found,
            format=format_version.CURRENT,
        )


async def _upgrade_schema(database: Neo4jDatabase) -> None:
    (head,) = await database.read(f"{_HEAD} RETURN h.schema_from AS found")
    if head["found"] is None:
        return
    steps = format_version.steps_from(head["found"], STEPS, _WHAT)
    try:
        await _change_schema(database, (statement for step in steps for statement in step.schema))
    except Neo4jError as error:
        raise LivingKBError(
            f"{_WHAT} is in format {format_version.CURRENT} but for its schema, "
            f"which is tried again at each start: {error}"
        ) from error
    await database.write(f"{_HEAD} REMOVE h.schema_from")


async def _change_schema(database: Neo4jDatabase, statements: Iterable[str]) -> None:
    for statement in statements:
        try:
            await database.write(statement)
        except ClientError as error:
            if not any(race in (error.code or "") for race in _SCHEMA_RACES):
                raise
    await database.write("CALL db.awaitIndexes()")
