"""Refusing a plan that is too large, or that names what the KB does not have, before any of it runs."""

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries import plan as p

_MONTHS = range(1, 13)


def admit(plan: p.Plan, ontology: Ontology, limits: Limits) -> None:
    level, depth, count = [plan], 0, 0
    while level:
        depth, count = depth + 1, count + len(level)
        limits.check("max_plan_levels", depth, "the plan")
        limits.check("max_plan_operators", count, "the plan")
        for node in level:
            _check(node, ontology, limits)
        level = [child for node in level for child in node.children]
    if _gives_its_own_value(plan):
        raise InvalidInput('a "value" is for comparing with what the KB holds, and cannot be the answer')


def _check(node: p.Plan, ontology: Ontology, limits: Limits) -> None:
    special = {"follow": p.ROW_NAME, "top": p.ROW_ORDER}.get(node.op)
    for name in (getattr(node, "property", None), getattr(node, "by", None)):
        if name and name not in ontology.properties and (name != special or _starts_nowhere(node)):
            raise InvalidInput(
                f'the plan\'s "{node.op}" names the property "{name[:200]}", which is not declared'
            )
    match node:
        case p.Members() if node.type not in ontology.types:
            raise InvalidInput(f'the plan names the type "{node.type[:200]}", which is not declared')
        case p.Named():
            limits.check("max_label_chars", len(node.id), "a name in the plan")
        case p.Constant():
            limits.check("max_value_chars", len(str(node.value)), "a value in the plan")
        case p.Filter(property=None, test="in" | "contains" | "in_month" | "any"):
            raise InvalidInput(f'the test "{node.test}" needs a "property"')
        case p.Filter(test="in_month") if node.to and not _are_months(node.to):
            raise InvalidInput('the test "in_month" takes the number of a month, from 1 to 12')
        case p.Aggregate() if _has_constants(node.of):
            raise InvalidInput(f'a "{node.function}" is of stored values, and not of values in the plan')
        case p.Group(property=None, function="sum" | "mean" | "min" | "max"):
            raise InvalidInput(f'a group\'s "{node.function}" needs a "property"')


def _gives_its_own_value(plan: p.Plan | None) -> bool:
    """Whether the reply would give what the plan says as if the KB held it."""
    match plan:
        case p.Constant():
            return True
        case p.Or():
            return any(map(_gives_its_own_value, plan.of))
        case p.And() | p.Difference() | p.Compare():
            return all(map(_gives_its_own_value, plan.children))
        case p.Follow() if plan.property != p.ROW_NAME:
            return False
        case p.Filter() | p.Holds() if plan.property:
            return False
        case p.Holds():
            return all(map(_gives_its_own_value, plan.children))
    inner = getattr(plan, "of", None)
    return inner is not None and _gives_its_own_value(inner)


def _starts_nowhere(node: p.Plan) -> bool:
    return isinstance(node, p.Follow) and (node.inverse or node.of is None)


def _has_constants(plan: p.Plan) -> bool:
    return any(map(_has_constants, plan.of)) if isinstance(plan, p.Or) else isinstance(plan, p.Constant)


def _are_months(plan: p.Plan) -> bool:
    if isinstance(plan, p.Or):
        return all(map(_are_months, plan.of))
    return isinstance(plan, p.Constant) and isinstance(plan.value, int) and plan.value in _MONTHS
