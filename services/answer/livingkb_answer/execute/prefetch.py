"""What a question will read if one of its patterns answers it. A wrong guess only costs more reads."""

from livingkb_answer.parse.parser import Parser
from livingkb_answer.parse.tokens import tokens_of
from livingkb_answer.resolve.resolution import forms_of
from livingkb_contracts.knowledge.claims import CARD_REFERENCE
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.card import ASSESSMENTS, properties_at
from livingkb_knowledge.ontology.cache import remembered_by_ontology
from livingkb_store.graph.prefetch import Wanted


def wanted_by(question: str, parser: Parser | None) -> Wanted:
    if parser is None:
        return Wanted((), frozenset())
    names: list[str] = []
    paths: tuple[str, ...] = ()
    for lookup in parser.by_pattern(tokens_of(question)):
        forms = forms_of(lookup.phrase.name)
        names += forms.spellings + forms.numbers
        for intent in lookup.intents:
            paths += intent.field_paths
    return Wanted(names, _properties_read(paths, parser.ontology))


@remembered_by_ontology
def _properties_read(paths: tuple[str, ...], ontology: Ontology) -> frozenset[str]:
    return frozenset((*properties_at(paths, ontology), *ASSESSMENTS, CARD_REFERENCE))
