"""One question at one revision, and what has been worked out for it so far."""

from collections.abc import Awaitable, Collection
from dataclasses import replace

from livingkb_answer.execute.omissions import Omissions
from livingkb_answer.execute.summaries import Summaries
from livingkb_answer.execute.values import Values
from livingkb_answer.parse.times import EVER, PRESENT
from livingkb_answer.parse.vocabulary import asks_about_the_past
from livingkb_answer.resolve.resolution import Meaning, Names, preferred, without_bare_capitals
from livingkb_answer.workload import T, Work, Workload
from livingkb_contracts.queries.answers import Action, DiscoveryAction, Question
from livingkb_contracts.queries.plan import Plan
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Snapshot


class QuestionContext:
    def __init__(
        self,
        question: Question,
        snapshot: Snapshot,
        settings: Settings,
        summaries: Summaries,
        *,
        quoting: bool = True,
    ) -> None:
        self._workload = Workload(snapshot.reader)
        self.question, self.limits = question, settings
        self.snapshot = snapshot.through(self._workload.reader)
        # Whether statements are searched.
        self.quoting = quoting
        # Of a follow-up, the words that a quote must have.
        self.focus = ""
        self.names = Names(self.snapshot, settings.models_dir)
        self.values = Values(self.snapshot, settings.max_reasoning_steps, summaries)
        # Of the readings that settled nothing.
        self.omissions = Omissions()
        self.tense = EVER if asks_about_the_past(question.question) else PRESENT
        self.actions: list[Action | DiscoveryAction] = []
        # The plan that settled the question, and the noun that only a guess made its rows'.
        self.plan: Plan | None = None
        self.guessed_noun: str | None = None

    def run(self, work: Work[T], *, is_heavy: bool = False) -> Awaitable[T]:
        """For all that may read many claims. See `Workload.run`."""
        return self._workload.run(work, self.values.restart, is_heavy=is_heavy)

    def did(self, action: str, detail: str) -> None:
        self.actions.append(Action(action=action, detail=detail))

    async def meant(
        self, name: str, types: Collection[str], *, only_name: bool = True, as_capital: bool = False
    ) -> Meaning | None:
        """The question's `entity_id` picks among namesakes. Of two names, it need only fit one."""
        meaning = self.names.meanings.get(name)
        if meaning is None or meaning.is_given:
            return meaning
        if self.question.entity_id:
            chosen = [entity for entity in meaning.entities if entity.id == self.question.entity_id]
            if chosen or only_name:
                return Meaning(chosen, meaning.inexact) if chosen else None
        if len(meaning.entities) > 1 and not as_capital:
            meaning = replace(meaning, entities=await without_bare_capitals(meaning.entities, self.snapshot))
        meaning = await preferred(meaning, types, self.snapshot)
        return meaning if meaning.entities else None
