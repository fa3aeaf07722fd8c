"""ProofWriter, whose templated English is translated here into facts and rules. It measures no reading."""

import re
from typing import Any, NamedTuple

import livingkb
from benchmarks.reasoning.scoring import Row

_VERBS = ("chase", "eat", "like", "need", "see", "visit")
_ATTRIBUTE = re.compile(r"(?P<subject>.+) (?:is|are) (?P<not>not )?(?P<object>\w+)")
_RELATION = re.compile(
    rf"(?P<subject>.+?) (?P<not>do(?:es)? not )?(?P<verb>{'|'.join(_VERBS)})s? (?P<object>.+)"
)
_CONDITIONAL = re.compile(r"If (?P<conditions>.+) then (?P<conclusion>.+)")
_GENERIC = re.compile(r"(?:All )?(?P<attributes>.+) (?:things|people) are (?P<conclusion>.+)")
_ANYTHING = ("something", "someone", "it", "they")


class Triple(NamedTuple):
    subject: str
    property: str
    object: str
    negated: bool

    def pattern(self) -> str:
        return f"{'not ' if self.negated else ''}{self.subject} {self.property} {self.object}"


async def proofwriter(row: Row, kb: livingkb.AsyncKB) -> livingkb.QueryResult:
    facts, rules = [], []
    for sentence in row.context.removesuffix(".").split(". "):
        if rule := _rule(sentence):
            rules.append(rule)
        else:
            facts.append(_triple(sentence)._asdict())
    properties = {f"{verb}s": {"value": "Thing"} for verb in _VERBS}
    await kb.apply_ontology({"properties": properties, "rules": rules}, approve=True)
    await kb.ingest(facts=facts, approve=True)
    goal = _triple(row.statement.removesuffix("."))
    return await kb.query(goal.subject, goal.property, goal.object, negated=goal.negated, infer=True)


def _rule(sentence: str) -> dict[str, Any] | None:
    if match := _CONDITIONAL.fullmatch(sentence):
        conditions: list[Triple] = []
        for clause in match["conditions"].split(" and "):
            # "If someone is red and not big": the second attribute has the first's subject.
            is_bare = " " not in clause.removeprefix("not ")
            conditions.append(_triple(f"{conditions[-1].subject} is {clause}" if is_bare else clause))
        conclusion = _triple(match["conclusion"])
    elif match := _GENERIC.fullmatch(sentence):
        conditions = [_triple(f"it is {word}") for word in match["attributes"].lower().split(", ")]
        conclusion = _triple(f"it is {match['conclusion']}")
    else:
        return None
    return {"if": [condition.pattern() for condition in conditions], "then": conclusion.pattern()}


def _triple(clause: str) -> Triple:
    if match := _ATTRIBUTE.fullmatch(clause):
        return Triple(_name(match["subject"]), "has_property", match["object"], bool(match["not"]))
    if match := _RELATION.fullmatch(clause):
        return Triple(
            _name(match["subject"]), f"{match['verb']}s", _name(match["object"]), bool(match["not"])
        )
    raise ValueError(f"no translation for: {clause}")


def _name(phrase: str) -> str:
    return "?x" if phrase in _ANYTHING else re.sub(r"^[Tt]he ", "", phrase)
