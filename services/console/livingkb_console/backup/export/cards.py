"""TopicCards, one to a line."""

from collections.abc import Iterator

from livingkb_console.backup.export.subjects import Subjects
from livingkb_contracts.knowledge.claims import DOCUMENT
from livingkb_knowledge.cards.card import card_of


def lines(subjects: Subjects) -> Iterator[str]:
    """A document's own entity is left out: it holds statements, for which a card has no place."""
    for entity, claims in subjects.about:
        if entity.type != DOCUMENT:
            disputes = [each for each in subjects.disputes if entity.id in (s.subject for s in each.sides)]
            card = card_of(entity, claims, subjects.ontology, subjects.labels, subjects.sources, disputes)
            yield card.model_dump_json() + "\n"
