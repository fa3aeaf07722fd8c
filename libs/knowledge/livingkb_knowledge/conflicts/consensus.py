"""The consensus level that independent sources bear out, if they are enough to tell."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from livingkb_contracts.knowledge.cards import ConsensusLevel
from livingkb_contracts.knowledge.claims import Claim, Entity
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.rules import is_hedged, same_value, source_ids
from livingkb_knowledge.render.claims import counted
from livingkb_knowledge.values.literals import value_key

_ENOUGH = 3


class Weighing(NamedTuple):
    level: ConsensusLevel | None
    reasoning: str


class Scales:
    """`groups` are the independent sources, each of which has one voice."""

    def __init__(self, groups: Sequence[Sequence[str]], entities: Mapping[str, Entity]) -> None:
        self._voice_of = {source_id: number for number, group in enumerate(groups) for source_id in group}
        self._entities = entities

    def weigh(self, claims: Sequence[Claim], disputes: Sequence[ClaimConflict]) -> Weighing:
        facts = [same for same in self._facts(claims) if self._voices(same)]
        support = [len(self._voices(same)) for same in facts]
        agreed, most = sum(count > 1 for count in support), max(support, default=0)
        voices = len(self._voices(claim for same in facts for claim in same))
        backing = {claim.id: self._voices(same) for same in facts for claim in same}
        dissent = [count for dispute in disputes if (count := self._lesser_side(dispute, backing))]
        found = (
            f"{counted(voices, 'independent source')}, {counted(len(facts), 'fact')}: "
            f"{agreed:,} given by two or more (at most {most:,} agree on one), "
            f"and {counted(len(dissent), 'conflict')} between them."
        )
        level, why = _level(voices, most, agreed / max(len(facts), 1), max(dissent, default=0))
        return Weighing(level, f"{found} {why}")

    def _facts(self, claims: Iterable[Claim]) -> list[list[Claim]]:
        """The claims that say the same, without a hedge. A year backs the first date within it."""
        topics: dict[object, list[list[Claim]]] = defaultdict(list)
        for claim in sorted(claims, key=lambda claim: (-len(claim.object.value), claim.id)):
            if is_hedged(claim):
                continue
            period = claim.valid_from, claim.valid_to
            facts = topics[claim.subject, claim.property, claim.negated, period, value_key(claim.object)]
            if same := next((fact for fact in facts if same_value(fact[0], claim, self._entities)), None):
                same.append(claim)
            else:
                facts.append([claim])
        return [fact for facts in topics.values() for fact in facts]

    def _lesser_side(self, dispute: ClaimConflict, backing: Mapping[str, set[int]]) -> int:
        """How many voices the smaller side has. One that is on both sides is on neither."""
        one, other = (
            backing.get(side[0].id) or self._voices(side[:1]) for side in (dispute.one, dispute.other)
        )
        return min(len(one - other), len(other - one))

    def _voices(self, claims: Iterable[Claim]) -> set[int]:
        ids = (source_id for claim in claims for source_id in source_ids(claim))
        return {self._voice_of[source_id] for source_id in ids if source_id in self._voice_of}


def _level(voices: int, most: int, agreed_share: float, dissent: int) -> tuple[ConsensusLevel | None, str]:
    if voices < _ENOUGH:
        return None, f"It takes {_ENOUGH} independent sources to tell."
    if dissent > 1:
        return "controversial", "A conflict has two or more on each side."
    if dissent:
        return "consensus_mixed", "They disagree, but no conflict has two on each side."
    if most >= _ENOUGH and agreed_share >= 0.5:
        return "consensus_high", "They bear each other out, and none dissents."
    return None, f"High consensus takes {_ENOUGH} that agree on one fact, and two on half of all facts."
