"""The syntax of a rule's conditions and conclusion: `[not] SUBJECT PROPERTY OBJECT`."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from livingkb_contracts.errors import InvalidInput

_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|“[^”]*”""")
_TOKEN = re.compile(rf"(?:{_QUOTED.pattern})(?!\S)|\S+")
_VARIABLE = re.compile(r"\?\w[\w-]*")
_ESCAPED = re.compile(r"""\\(["\\])""")


class Slot(NamedTuple):
    """A variable, with its question mark, or a constant, without its quotes."""

    text: str
    is_variable: bool = False


class Pattern(NamedTuple):
    subject: Slot
    property: str
    object: Slot
    negated: bool

    def variables(self) -> set[str]:
        return {slot.text for slot in (self.subject, self.object) if slot.is_variable}


@lru_cache(maxsize=16_384)
def read_pattern(text: str) -> Pattern:
    """For a pattern that `spelled_out` has passed, as those of every stored rule have."""
    negated, tokens = _tokens(text)
    position = _plain_position(tokens)
    if position is None:
        raise InvalidInput(f"in the rule's `{text}`, put quotes round each name of several words")
    subject, target = _slot(tokens[:position], text), _slot(tokens[position + 1 :], text)
    if _stands_alone(tokens[position]):
        raise InvalidInput(f"in the rule's `{text}`, {tokens[position]} stands where a property's name must")
    return Pattern(subject, tokens[position], target, negated)


def spelled_out(text: str, properties: Collection[str]) -> str:
    """The pattern with quotes, if only the declared properties tell which of its words is the property.

    A rule is stored in this form, so that no property declared later can change what it means.
    """
    negated, tokens = _tokens(text)
    if _plain_position(tokens) is not None:
        return text
    positions = [index for index in range(1, len(tokens) - 1) if tokens[index] in properties]
    if not positions:
        raise InvalidInput(f"the rule's `{text}` names a property that is not declared")
    if len(positions) > 1:
        words = " or ".join(tokens[index] for index in positions)
        raise InvalidInput(f"in the rule's `{text}`, the property could be {words}: put the names in quotes")
    (position,) = positions
    written = f"{_quoted(tokens[:position])} {tokens[position]} {_quoted(tokens[position + 1 :])}"
    return f"not {written}" if negated else written


def _tokens(text: str) -> tuple[bool, list[str]]:
    tokens = _TOKEN.findall(text)
    negated = bool(tokens) and tokens[0].lower() == "not"
    tokens = tokens[1:] if negated else tokens
    if len(tokens) < 3:
        raise InvalidInput(
            f'the rule\'s `{text}` must read "SUBJECT PROPERTY OBJECT", with "not " in front to negate it'
        )
    return negated, tokens


def _plain_position(tokens: Sequence[str]) -> int | None:
    """Where the property is, if the form alone shows it."""
    if len(tokens) == 3 or _stands_alone(tokens[0]):
        return 1
    return len(tokens) - 2 if _stands_alone(tokens[-1]) else None


def _stands_alone(token: str) -> bool:
    return token.startswith("?") or bool(_QUOTED.fullmatch(token))


def _slot(tokens: Sequence[str], text: str) -> Slot:
    first = tokens[0]
    if not any(map(_stands_alone, tokens)):
        return Slot(" ".join(tokens))
    if len(tokens) == 1 and _VARIABLE.fullmatch(first):
        return Slot(first, is_variable=True)
    if len(tokens) == 1 and _QUOTED.fullmatch(first) and first[1:-1].strip():
        return Slot(_ESCAPED.sub(r"\1", first[1:-1]))
    raise InvalidInput(f"in the rule's `{text}`, `{' '.join(tokens)}` is neither one variable nor one name")


def _quoted(tokens: Sequence[str]) -> str:
    if len(tokens) == 1:
        return tokens[0]
    escaped = " ".join(tokens).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
