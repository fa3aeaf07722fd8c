"""Tabled backward chaining, without recursion.

Each goal is opened once, and whatever waits on it is fed each of its answers once, so cycles end. Reads wait
until nothing else can be done, so that they go in batches. Hedged claims take part too, and are left out
when a proof is chosen.
"""

import asyncio
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from livingkb_knowledge.inference.atoms import Atom, Goal, Justification, Term, is_entity
from livingkb_knowledge.inference.facts import KnownFacts
from livingkb_knowledge.inference.matching import matches
from livingkb_knowledge.inference.rules.clauses import Clause, Condition
from livingkb_knowledge.inference.rules.rulebook import Rulebook

_STEPS_BETWEEN_PAUSES = 500
Bindings = Mapping[Term, Term]


@dataclass(eq=False)
class _Table:
    answers: dict[Atom, None] = field(default_factory=dict)
    waiting: list["_Attempt"] = field(default_factory=list)


class _Attempt(NamedTuple):
    """A clause that is partly matched, and waits for answers to its condition number `next`."""

    goal: Goal
    clause: Clause
    bindings: Bindings
    matched: Mapping[int, Atom]
    next: int = 0


class BackwardSearch:
    def __init__(self, facts: KnownFacts, rulebook: Rulebook) -> None:
        self._facts, self._rulebook = facts, rulebook
        self._tables: dict[Goal, _Table] = {}
        self._to_ask: deque[tuple[Goal, _Attempt | None]] = deque()
        self._to_feed: deque[tuple[_Attempt, Atom]] = deque()
        self._unread: list[Goal] = []
        self._seen: set[object] = set()
        # Every way in which each atom follows, in the order in which they were found.
        self.reasons: dict[Atom, list[Justification]] = {}

    async def run(self, goals: Iterable[Goal], reserve: int = 0) -> bool:
        """Find all the answers. False if that would leave less than `reserve` of the budget."""
        self._to_ask += ((goal, None) for goal in goals)
        budget, turns = self._facts.budget, 0
        while self._to_ask or self._to_feed or self._unread:
            if budget.left < reserve:
                return False
            if self._to_ask:
                await self._ask(*self._to_ask.popleft())
            elif self._to_feed:
                budget.left -= 1
                self._feed(*self._to_feed.popleft())
            elif not await self._read(reserve):
                return False
            turns += 1
            if turns % _STEPS_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)
        return True

    def answers(self, goal: Goal) -> list[Atom]:
        """Of a goal that has been run."""
        return list(self._tables[self._rulebook.narrowed(goal)].answers) if self._tables else []

    async def _ask(self, goal: Goal, asker: _Attempt | None) -> None:
        await self._rulebook.prepare(goal.property, goal.negated)
        goal = self._rulebook.narrowed(goal)
        if goal not in self._tables:
            self._open(goal)
        if asker:
            table = self._tables[goal]
            table.waiting.append(asker)
            self._to_feed += ((asker, answer) for answer in table.answers)

    def _open(self, goal: Goal) -> None:
        self._facts.budget.left -= 1
        self._tables[goal] = _Table()
        if self._facts.has(goal):
            self._match_stored(goal)
        else:
            self._unread.append(goal)
        for clause in self._rulebook.clauses(goal):
            bindings = _unified({}, (clause.subject, goal.subject), (clause.object, goal.object))
            if bindings is not None:
                self._advance(_Attempt(goal, clause, bindings, {}))

    async def _read(self, reserve: int) -> bool:
        # One read by object costs as much as many, so those wait while a chain is still being climbed.
        now = [goal for goal in self._unread if goal.subject is not None] or self._unread
        self._unread = [] if now is self._unread else [g for g in self._unread if g.subject is None]
        whole = await self._facts.read(now, reserve)
        for goal in now:
            self._match_stored(goal)
        return whole

    def _match_stored(self, goal: Goal) -> None:
        for reasons in matches(goal, self._facts):
            for reason in reasons:
                self._note(reason)
            self._answer(goal, reasons[-1].atom)

    def _feed(self, attempt: _Attempt, atom: Atom) -> None:
        condition = attempt.clause.conditions[attempt.next]
        if condition.sole and len(self._facts.firm_values(atom.subject, atom.property)) > 1:
            return
        pairs = (condition.subject, atom.subject), (condition.object, atom.object)
        if (bindings := _unified(attempt.bindings, *pairs)) is not None:
            self._advance(
                attempt._replace(bindings=bindings, matched={**attempt.matched, attempt.next: atom})
            )

    def _advance(self, attempt: _Attempt) -> None:
        conditions, bindings = attempt.clause.conditions, attempt.bindings
        unmatched = [index for index in range(len(conditions)) if index not in attempt.matched]
        if not unmatched:
            self._conclude(attempt)
            return
        index = max(unmatched, key=lambda each: _narrowness(conditions[each], bindings))
        condition = conditions[index]
        subject, target = _bound(condition.subject, bindings), _bound(condition.object, bindings)
        if subject is None or is_entity(subject):
            goal = Goal(subject, condition.property, target, condition.negated, condition.reach)
            self._to_ask.append((goal, attempt._replace(next=index)))

    def _conclude(self, attempt: _Attempt) -> None:
        goal, clause, bindings = attempt.goal, attempt.clause, attempt.bindings
        subject, target = (bindings.get(term, term) for term in (clause.subject, clause.object))
        if is_entity(subject):
            atom = Atom(subject, goal.property, target, goal.negated)
            premises = tuple(premise for _, premise in sorted(attempt.matched.items()))
            self._note(Justification(atom, clause.rule, premises, user_rule=clause.user_rule))
            self._answer(goal, atom)

    def _note(self, reason: Justification) -> None:
        # `KnownFacts` makes one object for each claim, and hashing it would hash all its evidence.
        key = (reason.atom, reason.rule, reason.premises, id(reason.claim))
        if key not in self._seen:
            self._seen.add(key)
            self.reasons.setdefault(reason.atom, []).append(reason)

    def _answer(self, goal: Goal, atom: Atom) -> None:
        table = self._tables[goal]
        if atom not in table.answers:
            table.answers[atom] = None
            self._to_feed += ((attempt, atom) for attempt in table.waiting)


def _bound(term: Term, bindings: Bindings) -> Term | None:
    return bindings.get(term) if term.startswith("?") else term


def _unified(bindings: Bindings, *pairs: tuple[Term, Term | None]) -> Bindings | None:
    extended = dict(bindings)
    for term, value in pairs:
        if value is not None and value != (
            extended.setdefault(term, value) if term.startswith("?") else term
        ):
            return None
    return extended


def _narrowness(condition: Condition, bindings: Bindings) -> tuple[bool, bool, bool]:
    """A subject has few values, and an object may have any number of subjects: a constant most of all."""
    has_subject = _bound(condition.subject, bindings) is not None
    has_object = _bound(condition.object, bindings) is not None
    return has_subject, has_object, condition.object in bindings
