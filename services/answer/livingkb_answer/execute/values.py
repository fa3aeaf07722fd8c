"""The values of a property, stored and derived, from either end."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from livingkb_answer.execute.omissions import Omissions
from livingkb_answer.execute.outcomes import Shown, derived
from livingkb_answer.execute.selection import opposed_in, select
from livingkb_answer.execute.summaries import Summaries
from livingkb_contracts.knowledge.claims import LIKELY_TYPE, TYPE, Claim, Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.builtin_rules import TRANSITIVE
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.ontology.rule_syntax import read_pattern
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.conflicts.disjointness import MEMBERSHIPS
from livingkb_knowledge.conflicts.scan import ConflictScan
from livingkb_knowledge.conflicts.slots import by_slot
from livingkb_knowledge.inference import Reasoner, can_be_derived
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.ontology.cache import remembered_by_ontology
from livingkb_knowledge.values.literals import agree
from livingkb_knowledge.values.periods import has_period
from livingkb_store.graph.snapshot import Snapshot

# Up to this many entities are asked about one by one.
_FEW = 50


class Values:
    """Serves one question, so that the budget is the question's."""

    def __init__(self, snapshot: Snapshot, budget: int, summaries: Summaries) -> None:
        self.snapshot, self._budget, self.summaries = snapshot, budget, summaries
        # False once a search has stopped at a limit.
        self.complete = True
        self.omissions = Omissions()
        self._earlier_labels: dict[str, str] = {}

    def restart(self) -> None:
        """Drop the searches that were broken off in the middle."""
        self._earlier_labels = self.rule_labels
        for name in ("reasoner", "_survey"):
            vars(self).pop(name, None)

    @cached_property
    def reasoner(self) -> Reasoner:
        return Reasoner(self.snapshot, self._budget)

    @cached_property
    def _survey(self) -> ConflictScan:
        return ConflictScan(self.snapshot)

    @property
    def rule_labels(self) -> dict[str, str]:
        """Names that only the rules know."""
        return self._earlier_labels | (dict(self.reasoner.labels) if "reasoner" in vars(self) else {})

    async def of(self, subject: str, name: str, claims: Sequence[Claim], *, far: bool) -> list[Shown]:
        """`claims` hold the subject's own. Only `far` follows a transitive property past its first step."""
        own = [claim for claim in claims if claim.property == name and claim.subject == subject]
        if len(own) == 1 and own[0].asserted and stands_apart(name, self.snapshot.ontology):
            return [Shown(own[0], own)]
        shown = await self.stored(own) if own else []
        if can_be_derived(name, self.snapshot.ontology):
            shown = await self._with_derived(shown, subject, name, None, far=far)
            shown += await self.mirrored(shown, subject, name)
        if self.snapshot.ontology.properties[name].one and any(item.derivation for item in shown):
            rivals = sum(item.is_value and not item.has_caveats for item in shown) > 1
            shown = [replace(item, disputed=item.disputed or rivals) for item in shown]
        return shown

    async def everywhere(self, name: str) -> list[Shown]:
        """The stored values of the property, whichever entity has them."""
        return await self.stored(await self.claims_with(name, None))

    async def having(self, name: str, value: Value, *, far: bool) -> list[Shown]:
        """The entities that have the value, or, if `far`, a place inside it."""
        shown = await self.stored_having(name, [value])
        if can_be_derived(name, self.snapshot.ontology):
            shown = await self._with_derived(shown, None, name, value, far=far)
        within = self.snapshot.ontology.properties[name].within
        if far and within and value.kind == "entity":
            inside, doubtful = await self.inside(value, within)
            shown += await self._from_inside(name, inside, {item.end for item in shown})
            # A doubtful link matters only if it leads to something.
            beyond = await self.claims_with(name, doubtful)
            self.omissions.unfollowed |= {doubtful[c.object] for c in beyond if c.object in doubtful}
        return shown

    async def proving(self, subjects: Collection[str], name: str, value: Value) -> dict[str, Shown]:
        """Those of the subjects that certainly have the value, each with the reason."""
        if len(subjects) <= _FEW:
            goals = (Assertion(subject=each, property=name, object=value) for each in subjects)
            verdicts = {goal.subject: await self.reasoner.decide(goal) for goal in goals}
            self.complete &= not any(each.exhausted for each in verdicts.values())
            return {k: derived(v.proof) for k, v in verdicts.items() if v.truth == "true" and v.proof}
        # A proof for each would spend the budget on those that have nothing to do with the value.
        if can_be_derived(name, self.snapshot.ontology):
            found = await self.having(name, value, far=True)
        else:
            claims = await self.snapshot.claims_about(subjects, [name])
            found = await self.stored([claim for claim in claims if _matches(claim.object, value)])
        sure = (item for item in found if item.is_value and not (item.disputed or item.has_caveats))
        return {i.claim.subject: replace(i, inverse=False) for i in sure if i.claim.subject in subjects}

    async def inferred(
        self, name: str, subject: str | None, value: Value | None, *, far: bool
    ) -> list[Shown]:
        """The values that are derived, and not stored."""
        shown = await self._with_derived([], subject, name, value, far=far)
        return [replace(item, inverse=False) for item in shown if item.derivation and item.is_value]

    async def stored_having(self, name: str, values: Collection[Value]) -> list[Shown]:
        claims = await self.claims_with(name, values)
        literal = [value for value in values if value.kind != "entity"]
        claims = [
            c for c in claims if c.object in values or any(_matches(c.object, each) for each in literal)
        ]
        wanted = {claim.id for claim in claims}
        if self.snapshot.ontology.properties[name].one:
            # Another source may give one of them another value.
            claims = await self.snapshot.claims_about({claim.subject for claim in claims}, [name])
        return [
            replace(item, inverse=True)
            for item in await self.stored(claims)
            if wanted.intersection(claim.id for claim in item.backing)
        ]

    async def _from_inside(
        self, name: str, inside: Mapping[Value, tuple[Shown, ...]], known: Collection[str | None]
    ) -> list[Shown]:
        if name in self.snapshot.ontology.properties[name].within:
            found = [replace(links[-1], via=links[:-1]) for links in inside.values()]
        else:
            held = await self.stored_having(name, inside)
            found = [
                replace(item, via=inside[item.claim.object]) for item in held if item.claim.object in inside
            ]
        return [item for item in found if item.end not in known]

    async def inside(
        self, place: Value, along: Sequence[str]
    ) -> tuple[dict[Value, tuple[Shown, ...]], dict[Value, str]]:
        """The places that certainly lie in it, with the claims that say so; and those that only may."""
        reached: dict[Value, tuple[Shown, ...]] = {place: ()}
        frontier, doubtful = {place}, dict[Value, str]()
        while frontier and self.complete:
            links = [link for name in along for link in await self.stored_having(name, frontier)]
            outer, frontier = frontier, set()
            for link in (link for link in links if link.is_value and link.claim.object in outer):
                inner = Value.entity(link.claim.subject)
                if link.disputed or link.has_caveats:
                    doubtful[inner] = link.claim.id
                elif inner not in reached:
                    reached[inner] = (*reached[link.claim.object], link)
                    frontier.add(inner)
            self.complete &= len(reached) <= self._budget
        unreached = {inner: link for inner, link in doubtful.items() if inner not in reached}
        del reached[place]
        return reached, unreached

    async def typed(self, type_name: str, but: Collection[str | None]) -> list[Shown]:
        """The entities of a type, its subtypes included."""
        ontology = self.snapshot.ontology
        types = [Value(value=name) for name in ontology.types if type_name in ontology.lineage(name)]
        claims = [claim for name in (LIKELY_TYPE, TYPE) for claim in await self.claims_with(name, types)]
        entities = await self.snapshot.entities_in(claims)
        current = {
            claim.subject: claim for claim in claims if entities[claim.subject].type == claim.object.value
        }
        return [
            Shown(claim, [claim], inverse=True) for key, claim in sorted(current.items()) if key not in but
        ]

    async def stored(self, claims: Collection[Claim], *, alone: bool = False) -> list[Shown]:
        """Unless they stand `alone`, the derived values that follow them bring their own disputes."""
        ontology, ordered = self.snapshot.ontology, in_source_order(claims)
        slots = by_slot(ordered)
        derivable = {name for name in {c.property for c in claims} if can_be_derived(name, ontology)}
        deduced = [claim for claim in ordered if alone or claim.property not in derivable]
        opposed = opposed_in(await self._survey.among(ordered, deduced))
        self.complete &= self._survey.complete
        entities = await self.snapshot.entities_in(claim for slot in slots if len(slot) > 1 for claim in slot)
        return [item for slot in slots for item in select(slot, opposed, ontology, entities)]

    async def claims_with(self, name: str, values: Collection[Value] | None) -> list[Claim]:
        is_empty = values is not None and not values
        claims = [] if is_empty else await self.snapshot.claims_with(name, values, self._budget + 1)
        self.complete &= len(claims) <= self._budget
        return claims[: self._budget]

    async def _with_derived(
        self, shown: list[Shown], subject: str | None, name: str, value: Value | None, *, far: bool
    ) -> list[Shown]:
        found = await self.reasoner.find(subject, name, value)
        self.complete &= found.complete
        plain = {_key(claim) for item in shown if not item.hedged for claim in item.backing}
        shown = shown + [
            derived(each, inverse=subject is None)
            for each in (*found.derivations, *found.disputed)
            if not each.claim and _key(each.as_claim()) not in plain and (far or each.rule != TRANSITIVE)
        ]
        disputed = {_key(each.as_claim()): each.assertion for each in found.disputed}
        return [
            each for item in shown for each in await self._with_denial(item, disputed.get(_key(item.claim)))
        ]

    async def _with_denial(self, item: Shown, disputed: Assertion | None) -> list[Shown]:
        if disputed is None or item.disputed:
            return [item]
        denial = (await self.reasoner.decide(disputed)).disproof
        against = (
            [replace(derived(denial, inverse=item.inverse), disputed=True, denies=True)] if denial else []
        )
        return [replace(item, disputed=True), *against]

    async def mirrored(self, shown: list[Shown], subject: str, name: str) -> list[Shown]:
        """A dated claim proves nothing, but B's spouse is A if A was married to B for some years."""
        known, found = {item.end for item in shown}, []
        for mirror in self.snapshot.ontology.mirrors(name):
            pointing = await self.stored_having(mirror, [Value.entity(subject)])
            found += [item for item in pointing if item.end not in known or has_period(item.claim)]
        return found


@remembered_by_ontology
def stands_apart(name: str, ontology: Ontology) -> bool:
    """Only a second claim of the same subject and property could add to one of these, or dispute it."""
    concluded = (read_pattern(rule.then).property for rule in ontology.rules)
    is_tied = ontology.mirrors(name) or ontology.opposites(name) or name in (*MEMBERSHIPS, *concluded)
    return not (is_tied or can_be_derived(name, ontology))


def _key(claim: Claim) -> tuple[str, str, str | None]:
    value = claim.object
    return claim.subject, loose_key(value.value) if value.kind == "text" else value.value, value.unit


def _matches(stored: Value, asked: Value) -> bool:
    """Of two values with one key: a date must lie within the one asked for, and amounts must be equal."""
    if asked.kind == "date":
        return stored.kind == "date" and stored.value.startswith(asked.value)
    if asked.kind == "text":
        return loose_key(stored.value) == loose_key(asked.value)
    return stored.kind == "quantity" and agree(stored, asked) if asked.kind == "quantity" else stored == asked
