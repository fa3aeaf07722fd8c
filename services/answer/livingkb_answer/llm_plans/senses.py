"""The words that can mean only certain operators: "not", "at least", "average", "highest"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from livingkb_answer.compose.vocabulary import Adjective, vocabulary
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries import plan as p
from livingkb_english.word_lists import word_list

_SIGNS = {">": "more", "<": "less", ">=": "at_least", "≥": "at_least", "<=": "at_most", "≤": "at_most"}
# By the vocabulary's lists of operators, what a plan may have for one of their words.
_OPERATORS = {
    "count": "count count_distinct",
    "distinct": "count_distinct follow group",
    "sum": "sum count",
    "sum_after": "sum count",
    "mean": "mean",
    "mean_after": "mean",
    "negation": "not",
    "none": "not",
    "except": "not",
    "other": "not",
    "before": "before less",
    "after": "after more",
    "first": "lowest",
    "last": "highest",
    "top": "highest lowest",
    "bottom": "highest lowest",
    "difference": "difference",
    "same": "equals",
}
_OTHERS = {
    "$negations outside": "not",
    "how_many how_much": "count count_distinct sum follow difference",
    "or": "or",
    "per": "group",
    "each every": "group follow rows members",
    "between": "at_least at_most difference",
    "next": "after",
    "previous": "before",
}
# What an operator does that some word of the question must ask for.
MARKED = frozenset(word_list("not more less highest lowest before after count sum mean difference")) | {
    "at_least",
    "at_most",
    "count_distinct",
}


@cache
def phrases() -> Mapping[tuple[str, ...], frozenset[str]]:
    """By its words, the senses that a phrase may have."""
    own, found = vocabulary(), defaultdict[tuple[str, ...], set[str]](set)

    def add(listed: Iterable[str], senses: str) -> None:
        for phrase in listed:
            found[tuple(phrase.split())].update(senses.split())

    for name, senses in _OPERATORS.items():
        add(own.operators.get(name, ()), senses)
    for notation, senses in _OTHERS.items():
        add(word_list(notation), senses)
    for sign, test in _SIGNS.items():
        add([sign], test)
    for tests in (own.tests, own.time_tests, own.closing_tests):
        for test in tests.keys() - {"equals"}:
            add(tests[test], test)
    for adjective in own.adjectives:
        for phrase, senses in _degrees(adjective):
            add([phrase], senses)
    return {phrase: frozenset(senses) for phrase, senses in found.items()}


@cache
def linking_words() -> frozenset[str]:
    """Those that go with an operator and do not change which it is: "any", "just", "often"."""
    own = vocabulary()
    listed = [phrase for name in ("some", "adjacent", "often") for phrase in own.operators.get(name, ())]
    return frozenset(word for phrase in (*listed, *own.tests["equals"]) for word in phrase.split())


def _degrees(adjective: Adjective) -> Iterable[tuple[str, str]]:
    """Which way "older" goes depends on whether the column holds ages or dates."""
    prefix = {"age": "age:"}.get(adjective.measure or "", "")
    forms = [(adjective.comparative, adjective.superlative, adjective.is_more)]
    if adjective.measure:
        forms += [(f"more {adjective.plain}", f"most {adjective.plain}", adjective.is_more)]
        forms += [(f"less {adjective.plain}", f"least {adjective.plain}", not adjective.is_more)]
    for comparative, superlative, is_more in forms:
        test, end = ("more", "highest") if is_more else ("less", "lowest")
        yield from [(comparative, f"{prefix}{test} {prefix}{end} difference")] if comparative else []
        yield from [(superlative, f"{prefix}{end}")] if superlative else []


def senses_of(node: p.Plan, ontology: Ontology) -> set[str]:
    senses = _own_senses(node)
    name = getattr(node, "by", None) or getattr(node, "property", None)
    name = name or getattr(getattr(node, "of", None), "property", None)
    is_dated = name in ontology.properties and ontology.properties[str(name)].value == "date"
    opposites = {"more": "less", "less": "more", "highest": "lowest", "lowest": "highest"}
    return senses | {f"age:{opposites[each] if is_dated else each}" for each in senses & opposites.keys()}


def _own_senses(node: p.Plan) -> set[str]:
    match node:
        case p.Except() | p.Holds(negated=True):
            return {"not"}
        case p.Filter() | p.Compare():
            return {node.test}
        case p.Top():
            return {"highest" if node.descending else "lowest"}
        case p.Neighbours():
            return {node.side}
        case p.Aggregate() | p.Group():
            return {node.op, {"max": "highest", "min": "lowest"}.get(node.function, node.function)}
    return {node.op}
