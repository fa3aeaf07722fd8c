"""python -m benchmarks.speed.handler PORT ENVELOPE [NEO4J_URI]

The baseline for answers: a FastAPI handler that returns a constant envelope, or makes one indexed read first.
"""

import sys

import uvicorn
from fastapi import FastAPI
from neo4j import AsyncGraphDatabase

from livingkb_contracts.queries.answers import Envelope, Question
from livingkb_runtime.gc_tuning import collect_less_often


def main(port: str, reply: str, neo4j_uri: str | None = None) -> None:
    app, envelope = FastAPI(), Envelope.model_validate_json(reply)
    driver = AsyncGraphDatabase.driver(neo4j_uri, telemetry_disabled=True) if neo4j_uri else None

    @app.post("/v1/ask")
    async def ask(question: Question) -> Envelope:
        if driver:
            entity_id = "_".join(question.question.lower().split()[2:4])
            async with driver.session(database="neo4j") as session:
                found = await session.run("MATCH (e:Entity {id: $id}) RETURN e.id", id=entity_id)
                await found.single(strict=True)
        return envelope

    collect_less_often()
    uvicorn.run(app, port=int(port), lifespan="off", log_config=None, access_log=False)


main(*sys.argv[1:])
