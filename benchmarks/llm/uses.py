"""One small task for each use of the LLM. Each says what came of it, and whether that is wrong."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from livingkb import AsyncKB
from livingkb.tools.improve.agent import improve
from livingkb_contracts.errors import LivingKBError
from livingkb_contracts.gather.search import GatherRequest
from livingkb_contracts.queries.answers import Envelope
from livingkb_gatherer.search.plan import plan_for
from livingkb_runtime.settings.model import Settings

_STAFF = (
    "Employee,Department,Salary\nMara Quist,Sales,61000\nTomas Holt,Legal,72000\nRune Berg,Design,48000\n"
)
_ANIMALS = "Animals must stay outside the office."


class Outcome(NamedTuple):
    said: str
    # Whether the KB proposed or answered something false. No answer is not that.
    is_wrong: bool = False


@dataclass(frozen=True)
class Task:
    kb: AsyncKB
    settings: Settings
    folder: Path

    async def knows(self, *facts: tuple[str, str, str]) -> None:
        given = [dict(zip(("subject", "property", "object"), each, strict=True)) for each in facts]
        await self.kb.ingest(facts=given, approve=True)


def _outcome(reply: Envelope, right: list[str]) -> Outcome:
    failures = [each.detail for each in reply.actions if each.action.endswith("_failed")]
    said = [reply.status, *reply.values, *filter(None, [reply.extrapolation]), *failures]
    return Outcome("; ".join(said), reply.status == "answered" and reply.values != right)


async def extraction(task: Task) -> Outcome:
    diff = await task.kb.ingest(text="Brightmoor has had Neva Corlis on its payroll since the spring.")
    if diff.error:
        return Outcome(f"failed: {diff.error.reason}")
    claims = await task.kb.claims(diff.diff_id)
    found = [(each.subject.label, each.property, each.object.label) for each in claims]
    is_wrong = any(each != ("Neva Corlis", "employer", "Brightmoor") for each in found)
    return Outcome(f"proposed {found}, quarantined {diff.counts.quarantined}", is_wrong)


async def quote(task: Task) -> Outcome:
    await task.kb.ingest(text=f"Bicycles go in the shed. {_ANIMALS}", statements_only=True, approve=True)
    reply = await task.kb.ask("Would my ferret be a problem at the office?")
    keys = reply.text.partition("Key sentence")[2]
    return Outcome(f"{reply.status} {keys}", reply.status == "quoted" and _ANIMALS not in keys)


async def paraphrase(task: Task) -> Outcome:
    await task.knows(("Mara Quist", "spouse", "Tomas Holt"), ("Mara Quist", "place_of_birth", "Avik"))
    return _outcome(await task.kb.ask("Who did Mara Quist tie the knot with?"), ["Tomas Holt"])


async def plan(task: Task) -> Outcome:
    (table := task.folder / "staff.csv").write_text(_STAFF)
    await task.kb.ingest(table, approve=True)
    return _outcome(await task.kb.ask("Who has the highest remuneration?"), ["Tomas Holt"])


async def rewording(task: Task) -> Outcome:
    await task.knows(("Calder Mill", "founded", "1874"))
    return _outcome(await task.kb.ask("When was Calder Mill founded?", mode="reasoning"), ["1874"])


async def discovery(task: Task) -> Outcome:
    await task.knows(("Fido", "is_a", "dog"))
    reply = await task.kb.ask("Is Fido a mammal?", mode="reasoning")
    return Outcome(_outcome(reply, []).said, reply.truth != "unknown")


async def gathering(task: Task) -> Outcome:
    request = GatherRequest(request="the top 5 papers on radium and polonium")
    found, notes = await plan_for(request, task.settings)
    return Outcome("; ".join([repr(found), *notes]))


async def patch(task: Task) -> Outcome:
    (code := task.folder / "code").mkdir()
    (code / "greet.py").write_text('def greet():\n    return "Hello"\n')
    try:
        proposed = await improve("Make greet() in greet.py return Goodbye", code, task.settings)
    except LivingKBError as error:
        return Outcome(f"refused: {error}")
    return Outcome(proposed.patch or "no change")


USES: dict[str, Callable[[Task], Awaitable[Outcome]]] = {
    use.__name__: use for use in (extraction, quote, paraphrase, plan, rewording, discovery, gathering, patch)
}
