"""Link questions about the entities that a source would add under a name like another entity's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.findings import NEW_ENTITY, LinkQuestion, Mention
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.entities import merged
from livingkb_knowledge.names.blocking_keys import CROWD, sought_keys, stored_keys
from livingkb_knowledge.names.likeness import Strength
from livingkb_knowledge.resolution.candidates import EntityCandidate
from livingkb_knowledge.resolution.entity_match import Resemblance, names_to_compare, resemblance

# How many doubts of each strength one diff puts to its reviewer. A suggested merge is always shown.
_MAX_QUESTIONS = {Strength.FAINT: 50, Strength.POSSIBLE: 500}
_MAX_CANDIDATES = 5
_MAX_FAINT_CANDIDATES = 2
# A source with more entities than this comes out of a database, which has one name for each.
MAX_ENTITIES_COMPARED_WITHIN = 5_000


class FuzzyResolver:
    """Goes through one source's new entities in order. Each meets the stored ones, and those before it."""

    def __init__(self, ontology: Ontology, named_ids: Collection[str] = ()) -> None:
        """`named_ids` are the entities of a source that has too many to `meet` them all."""
        self.ontology, self._named_ids = ontology, named_ids
        self._named_here: dict[str, EntityCandidate] = {}
        self._compares_within = False
        self._earlier: dict[str, list[str]] = defaultdict(list)
        self._doubts: Counter[Strength] = Counter()

    def meet(self, named_here: Mapping[str, EntityCandidate]) -> None:
        self._named_here |= named_here
        self._compares_within = not self._named_ids and len(named_here) <= MAX_ENTITIES_COMPARED_WITHIN

    @property
    def notes(self) -> list[str]:
        unasked = sum(max(self._doubts[strength] - most, 0) for strength, most in _MAX_QUESTIONS.items())
        note = f"Names that are a little like others, and are kept apart without a question: {unasked:,}."
        return [note] if unasked else []

    def question(
        self, mention: Mention, new: EntityCandidate, stored: Iterable[EntityCandidate]
    ) -> LinkQuestion | None:
        found = self._resemblances(new, stored)
        sure = [each for each in found if each.strength >= Strength.LIKELY]
        # A card asks for an id of its own, and only a reviewer can deny it that.
        same = sure[0] if len(sure) == 1 and not mention.wanted_id else None
        question = _question(mention, new, found, same) if same or self._worth_asking(found) else None
        self._remember(new, same.other if same else new)
        return question

    def _resemblances(self, new: EntityCandidate, stored: Iterable[EntityCandidate]) -> list[Resemblance]:
        """The strongest first."""
        others = {other.entity.id: self._named_here.get(other.entity.id, other) for other in stored}
        others |= {entity_id: self._named_here[entity_id] for entity_id in self._earlier_ids(new)}
        found = [each for other in others.values() if (each := self._resemblance(new, other))]
        found.sort(key=lambda each: (-each.strength, each.other.entity.id))
        strong = [each for each in found if each.strength > Strength.FAINT]
        return strong[:_MAX_CANDIDATES] if strong or len(found) > _MAX_FAINT_CANDIDATES else found

    def _resemblance(self, new: EntityCandidate, other: EntityCandidate) -> Resemblance | None:
        is_met = other.entity.id in self._named_here
        if not (is_met or other.entity.id in self._named_ids):
            return resemblance(new, other, self.ontology)
        if new.claimed and (other.claimed or not is_met):
            return None  # Two rows are two things.
        found = resemblance(new, other, self.ontology)
        if found is None or (found.strength == Strength.CERTAIN and found.within_a_source):
            return found
        # A source that uses two names mostly means two things.
        return Resemblance(other, Strength.FAINT, found.reason, True) if found.within_a_source else None

    def _worth_asking(self, found: list[Resemblance]) -> bool:
        if not found:
            return False
        strength = min(found[0].strength, Strength.POSSIBLE)
        self._doubts[strength] += 1
        return self._doubts[strength] <= _MAX_QUESTIONS[strength]

    def _earlier_ids(self, new: EntityCandidate) -> set[str]:
        if not self._compares_within:
            return set()
        keys = {key for name in names_to_compare(new.entity) for key in sought_keys(name)}
        sharing = (self._earlier.get(key, ()) for key in keys)
        return {entity_id for ids in sharing if len(ids) <= CROWD for entity_id in ids}

    def _remember(self, new: EntityCandidate, taken_for: EntityCandidate) -> None:
        """Later names meet the entity as it will be if the suggested answer stands."""
        if taken_for is not new:
            taken_for.entity = merged(taken_for.entity, new.entity, self.ontology)
            taken_for.own_marks = {**new.own_marks, **taken_for.own_marks}
            taken_for.claimed |= new.claimed
            self._named_here[taken_for.entity.id] = taken_for
        if self._compares_within:
            for key in {key for name in names_to_compare(new.entity) for key in stored_keys(name)}:
                self._earlier[key].append(taken_for.entity.id)


def _question(
    mention: Mention, new: EntityCandidate, found: Collection[Resemblance], same: Resemblance | None
) -> LinkQuestion:
    best = same or next(iter(found))
    doubt = "that is not enough to be sure" if len(found) == 1 else "more than one entity could be meant"
    return LinkQuestion(
        id=digest(mention.id, sorted(each.other.entity.id for each in found)),
        mention=mention.label,
        entity_id=new.entity.id,
        candidates=[each.other.entity for each in found],
        suggested=best.other.entity.id if same else NEW_ENTITY,
        reason=best.reason if same else f"{best.reason}, but {doubt}",
    )
