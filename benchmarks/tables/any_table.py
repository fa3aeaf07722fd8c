"""WikiTableQuestions: each Wikipedia table in a KB of its own, loaded with no options."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

import livingkb
from benchmarks.tables.runs import Refused, Run, require_committed
from benchmarks.tables.scoring import Tally, ask


class _Question(BaseModel):
    question: str
    answers: list[str] | None


class _Table(BaseModel):
    id: str
    csv: str
    questions: list[_Question]

    def load(self, kb: livingkb.KB, folder: Path) -> None:
        path = folder / "table.csv"
        path.write_bytes(self.csv.encode())
        require_committed(kb.ingest(path, approve=True))


def any_table(run: Run) -> Iterator[Tally]:
    """The questions of a refused table count as missed."""
    tables = map(_Table.model_validate_json, run.lines("queries_wikitables.jsonl"))
    tally = Tally(run.part)
    for table in [table for table in tables if run.takes(table.id)][:: run.every]:
        lines = _score(run, table, tally)
        if run.show and lines:
            print(table.id, next(csv.reader(io.StringIO(table.csv))))
            print(*lines, sep="\n", flush=True)
    yield tally


def _score(run: Run, table: _Table, tally: Tally) -> list[str]:
    tally.tables += 1
    try:
        with run.kb("any_table/" + re.sub(r"\W", "_", table.id), table.load) as kb:
            results = [
                ask(kb, row.question, None if row.answers is None else [[each] for each in row.answers])
                for row in table.questions
            ]
    except Refused as refusal:
        tally.refused += 1
        tally.answerable += sum(row.answers is not None for row in table.questions)
        return [f"  refused: {refusal}"]
    for result in results:
        tally.add(result)
    return [result.line for result in results if result.is_shown(run.show)]
