"""What an ontology must satisfy as a whole."""

import re
from collections.abc import Collection

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import THING
from livingkb_contracts.ontology.builtin_rules import RULE_NAMES
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, Property, Rule, default_ontology
from livingkb_contracts.ontology.rule_syntax import read_pattern


def check_ontology(ontology: Ontology) -> None:
    """Refuse malformed names, names that are used but not declared, and types that contain themselves."""
    for rule in ontology.rules:
        _check_rule(rule, ontology.properties)
    declarations = list(ontology.declarations())
    declared = {declaration.id for declaration in declarations}
    for declaration in declarations:
        if missing := sorted(declaration.needs() - declared):
            raise InvalidInput(f"{declaration.id} refers to {', '.join(missing)}, which is not declared")
    for name, declared_property in ontology.properties.items():
        _check_property(name, declared_property)
    for name, entry in ontology.types.items():
        if name in LITERAL_KINDS:
            raise InvalidInput(f'"{name}" is a kind of value and cannot name a type')
        if name in ontology.lineage(entry.is_a) and (name, entry.is_a) != (THING, THING):
            raise InvalidInput(f'the type "{name}" is its own ancestor')


def _check_rule(rule: Rule, properties: Collection[str]) -> None:
    if rule.name in RULE_NAMES:
        raise InvalidInput(f'"{rule.name}" is the name of a built-in rule')
    conditions, conclusion = [read_pattern(text) for text in rule.conditions], read_pattern(rule.then)
    for pattern in (*conditions, conclusion):
        if pattern.property not in properties:
            raise InvalidInput(
                f"the rule `{rule.text}` refers to properties:{pattern.property}, which is not declared"
            )
    bound = {variable for condition in conditions for variable in condition.variables()}
    if free := sorted(conclusion.variables() - bound):
        raise InvalidInput(f'the rule `{rule.text}` is unsafe: {free[0]} is in "then" but in no condition')


def _check_property(name: str, declared: Property) -> None:
    if not re.fullmatch(r"[^\s@.]+", name):
        raise InvalidInput(f'the property name "{name}" may not hold a space, "@" or "."')
    if declared.choices and declared.value != "text":
        raise InvalidInput(f'"{name}" has choices, so its value must be text')
    bundled = default_ontology().properties.get(name, Property())
    for trait in ("field", "value", "choices") if bundled.field else ("field",):
        if getattr(declared, trait) != getattr(bundled, trait):
            raise InvalidInput(f'the {trait} of "{name}" cannot be changed: the card format depends on it')
