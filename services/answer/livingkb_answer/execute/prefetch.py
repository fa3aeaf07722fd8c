"""What a question will read if one of its patterns answers it. A wrong guess only costs more reads."""

from livingkb_answer.parse.parser import Parser
from livingkb_answer.parse.tokens import tokens_of
from livingkb_answer.resolve.resolution import all_forms
from livingkb_contracts.knowledge.claims import CARD_REFERENCE
from livingkb_knowledge.cards.card import ASSESSMENTS, property_at
from livingkb_store.graph.reader import Expected
from livingkb_store.graph.snapshot import keys_for


def expected_of(question: str, parser: Parser | None) -> Expected:
    if parser is None:
        return Expected((), ())
    lookups = parser.by_pattern(tokens_of(question))
    paths = {path for lookup in lookups for intent in lookup.intents for path in intent.field_paths}
    properties = filter(None, (property_at(path, parser.ontology) for path in paths))
    forms = {form for lookup in lookups for form in all_forms(lookup.phrase.name)}
    keys = {key for form in forms for key in keys_for(form)}
    return Expected(keys, {*properties, *ASSESSMENTS, CARD_REFERENCE})
