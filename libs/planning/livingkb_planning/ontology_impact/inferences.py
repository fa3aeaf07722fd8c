"""The conflicts and the deductions that come and go with a change to the ontology."""

from collections.abc import AsyncIterator, Collection, Iterable
from dataclasses import replace

from livingkb_contracts.knowledge.claims import Claim
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_contracts.ontology.rule_syntax import read_pattern
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.scan import ConflictScan
from livingkb_knowledge.inference import Reasoner
from livingkb_knowledge.render.claims import counted, sentence_of
from livingkb_planning.preview.graph import Staying

_INFERRING = ("transitive", "symmetric", "inverse_of", "opposite_of", "inherited")
_CONFLICTING = (*_INFERRING, "one", "changes_over_time", "within")
_MOST_PROPERTIES = 20
_MOST_PAGES = 40
_STEPS = 50_000
# Where all the deductions are too many to draw, those about this many entities are compared.
_SAMPLE = 50

# A property, and whether it is its denials that are meant.
Conclusion = tuple[str, bool]


class Consequences:
    def __init__(self, stored: Staying, after: Ontology) -> None:
        self._views = stored, replace(stored, ontology=after)
        self._before, self._after = stored.ontology, after

    async def notes(self) -> AsyncIterator[str]:
        concluded = self._conclusions()
        contested = self._changed(_CONFLICTING) | {name for name, _ in concluded}
        names = sorted(contested & self._before.properties.keys() & self._after.properties.keys())
        async for note in self._conflicts(names[:_MOST_PROPERTIES]):
            yield note
        for conclusion in sorted(concluded)[:_MOST_PROPERTIES]:
            async for note in self._deductions(conclusion):
                yield note
        if max(len(names), len(concluded)) > _MOST_PROPERTIES:
            yield f"Conflicts and deductions were compared for only the first {_MOST_PROPERTIES} properties."

    def _changed(self, traits: Collection[str]) -> set[str]:
        """The properties with one of these traits changed, and those that they are paired with."""
        ontologies, plain, changed = (self._before, self._after), Property(), set()
        for name in self._before.properties.keys() | self._after.properties.keys():
            was, now = (ontology.properties.get(name, plain) for ontology in ontologies)
            if any(getattr(was, trait) != getattr(now, trait) for trait in traits):
                changed.add(name)
                changed.update(*(each.mirrors(name) + each.opposites(name) for each in ontologies))
        return changed

    def _conclusions(self) -> set[Conclusion]:
        """What may be concluded differently, directly or by a rule that builds on that."""
        found = {(name, False) for name in self._changed(set(_INFERRING) - {"opposite_of"})}
        found |= {(name, True) for name in self._changed(["opposite_of"])}
        rules = {*self._before.rules, *self._after.rules}
        reached = set(self._before.rules) ^ set(self._after.rules)
        while True:
            found |= {_conclusion(rule.then) for rule in reached}
            rules -= reached
            reached = {rule for rule in rules if not found.isdisjoint(map(_conclusion, rule.conditions))}
            if not reached:
                return found

    async def _conflicts(self, names: list[str]) -> AsyncIterator[str]:
        (old, old_whole), (new, new_whole) = [await _disputes(names, view) for view in self._views]
        for verb, these, those in (("raises", new, old), ("ends", old, new)):
            if changed := [dispute for key, dispute in these.items() if key not in those]:
                one, other = await self._sentences([changed[0].one[0], changed[0].other[0]])
                count = counted(len(changed), "conflict", exact=old_whole and new_whole)
                yield f"This {verb} {count} between stored claims, such as “{one}” against “{other}”"
        if not (old_whole and new_whole):
            yield "Not all claims were checked for conflicts; after approval, `livingkb conflicts` does that."

    async def _deductions(self, conclusion: Conclusion) -> AsyncIterator[str]:
        name, subjects = conclusion[0], None
        old, new = [await _derived(conclusion, [None], view) for view in self._views]
        if old is None or new is None:
            subjects = await self._sample(conclusion)
            old, new = [await _derived(conclusion, subjects, view) for view in self._views]
        if old is None or new is None or (subjects is not None and old.keys() == new.keys()):
            yield f'This may change what is deduced of "{name}", which has too many claims to compare.'
            return
        for verb, these, those in (("adds", new, old), ("ends", old, new)):
            if changed := [claim for key, claim in these.items() if key not in those]:
                (example,) = await self._sentences(changed[:1])
                count = counted(len(changed), "deduction", exact=subjects is None)
                yield f'This {verb} {count} of "{name}", such as “{example}”'

    async def _sample(self, conclusion: Conclusion) -> list[str]:
        """Some entities that the property, or a rule which concludes it, has to do with."""
        name, ontologies = conclusion[0], (self._before, self._after)
        rules = [rule for each in ontologies for rule in each.rules if _conclusion(rule.then) == conclusion]
        names = {name, *(other for each in ontologies for other in each.mirrors(name) + each.opposites(name))}
        names |= {read_pattern(text).property for rule in rules for text in rule.conditions}
        share = max(_SAMPLE // len(names), 1)
        claims = [claim for each in names for claim in await self._views[0].claims_with(each, None, share)]
        return sorted({entity for claim in claims for entity in claim.entities})

    async def _sentences(self, claims: list[Claim]) -> list[str]:
        labels = await self._views[0].snapshot.labels(claims)
        return [sentence_of(claim, self._after, labels) for claim in claims]


def _conclusion(text: str) -> Conclusion:
    pattern = read_pattern(text)
    return pattern.property, pattern.negated


async def _disputes(names: Iterable[str], view: Staying) -> tuple[dict[str, ClaimConflict], bool]:
    """By id, and whether those are all."""
    survey, pages = ConflictScan(view), 0
    found: dict[str, ClaimConflict] = {}
    for name in names:
        async for page in survey.pages(name):
            if (pages := pages + 1) > _MOST_PAGES:
                return found, False
            found |= {dispute.id: dispute for dispute in await survey.disputes(page)}
    return found, True


async def _derived(
    conclusion: Conclusion, subjects: Iterable[str | None], view: Staying
) -> dict[str, Claim] | None:
    """What is deduced and not stored, by id. None if the steps run out."""
    name, negated = conclusion
    reasoner = Reasoner(view, _STEPS)
    found: dict[str, Claim] = {}
    for subject in subjects if name in view.ontology.properties else ():
        findings = await reasoner.find(subject, name, None, negated=negated)
        if not findings.complete:
            return None
        derived = (each for each in (*findings.derivations, *findings.disputed) if each.claim is None)
        found |= {claim.id: claim for claim in (each.as_claim() for each in derived)}
    return found
