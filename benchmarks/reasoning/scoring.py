"""What the two data sets share: their rows, an empty KB for each, and the counting."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

import livingkb
from livingkb_contracts.errors import GuardrailViolation
from livingkb_contracts.knowledge.proofs import Step
from livingkb_knowledge.inference import replay
from livingkb_store.graph.snapshot import Graph
from livingkb_store.sqlite import open_sqlite


class Row(BaseModel):
    id: str
    context: str
    statement: str
    answer: str


Solver = Callable[[Row, livingkb.AsyncKB], Awaitable[livingkb.Envelope | livingkb.QueryResult]]


async def scored(file: Path, solve: Solver) -> AsyncIterator[str]:
    """A line for each row that is not right, and then the totals."""
    rows = [Row.model_validate_json(line) for line in file.read_text(encoding="utf-8").splitlines()]
    counts: Counter[str] = Counter()
    for row in rows:
        with TemporaryDirectory() as folder:
            async with livingkb.open_async(folder) as kb:
                reply = await solve(row, kb)
            truth = reply.truth or "unknown"
            if truth != "unknown":
                counts["proofs"] += 1
                counts["replayed"] += await _replays(reply.proof, Path(folder))
        outcome = "right" if truth == row.answer else "unanswered" if truth == "unknown" else "wrong"
        counts[outcome] += 1
        if outcome != "right":
            yield f"{row.id}: {reply.truth}, not {row.answer}"
    yield (
        f"all: {counts['right'] / len(rows):.1%} right ({counts['right']}/{len(rows)}), "
        f"{counts['wrong']} wrong, {counts['unanswered']} unanswered; "
        f"{counts['replayed']} of {counts['proofs']} proofs replay"
    )


async def _replays(proof: Sequence[Step], folder: Path) -> bool:
    async with open_sqlite(folder) as store:
        try:
            await replay(proof, await Graph(store.reader).snapshot())
        except GuardrailViolation:
            return False
    return bool(proof)
