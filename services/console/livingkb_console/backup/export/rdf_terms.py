"""Turtle's syntax, for any text and id. rdflib's own writer needs the whole graph in memory."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from livingkb_contracts.knowledge.claims import Value
from livingkb_knowledge.values.literals import show_value

_ESCAPED = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029]')
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_DATATYPES = (
    ("date", re.compile(r"[0-9]{4}"), "xsd:gYear"),
    ("date", re.compile(r"[0-9]{4}-[0-9]{2}"), "xsd:gYearMonth"),
    ("date", re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}"), "xsd:date"),
    ("quantity", re.compile(r"-?[0-9]+(\.[0-9]+)?"), "xsd:decimal"),
)

# A predicate and its object, both as Turtle. A pair without an object is left out.
Pair = tuple[str, str | None]


def iri(kind: str, *names: object) -> str:
    return f"<urn:livingkb:{kind}:{':'.join(quote(str(name), safe='') for name in names)}>"


def literal(value: str | float | None) -> str | None:
    if isinstance(value, str):
        escaped = _ESCAPED.sub(lambda mark: _SHORT_ESCAPES.get(mark[0], f"\\u{ord(mark[0]):04X}"), value)
        return f'"{escaped}"'
    return None if value is None else str(value).lower()


def term(value: Value) -> str | None:
    """A quantity with a unit is text, since the bare number would say something else."""
    if value.kind == "entity":
        return iri("entity", value.value)
    text = show_value(value)
    for kind, form, datatype in _DATATYPES:
        if value.kind == kind and form.fullmatch(text):
            return f"{literal(text)}^^{datatype}"
    return literal(text)


def block(subject: str, pairs: Iterable[Pair]) -> str:
    given = [f"{predicate} {target}" for predicate, target in dict.fromkeys(pairs) if target]
    return f"\n{subject} " + " ;\n    ".join(given) + " .\n"
