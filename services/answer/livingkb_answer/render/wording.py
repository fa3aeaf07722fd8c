"""The words in `wording.yaml`, and replies built from them segment by segment."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from operator import attrgetter

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.claims import Entity
from livingkb_contracts.ontology.model import Style
from livingkb_contracts.package_data import bundled_yaml
from livingkb_contracts.queries.answers import Segment
from livingkb_knowledge.render.claims import pieces

Text = list[Segment]

_LISTED_AT_MOST = 30
_text_of = attrgetter("text")


class StyleSpec(Model):
    field: str
    fallbacks: list[Style]


class ReplyWording(Model):
    replies: dict[str, str]
    shortfalls: frozenset[str]
    readings: dict[str, str]
    functions: dict[str, str]
    suggestions: dict[str, str]
    past_tenses: dict[str, str]
    topics: dict[str, str]
    assumptions: dict[str, str]
    styles: dict[Style, StyleSpec]


@cache
def wording() -> ReplyWording:
    return ReplyWording.model_validate(bundled_yaml(__package__, "wording.yaml"))


def field(text: str, ref: str) -> Text:
    return [Segment(text=text, origin="field", ref=ref)]


def computed(text: str, function: str) -> Text:
    return [Segment(text=text, origin="computed", ref=f"figure:{function}")]


def asked(text: str, ref: str) -> Text:
    """The asker's own words, or how they were taken."""
    return [Segment(text=text, origin="question", ref=ref)]


def fixed(text: str, ref: str) -> Text:
    return [_fixed_segment(text, ref)] if text else []


@lru_cache(maxsize=1_024)
def _fixed_segment(text: str, ref: str) -> Segment:
    return Segment(text=text, origin="template", ref=ref)


def number(count: int) -> Text:
    return fixed(str(count), "count")


def name_of(entity: Entity) -> Text:
    return field(entity.label, f"entity:{entity.id}/label")


def in_the_past(template: str) -> str:
    present = next((each for each in wording().past_tenses if each in template), None)
    return template.replace(present, wording().past_tenses[present], 1) if present else template


def shortlist(items: Sequence[Text], between: str) -> Text:
    return joined(items[:_LISTED_AT_MOST], between) + (reply("more") if len(items) > _LISTED_AT_MOST else [])


def reply(name: str, **fills: Text) -> Text:
    return filled(wording().replies[name], f"reply:{name}", fills) if fills else [*_unfilled(name)]


@cache
def _unfilled(name: str) -> Text:
    return filled(wording().replies[name], f"reply:{name}", {})


def filled(template: str, ref: str, fills: Mapping[str, Text]) -> Text:
    segments: Text = []
    for before, name in _pieces(template, ref):
        segments += before
        if name:
            segments += fills[name] if name in fills else fixed(f"{{{name}}}", ref)
    return segments


@lru_cache(maxsize=1_024)
def _pieces(template: str, ref: str) -> list[tuple[Text, str | None]]:
    return [(fixed(text, ref), name) for text, name in pieces(template)]


def joined(items: Sequence[Text], between: str, before_last: str | None = None) -> Text:
    if len(items) == 1:
        return [*items[0]]
    segments: Text = []
    for position, item in enumerate(items):
        if position:
            segments += reply(before_last if before_last and position == len(items) - 1 else between)
        segments += item
    return segments


def plain(segments: Iterable[Segment]) -> str:
    return "".join(map(_text_of, segments))
