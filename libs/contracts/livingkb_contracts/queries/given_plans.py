"""Where a plan from outside becomes a model, or is refused with the place and the cause."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import ValidationError

from livingkb_contracts.errors import NOT_BLANK, InvalidInput, explain
from livingkb_contracts.limits import Limits
from livingkb_contracts.queries.answers import PlanQuery
from livingkb_contracts.queries.plan import Node, Plan
from livingkb_contracts.validation import clean_tree, parse_json

OPERATORS: dict[str, type[Node]] = {
    node.model_fields["op"].default: node for node in get_args(get_args(Plan)[0])
}
# The fields that hold plans.
INNER = ("of", "to", "without", "keys")

_STEPS_SHOWN = 6


def plan_query(fields: Mapping[str, Any], limits: Limits) -> PlanQuery:
    """`fields["plan"]` is a model, a dict or JSON text."""
    plan = fields.get("plan")
    if isinstance(plan, str):
        limits.check("max_query_bytes", len(plan), "the plan")
        plan = parse_json(plan, limits, "the plan")
    _check_outline(plan, limits)
    try:
        return PlanQuery.model_validate({**fields, "plan": clean_tree(plan, limits, "the plan")})
    except ValidationError as error:
        raise InvalidInput(f"the query is not valid: {explain(_problems(error))}") from error


def _check_outline(plan: object, limits: Limits) -> None:
    """Before pydantic, which would read all of a plan of any size, and repeat a wrong "op" in full."""
    level, depth, count = [plan], 0, 0
    while level:
        depth, count = depth + 1, count + len(level)
        limits.check("max_plan_levels", depth, "the plan")
        limits.check("max_plan_operators", count, "the plan")
        level = [child for node in level for child in _children(node)]


def _children(node: object) -> list[Any]:
    if isinstance(node, Node):
        return node.children
    if not isinstance(node, dict) or not isinstance(op := node.get("op"), str):
        raise InvalidInput('a plan, and each plan inside it, is a JSON object with an "op"')
    if op not in OPERATORS:
        raise InvalidInput(f'the plan has the unknown op "{op[:40]}"; there are {", ".join(OPERATORS)}')
    inner = (node.get(name) for name in INNER)
    lists = (each if isinstance(each, list | tuple) else [each] for each in inner if each is not None)
    return [child for children in lists for child in children]


def _problems(error: ValidationError) -> list[dict[str, Any]]:
    """The first at each place. A list that is short only because an item is wrong is not one."""
    found: dict[tuple[int | str, ...], str] = {}
    for problem in error.errors(include_input=False, include_url=False):
        place, message = problem["loc"], problem["msg"]
        if problem.get("ctx", {}).get("pattern") == NOT_BLANK:
            message = "must not be blank"
        if len(place) > 3 and place[-3:-1] == ("value", "value"):
            place, message = place[:-1], "must be a number, or a text that is not blank"
        if str(place[-1]).startswith("literal["):
            place = place[:-1]
            if place in found:
                found[place] = f"{found[place]}, {problem['ctx']['expected']}".replace(" or ", ", ", 1)
        if not any(other[: len(place)] == place for other in found):
            found[place] = message
    return [{"loc": place[-_STEPS_SHOWN:], "msg": message} for place, message in found.items()]
