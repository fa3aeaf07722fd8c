"""ProntoQA from its English: the context is ingested as prose, and the statement is asked as a question."""

import livingkb
from benchmarks.reasoning.scoring import Row


async def prontoqa(row: Row, kb: livingkb.AsyncKB) -> livingkb.Envelope:
    await kb.ingest(text=row.context, approve=True)
    name, _, said = row.statement.removesuffix(".").partition(" is ")
    return await kb.ask(f"Is {name} {said}?")
