"""JSON and YAML as lists, objects and text. A value stays as written: 1.10, 007, no."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import clean, clean_tree

_MERGE_KEY = "<<"
_FENCE = "```"
_NULLS = ("", "~", "null", "Null", "NULL")
# What a value is counted as, beside its text, when aliases are expanded.
_BYTES_PER_VALUE = 8


def json_as_written(text: str, limits: Limits, what: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise InvalidInput(f'{what} gives "{clean(key[:80])}" twice in one object')
        return found

    try:
        data = json.loads(text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=unique)
    except RecursionError:
        limits.check("max_nesting", limits.max_nesting + 1, f"the nesting of {what}")
        raise
    except json.JSONDecodeError as error:
        raise InvalidInput(f"{what} is not valid JSON: {_cause(error)}") from error
    return clean_tree(data, limits, what)


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 3]
    place = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
    if after.startswith(("//", "/*", "#")):
        return f"it has a comment at {place}"
    if after == _FENCE:
        return f"it has a Markdown code fence at {place}"
    if before.endswith(",") and after.startswith(("]", "}")):
        return f"it has a comma after the last item, at {place}"
    if error.msg == "Extra data" and after.startswith("{") and error.lineno > 1:
        return f"a second value starts at {place}; if each line is one, name the file .jsonl"
    return f"{error.msg.removesuffix(' at')} at {place}"


def yaml_as_written(text: str, limits: Limits) -> Any:
    """A file of several documents is a list of them."""
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        documents = [item for item in _Builder(yaml.parse(text, loader), limits).documents() if item]
    except yaml.YAMLError as error:
        reason = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        if "nesting depth" in reason:  # The parser looks ahead, and has a limit of its own.
            limits.check("max_nesting", limits.max_nesting + 1, "the nesting of the file")
        if text.startswith(_FENCE):
            reason = "it starts with a Markdown code fence"
        elif spaced := re.search("[:-]\u00a0", text):
            line = text.count("\n", 0, spaced.start()) + 1
            reason += f"; line {line} has a no-break space where YAML needs a plain one"
        raise InvalidInput(f"the file is not valid YAML: {reason}") from error
    return clean_tree(documents[0] if len(documents) == 1 else documents, limits, "the file")


class _Builder:
    """Builds from the parser's events, so that depth and the growth from aliases are checked on the way."""

    def __init__(self, events: Iterator[Any], limits: Limits) -> None:
        self._events, self._limits = events, limits
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0

    def documents(self) -> Iterator[Any]:
        return (self._value(event, 1) for event in self._events if isinstance(event, yaml.NodeEvent))

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(event)
        before = self._size
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
            self._size += len(event.value)
        else:
            self._limits.check("max_nesting", depth, "the nesting of the file")
            value = list(self._inside(depth))
            if isinstance(event, yaml.MappingStartEvent):
                value = _mapping(value, _line(event))
        self._size += _BYTES_PER_VALUE
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - before)
        return value

    def _inside(self, depth: int) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._value(event, depth + 1)

    def _aliased(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise InvalidInput(f"the alias on line {_line(event)} names nothing that is complete before it")
        value, size = self._anchors[event.anchor]
        self._size += size
        self._limits.check("max_markup_bytes", self._size, "the file, with its aliases written out,")
        return value


def _mapping(items: list[Any], line: int) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise InvalidInput(f"the mapping on line {line} has a key that is not text")
        if key in mapping:
            raise InvalidInput(f'the mapping on line {line} gives "{key[:80]}" twice')
        mapping[key] = value
    merged = mapping.pop(_MERGE_KEY, [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if not isinstance(defaults, dict):
            raise InvalidInput(f"the mapping on line {line} merges something that is not a mapping")
        mapping |= {key: value for key, value in defaults.items() if key not in mapping}
    return mapping


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
