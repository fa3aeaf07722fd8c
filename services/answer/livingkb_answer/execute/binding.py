"""Binding an intent to the properties that answer it."""

from collections.abc import Iterator
from dataclasses import dataclass

from livingkb_answer.parse.readings import SELF_DESCRIBING, Hop, Intent
from livingkb_answer.render.wording import wording
from livingkb_answer.resolve.resolution import suits
from livingkb_contracts.ontology.model import Ontology, Style
from livingkb_knowledge.cards.card import ASSESSMENTS, properties_at, property_at
from livingkb_knowledge.ontology.cache import remembered_by_ontology


@dataclass(frozen=True)
class Option:
    """One way to answer: an intent, and the properties to read for it."""

    intent: Intent
    properties: tuple[str, ...]
    # It reads all the relations of the card's file too.
    relations: bool = False
    # It reads a summary, where the template asked for something else.
    stands_in: bool = False
    # One of its properties does.
    changes_over_time: bool = False


@dataclass(frozen=True)
class Options:
    # What best suits the style and the entity's type is first.
    in_order: list[Option]
    # The properties to read for them all, or None for every one.
    properties: frozenset[str] | None


@remembered_by_ontology
def options(asked: tuple[tuple[Intent, ...], str, Style | None], ontology: Ontology) -> Options:
    """For some intents, an entity's type and a style."""
    intents, entity_type, style = asked
    lineage = ontology.lineage(entity_type)

    def suitability(intent: Intent) -> tuple[bool, bool, bool, int]:
        styled = style is not None and (
            _reads_summary(intent) or bool(intent.template and intent.template.style == style)
        )
        depth = max((len(ontology.lineage(owner)) for owner in intent.types if owner in lineage), default=0)
        return (suits(intent.types, entity_type, ontology), styled, is_own(intent), depth)

    # A template is written for its type. A property answers for any entity that turns out to have it.
    usable = [
        intent for intent in intents if not intent.template or suits(intent.types, entity_type, ontology)
    ] or intents
    in_order = [
        _option(intent, paths, ontology)
        for intent in sorted(usable, key=suitability, reverse=True)
        for paths in _field_choices(intent, style)
        # Everything has a summary, so a place's would be the answer to a question that only people raise.
        if not (is_own(intent) and _are_summaries(paths)) or suits(intent.types, entity_type, ontology)
    ]
    wanted = frozenset(ASSESSMENTS).union(*(option.properties for option in in_order))
    return Options(in_order, None if any(option.relations for option in in_order) else wanted)


def is_own(intent: Intent) -> bool:
    """Whether it is of a template that people gave."""
    return intent.template is not None and not intent.template.is_bundled


def _option(intent: Intent, paths: tuple[str, ...], ontology: Ontology) -> Option:
    stands_in = (
        paths != intent.field_paths and not _reads_summary(intent) and intent.name not in SELF_DESCRIBING
    )
    properties = properties_at(paths, ontology)
    changes = any(ontology.properties[name].changes_over_time for name in properties)
    return Option(intent, properties, "relations" in paths, stands_in, changes)


def _reads_summary(intent: Intent) -> bool:
    return bool(intent.template) and _are_summaries(intent.field_paths)


def _are_summaries(paths: tuple[str, ...]) -> bool:
    return all(path.startswith("summary_variants.") for path in paths)


def _field_choices(intent: Intent, style: Style | None) -> Iterator[tuple[str, ...]]:
    styles = wording().styles
    if style and _reads_summary(intent):
        yield from ((styles[name].field,) for name in (style, *styles[style].fallbacks))
    yield intent.field_paths
    fallback = intent.template.fallback_style if intent.template else None
    if fallback and fallback != "list":
        yield (styles[fallback].field,)


def hop_of(intent: Intent, ontology: Ontology) -> Hop | None:
    """The intent as the last hop of a chain. A template serves only if it reads one field."""
    if intent.hop or len(intent.field_paths) != 1:
        return intent.hop
    name = property_at(intent.field_paths[0], ontology)
    return Hop(name) if name else None
