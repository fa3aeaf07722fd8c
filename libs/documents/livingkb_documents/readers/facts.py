"""Facts and TopicCards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from livingkb_contracts.diffs.parts import Cards, Facts, written
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.knowledge.claims import UNKNOWN_END
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import parse_json, validated
from livingkb_documents.drafts import in_parts
from livingkb_english.dates import read_date, without_time


def fact_parts(facts: Iterable[tuple[str, Fact]], limits: Limits) -> Iterator[Facts]:
    """`facts` pairs each with its locator."""
    checked = ((locator, _checked_fact(fact, locator, limits)) for locator, fact in facts)
    for part in in_parts(checked, lambda item: (1, len(item[1].subject) + len(written(item[1].object)))):
        yield Facts(facts=dict(part))


def facts_in_lines(lines: Iterable[str], limits: Limits) -> Iterator[tuple[str, Fact]]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            locator = f"line {number}"
            yield locator, validated(Fact, parse_json(line, limits, locator), f"the fact on {locator}")


def card_parts(cards: Sequence[TopicCard], limits: Limits, ignored: Iterable[str] = ()) -> Iterator[Cards]:
    for card_id, count in Counter(card.id for card in cards).most_common(1):
        if count > 1:
            raise InvalidInput(f'{count} cards have the id "{card_id[:80]}"')
    ignored_fields = sorted(ignored)
    for part in in_parts(cards, lambda card: _card_size(card, limits)):
        yield Cards(cards=part, ignored_fields=ignored_fields)


def cards_in_json(data: Any, limits: Limits) -> Iterator[Cards]:
    """One card, a list of them, or {"cards": [...]}. Fields outside the format are reported, not refused."""
    if isinstance(data, dict) and "id" not in data and "cards" in data:
        data = data["cards"]
    items = data if isinstance(data, list) else [data]
    cards = [validated(TopicCard, item, f"TopicCard {n}", "ignore") for n, item in enumerate(items, start=1)]
    ignored = {
        name for item, card in zip(items, cards, strict=True) for name in _dropped(item, card.model_dump())
    }
    return card_parts(cards, limits, ignored)


def _dropped(given: Any, kept: Any, path: str = "") -> Iterator[str]:
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            yield from _dropped(value, kept[key], f"{path}{key}.") if key in kept else [path + key]
    elif isinstance(given, list) and isinstance(kept, list):
        for one, other in zip(given, kept, strict=True):
            yield from _dropped(one, other, path)


def _checked_fact(fact: Fact, locator: str, limits: Limits) -> Fact:
    for name in ("subject", "property", "subject_type", "object_type", "subject_id", "object_id"):
        limits.check("max_label_chars", len(str(getattr(fact, name))), f"the {name} at {locator}")
    limits.check("max_value_chars", len(written(fact.object)), f"the object at {locator}")
    start = _date(fact.valid_from, locator)
    end = UNKNOWN_END if fact.valid_to == UNKNOWN_END else _date(fact.valid_to, locator)
    if start and end and end < start[: len(end)]:
        raise InvalidInput(f"{locator}: valid_to ({end}) is before valid_from ({start})")
    return fact.model_copy(update={"valid_from": start, "valid_to": end}) if start or end else fact


def _date(bound: str | int | None, locator: str) -> str | None:
    if bound is None:
        return None
    if day := read_date(without_time(str(bound))):
        return day
    raise InvalidInput(f'{locator}: "{str(bound)[:80]}" is not a date such as 1874, 1874-03 or 1874-03-21')


def _card_size(card: TopicCard, limits: Limits) -> tuple[int, int]:
    ids = [card.id, *(relation.target_id for relation in card.relations)]
    names = [card.entity_type, *card.labels, *card.slots, *(relation.type for relation in card.relations)]
    limits.check("max_label_chars", max(map(len, ids + names)), f'a name in the card "{card.id[:80]}"')
    values = [item for slot in card.slots.values() for item in (slot if isinstance(slot, list) else [slot])]
    texts = [*values, *card.summary_variants.model_dump().values(), card.frontier_notes, *card.evidence]
    limits.check(
        "max_value_chars", max(len(written(text)) for text in texts), f'a value in the card "{card.id}"'
    )
    return len(card.labels) + len(card.relations) + len(texts), len(card.model_dump_json())
