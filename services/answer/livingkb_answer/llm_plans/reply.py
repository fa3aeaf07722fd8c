"""The LLM's reply as a plan, with the words that it says each operator stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from livingkb_answer.schema.kinds import Kind
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.queries.given_plans import INNER, OPERATORS, plan_query
from livingkb_contracts.queries.plan import Follow, Plan
from livingkb_contracts.validation import clean_tree

# A kind's number stands for "rows" and "members". The tense of the question gives "at".
OFFERED = [op for op in OPERATORS if op not in ("rows", "members", "at", "card")]


@dataclass(eq=False)
class Part:
    """One operator. The checks fill in what the KB calls the things that it names."""

    node: Plan
    words: list[str]
    kind: Kind | None = None
    names: list[str] = field(default_factory=list)
    # For a value or an entity: whether the column that it is compared with has it.
    is_stored: bool = False


def parts_of(reply: Any, kinds: Sequence[Kind], limits: Limits) -> list[Part]:
    """The whole plan comes last. There are none if the LLM has no plan."""
    if not isinstance(reply, dict) or "plan" not in reply:
        raise InvalidInput('the reply has no "plan"')
    parts: list[Part] = []

    def read(given: Any) -> Any:
        if given is None:
            return None
        if not isinstance(given, dict) or given.get("op") not in ("kind", *OFFERED):
            raise InvalidInput("the plan has an operator that was not offered")
        words = _texts(given.pop("words", []))
        if given["op"] == "kind":
            if type(number := given.get("kind")) is not int or not 0 <= number < len(kinds):
                raise InvalidInput("the plan names a kind that was not offered")
            parts.append(Part(kinds[number].plan, words, kinds[number]))
            return parts[-1].node
        for name in INNER:
            if inner := given.get(name):
                given[name] = list(map(read, inner)) if isinstance(inner, list) else read(inner)
        node = plan_query({"plan": given}, limits).plan
        if isinstance(node, Follow) and node.kind:
            raise InvalidInput('a "kind" was not offered for "follow"')
        parts.append(Part(node, words))
        return node

    read(clean_tree(reply["plan"], limits, "the plan"))
    return parts


def _texts(words: Any) -> list[str]:
    if not isinstance(words, list) or not all(isinstance(each, str) for each in words):
        raise InvalidInput('"words" must be a list of texts')
    return words
