"""The clauses that can conclude each property: its traits, and the ontology's rules."""

from collections import defaultdict

from livingkb_contracts.knowledge.claims import TYPE
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, Rule
from livingkb_contracts.ontology.rule_syntax import Pattern, Slot, read_pattern
from livingkb_knowledge.inference.atoms import Goal, Reach, Term, Terms, entity_term
from livingkb_knowledge.inference.constants import entities_called, unstored_id
from livingkb_knowledge.inference.knowledge import Knowledge
from livingkb_knowledge.inference.rules.clauses import Clause, Condition, built_in
from livingkb_knowledge.ontology.cache import remembered_by_ontology
from livingkb_knowledge.values.literals import read_value


@remembered_by_ontology
def can_be_derived(property: str, ontology: Ontology) -> bool:
    """Could `find` give a value for it that is not stored? `decide` may have more to say of any property."""
    if property == TYPE or any(clause.reach < Reach.WITHIN for clause in built_in(property, False, ontology)):
        return True
    conclusions = (read_pattern(rule.then) for rule in ontology.rules)
    return any(pattern.property == property and not pattern.negated for pattern in conclusions)


class Rulebook:
    """A property's clauses are written when a search first needs them, since names in rules cost a read."""

    def __init__(self, knowledge: Knowledge, terms: Terms) -> None:
        self._knowledge, self._terms = knowledge, terms
        self._clauses: dict[tuple[str, bool], list[Clause]] = {}
        self._entities: dict[str, Term] = {}
        self._rules: dict[tuple[str, bool], list[Rule]] = defaultdict(list)
        for rule in knowledge.ontology.rules:
            conclusion = read_pattern(rule.then)
            self._rules[conclusion.property, conclusion.negated].append(rule)
        self.labels: dict[str, str] = {}

    async def prepare(self, name: str, negated: bool) -> None:
        if (name, negated) in self._clauses:
            return
        rules = self._rules[name, negated]
        await self._resolve([read_pattern(text) for rule in rules for text in (*rule.conditions, rule.then)])
        clauses = [*built_in(name, negated, self._knowledge.ontology), *map(self._clause, rules)]
        self._clauses[name, negated] = clauses

    def narrowed(self, goal: Goal) -> Goal:
        """The same goal at the least reach that has all its clauses, so that equal goals are solved once."""
        reaches = (clause.reach for clause in self._clauses[goal.property, goal.negated])
        return goal._replace(reach=max((each for each in reaches if each <= goal.reach), default=Reach.OWN))

    def clauses(self, goal: Goal) -> list[Clause]:
        given = "object" if goal.subject is None and goal.object is not None else "subject"
        return [
            clause
            for clause in self._clauses[goal.property, goal.negated]
            if clause.reach <= goal.reach and clause.only_from in (None, given)
        ]

    async def _resolve(self, patterns: list[Pattern]) -> None:
        slots = [pattern.subject for pattern in patterns]
        slots += [pattern.object for pattern in patterns if self._kind(pattern) not in LITERAL_KINDS]
        names = [slot.text for slot in slots if not slot.is_variable and slot.text not in self._entities]
        found = await entities_called(set(names), self._knowledge) if names else {}
        for name in names:
            # A name that several entities share means none of them.
            if len(found[name]) == 1:
                self._entities[name] = entity_term(found[name][0].id)
            else:
                self._entities[name] = entity_term(unstored_id(name))
                self.labels.setdefault(unstored_id(name), name)

    def _clause(self, rule: Rule) -> Clause:
        conditions = tuple(self._condition(read_pattern(text)) for text in rule.conditions)
        conclusion = self._condition(read_pattern(rule.then))
        return Clause(rule.key, Reach.OWN, conditions, conclusion.subject, conclusion.object, user_rule=rule)

    def _condition(self, pattern: Pattern) -> Condition:
        target = self._term(pattern.object, self._kind(pattern))
        return Condition(self._term(pattern.subject, "entity"), pattern.property, target, pattern.negated)

    def _term(self, slot: Slot, kind: str) -> Term:
        if slot.is_variable:
            return slot.text
        if kind in LITERAL_KINDS:
            return self._terms.of(read_value(slot.text, kind))
        return self._entities[slot.text]

    def _kind(self, pattern: Pattern) -> str:
        return self._knowledge.ontology.properties[pattern.property].value
