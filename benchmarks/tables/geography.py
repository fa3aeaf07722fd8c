"""GeoQuery: people's questions about five tables of US geography, with a curator's ontology."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

import livingkb
from benchmarks.tables.runs import Run, require_committed
from benchmarks.tables.scoring import Tally, ask
from livingkb_contracts.diffs.sources import Fact

_TABLES = ("states", "cities", "rivers", "mountains", "lakes")
_ALIASES = ("US", "USA", "America")


class _Row(BaseModel):
    question: str
    answers: list[str | int | float] | None


def geography(run: Run) -> Iterator[Tally]:
    """Ask one KB of all five tables. A question whose gold is null must not be answered."""
    tally = Tally(run.part)
    with run.kb("geography", lambda kb, _: _load(kb, run.data / "geo")) as kb:
        for row in map(_Row.model_validate_json, run.lines("queries_geo.jsonl")):
            if run.takes(row.question):
                gold = None if row.answers is None else [[str(answer)] for answer in row.answers]
                tally.add(result := ask(kb, row.question, gold))
                if result.is_shown(run.show):
                    print(result.line)
    yield tally


def _load(kb: livingkb.KB, folder: Path) -> None:
    require_committed(kb.apply_ontology(folder / "ontology.yaml", approve=True))
    for name in _TABLES:
        path = folder / f"{name}.csv"
        first_header = path.read_text(encoding="utf-8").partition(",")[0]
        require_committed(kb.ingest(path, type=first_header, name_column=first_header, approve=True))
    aliases = [Fact(subject="United States", property="alias", object=alias) for alias in _ALIASES]
    require_committed(kb.ingest(facts=aliases, approve=True))
