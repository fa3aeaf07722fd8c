"""Where sources disagree, and how far they agree."""

from livingkb.api.session import Session, parameter
from livingkb_contracts.knowledge.conflicts import ConflictEntry, ConsensusRequest, ConsensusSuggestion


class Disputing(Session):
    async def conflicts(self, limit: int | None = None) -> list[ConflictEntry]:
        """The conflicts that stand in the KB, and then those that wait in pending diffs."""
        page = await self._backend.conflict_list.conflicts()
        found = list(page.items)
        while page.next and (limit is None or len(found) < limit):
            page = await self._backend.conflict_list.conflicts(parameter(page.next, "after"))
            found += page.items
        return found[:limit]

    async def suggest_consensus(self, name: str) -> ConsensusSuggestion:
        """Weigh a card's independent sources, and propose a level unless a person has set one."""
        request = self._checked(ConsensusRequest, {"name": name})
        suggestion = await self._backend.suggester.suggest_consensus(request)
        if suggestion.diff is None:
            return suggestion
        return suggestion.model_copy(update={"diff": await self.wait(suggestion.diff.diff_id)})
