"""`demo`: the whole path, on the bundled samples."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from livingkb.api.sync import KB
from livingkb.cli.commands.operate import serve as serving
from livingkb.cli.options import Json, working
from livingkb.cli.render.answers import say_answer
from livingkb.cli.render.diffs import say_diff, say_summary
from livingkb.cli.render.output import say, say_json
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.errors import LivingKBError
from livingkb_contracts.queries.answers import Envelope

SAMPLES = Path(__file__).parents[2] / "samples"

_FIRST_QUESTION = "When was Calder Mill founded?"
_QUESTIONS = (
    _FIRST_QUESTION,
    "Who founded Calder Mill?",
    "Where is Lorne Ferry headquartered?",
    "What is the staff count of Pellam Works?",
    "What is fulling?",
    "Where did Avi Strand die?",
    "Who founded Sarn Foundry?",
)


def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Then serve the demo's KB and its pages.")] = False,
    port: serving.Port = serving.CONSOLE_PORT,
    folder: Annotated[
        Path | None, typer.Option("--kb", metavar="DIR", help="Keep the KB here, not in a scratch folder.")
    ] = None,
    as_json: Json = False,
) -> None:
    """In a scratch KB: ingest some samples, show a diff, approve it and ask questions."""
    with TemporaryDirectory(prefix="livingkb-demo-") as scratch:
        folder = folder or Path(scratch)
        with working(folder, None) as kb:
            tour = _Tour(kb, narrated=not as_json)
            tour.run()
        if as_json:
            say_json({"diffs": tour.diffs, "answers": tour.answers})
        if serve:
            serving.serve(port=port, folder=folder, as_json=as_json)


class _Tour:
    def __init__(self, kb: KB, *, narrated: bool) -> None:
        self._kb, self._narrated = kb, narrated
        self.diffs: list[Diff] = []
        self.answers: list[Envelope] = []

    def run(self) -> None:
        self._step("1. A document becomes a proposed diff")
        diff = self._ingest("calder_mill.md")
        if self._narrated:
            say_diff(self._kb, diff)
        self._step("2. Until someone approves it, none of it is known")
        self._ask(_FIRST_QUESTION)
        self._step("3. Approve it, and then a table, some facts and a TopicCard")
        self._approve(diff)
        self._approve(self._ingest("firms.csv", type="Organization"))
        self._approve(self._ingest("people.jsonl"))
        self._approve(self._ingest("fulling.json"))
        self._step("4. Each answer cites its source, or says that it is not known")
        for question in _QUESTIONS:
            self._ask(question)

    def _ingest(self, name: str, type: str | None = None) -> Diff:
        diff = self._kb.ingest(SAMPLES / name, source_id=name, type=type)
        if diff.error:
            raise LivingKBError(f"{name}: {diff.error.reason}")
        return diff

    def _approve(self, diff: Diff) -> None:
        self.diffs.append(self._kb.approve(diff.diff_id, digest=diff.digest))
        if self._narrated:
            say_summary(self.diffs[-1])

    def _ask(self, question: str) -> None:
        self.answers.append(self._kb.ask(question))
        if self._narrated:
            say(f"\n> {question}", fg="cyan")
            say_answer(self.answers[-1])

    def _step(self, title: str) -> None:
        if self._narrated:
            say(f"\n{title}", bold=True)
