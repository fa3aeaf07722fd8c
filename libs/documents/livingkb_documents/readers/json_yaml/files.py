"""Telling whether a JSON, JSONL or YAML file holds TopicCards, facts or a table.

This goes by field names alone, so that a faulty card or fact is refused as one, and never read as a row.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

from livingkb_contracts.diffs.parts import Content
from livingkb_contracts.diffs.sources import Fact, FileOptions
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import parse_json, validated
from livingkb_documents.encoding import Text
from livingkb_documents.readers.facts import cards_in_json, fact_parts, facts_in_lines
from livingkb_documents.readers.json_yaml.records import record_table, record_tables
from livingkb_documents.readers.json_yaml.trees import json_as_written, yaml_as_written
from livingkb_documents.tables.chunking import table_parts
from livingkb_documents.tables.header_roles import names_rows

_SAMPLE = 50
_OF_A_FACT = {"subject", "property", "object"}
_ONLY_OF_A_CARD = {"summary_variants", "consensus_level", "epistemic_type", "frontier_notes"}

Holding = Literal["cards", "facts", "table"]


def json_parts(text: Text, options: FileOptions, limits: Limits) -> Iterable[Content]:
    whole = text.whole()
    data = json_as_written(whole, limits, "the file")
    holding = _holding(data, options)
    # Cards and facts tell numbers from text.
    return _parts(
        data if holding == "table" else parse_json(whole, limits, "the file"), holding, options, limits
    )


def yaml_parts(text: Text, options: FileOptions, limits: Limits) -> Iterable[Content]:
    data = yaml_as_written(text.whole(), limits)
    return _parts(data, _holding(data, options), options, limits)


def jsonl_parts(text: Text, options: FileOptions, limits: Limits) -> Iterable[Content]:
    opening = list(islice((line.strip() for line in text.lines() if line.strip()), 2))
    if opening and opening[0].startswith("[") and (len(opening) == 1 or not opening[0].endswith("]")):
        return json_parts(text, options, limits)
    match _holding([record for _, record in islice(_records(text, limits), _SAMPLE)], options):
        case "facts":
            return fact_parts(facts_in_lines(text.lines(), limits), limits)
        case "cards":
            return cards_in_json([parse_json(line, limits, what) for what, line in _lines(text)], limits)
        case "table":
            return table_parts([record_table(_records(text, limits), "lines", limits)], options, limits)


def _lines(text: Text) -> Iterator[tuple[str, str]]:
    return ((f"line {number}", line) for number, line in enumerate(text.lines(), start=1) if line.strip())


def _records(text: Text, limits: Limits) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text.lines(), start=1):
        if line.strip():
            yield number, json_as_written(line, limits, f"line {number}")


def _parts(data: Any, holding: Holding, options: FileOptions, limits: Limits) -> Iterable[Content]:
    if holding == "table":
        return table_parts(record_tables(data, options, limits), options, limits)
    if holding == "cards":
        return cards_in_json(data, limits)
    numbered = ((f"fact {number}", item) for number, item in enumerate(_items(data), start=1))
    return fact_parts(((place, validated(Fact, item, place)) for place, item in numbered), limits)


def _items(data: Any) -> list[Any]:
    if isinstance(data, dict) and "id" not in data:
        data = data.get("cards", data.get("facts", data))
    return data if isinstance(data, list) else [data]


def _holding(data: Any, options: FileOptions) -> Holding:
    sample = [item for item in _items(data)[:_SAMPLE] if isinstance(item, dict) and item]
    # An option may be meant for another file of the same folder.
    if options.name_column and any(options.name_column in item for item in sample):
        return "table"
    if any(len(_OF_A_FACT & set(item)) > 1 or set(item) <= _OF_A_FACT for item in sample):
        return "facts"
    return "cards" if any(map(_is_card, sample)) else "table"


def _is_card(item: dict[str, Any]) -> bool:
    own = set(item) & set(TopicCard.model_fields)
    if own & _ONLY_OF_A_CARD or isinstance(item.get("slots"), dict) or own == set(item):
        return True
    if {"id", "entity_type", "labels"} <= own:
        return True
    others = set(item) - own
    return bool(own - {"id", "meta"}) and len(own) >= len(others) and not any(map(names_rows, others))
