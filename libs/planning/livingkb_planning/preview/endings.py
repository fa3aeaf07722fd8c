"""The claims that a diff ends by saying that they are over, for its reviewer to see."""

from collections.abc import Collection, Iterable

from livingkb_contracts.knowledge.claims import Claim
from livingkb_knowledge.conflicts.slots import by_slot, slot_of
from livingkb_knowledge.render.claims import counted, sentence_of
from livingkb_knowledge.values.periods import endings, has_ended
from livingkb_planning.preview.graph import Staying

_MOST_NAMED = 20


class EndingFinder:
    """Is shown a diff's claims a batch at a time."""

    def __init__(self, staying: Staying) -> None:
        self._staying = staying
        # The ids of the stored claims that it ends, and of its own that a stored claim has ended.
        self.ended: set[str] = set()
        self._outdated: set[str] = set()
        self._notes: list[str] = []

    @property
    def notes(self) -> list[str]:
        more = len(self.ended) + len(self._outdated) - len(self._notes)
        return [
            *self._notes,
            *([f"Not listed: {counted(more, 'more claim')} that will count as ended."] if more else []),
        ]

    async def add(self, claims: Iterable[Claim], new: Collection[str]) -> None:
        """`new` are the ids of the entities that are not stored."""
        properties = self._staying.ontology.properties
        changing = [
            claim
            for claim in claims
            if claim.subject not in new
            and claim.property in properties
            and properties[claim.property].changes_over_time
            and not any(entity in new for entity in claim.entities)
        ]
        if not changing:
            return
        subjects, names = {claim.subject for claim in changing}, {claim.property for claim in changing}
        slots = {
            slot_of(slot[0]): slot for slot in by_slot(await self._staying.claims_about(subjects, names))
        }
        for own in by_slot(changing):
            stored, declared = slots.get(slot_of(own[0]), []), properties[own[0].property]
            before = endings(stored, stored, declared).keys()
            by_id = {claim.id: claim for claim in sorted((*own, *stored), key=lambda claim: claim.id)}
            for key, ending in sorted(endings(own, stored, declared).items()):
                if key not in before and has_ended(ending):
                    await self._note(
                        self.ended, by_id[key], ending, "This ends “{claim}” ({sources}), by “{quote}”"
                    )
            for key, ending in sorted(endings(stored, own, declared).items()):
                if key not in before and has_ended(ending):
                    note = "“{claim}” will count as ended, by “{quote}” ({ended_by})"
                    await self._note(self._outdated, by_id[key], ending, note)

    async def _note(self, seen: set[str], claim: Claim, ending: Claim, template: str) -> None:
        if claim.id not in seen and len(self._notes) < _MOST_NAMED:
            labels = await self._staying.snapshot.labels([claim])
            self._notes.append(
                template.format(
                    claim=sentence_of(claim, self._staying.ontology, labels),
                    sources=", ".join(claim.sources),
                    quote=ending.evidence[0].quote,
                    ended_by=", ".join(ending.sources),
                )
            )
        seen.add(claim.id)
