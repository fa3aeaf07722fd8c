"""Finding every term in a question."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from livingkb_answer.compose.columns import has_repeats, header_words, is_only_listed, is_time, names_of
from livingkb_answer.compose.figures import figures_in
from livingkb_answer.compose.terms import ColumnTerm, KindTerm, Term, ValueTerm
from livingkb_answer.compose.values import Fit, Stored, terms_for, values_of
from livingkb_answer.compose.vocabulary import content_words, is_an_operator, key_of, vocabulary
from livingkb_answer.compose.wording import Wording, wordings_of
from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.schema.kinds import Schema
from livingkb_contracts.knowledge.claims import DOCUMENT, LABEL, Value
from livingkb_english.morphology import (
    is_participle,
    is_past,
    is_plural,
    possible_singulars,
    singular,
    verb_of_agent,
)
from livingkb_english.numbers import ordinal
from livingkb_knowledge.names.normalize import loose_key, words
from livingkb_knowledge.names.words import vocabulary as name_words
from livingkb_knowledge.values.literals import value_key
from livingkb_store.graph.reader import CellFilter
from livingkb_store.graph.snapshot import Snapshot

_LONGEST_HEADER, _LONGEST_VALUE, _LONGEST_FIGURE = 7, 12, 4
_LONGEST_CLIPPED = 3
_OTHER_FORM = 0.5
_NAME_CELLS = 2_000


async def tagged(tokens: Tokens, schema: Schema, snapshot: Snapshot) -> list[Term]:
    terms = [*_headers(tokens, schema)]
    for start, end in _spans(tokens, _LONGEST_FIGURE):
        terms += figures_in(written(tokens, start, end), start, end)
    terms += [
        each for each in await _values(tokens, schema, snapshot) if not _repeats_its_header(each, tokens)
    ]
    return [
        term for term in terms if not any(_hides(other, term, tokens) for other in terms if not other.cost)
    ]


def _repeats_its_header(term: Term, tokens: Tokens) -> bool:
    said = set(map(key_of, tokens.words(term.start, term.end)))
    return isinstance(term, ValueTerm) and term.test == "contains" and said <= header_words(term.column)


def _hides(exact: Term, term: Term, tokens: Tokens) -> bool:
    """A header's word is no part of some cell, and the cell "Paid" is no loose word for a column."""
    if not exact.start <= term.start < term.end <= exact.end:
        return False
    if isinstance(exact, ColumnTerm):
        return isinstance(term, ValueTerm) and term.test == "contains"
    if not (isinstance(exact, ValueTerm) and isinstance(term, ColumnTerm) and exact.kind is term.kind):
        return False
    headers = {singular(word) for name in names_of(term.column) for word in words(name)}
    is_a_state = has_repeats(exact.column) and exact.end - exact.start == 1
    # Under "Home/Away", "home" is a cell.
    is_its_own = exact.column is term.column and len(headers) > 1
    return is_a_state and (is_its_own or singular(tokens.word(term.start)) not in headers)


def written(tokens: Tokens, start: int, end: int) -> str:
    return tokens.text[tokens.items[start].start : tokens.items[end - 1].end]


def _spans(tokens: Tokens, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(len(tokens)):
        yield from ((start, end) for end in range(start + 1, min(start + longest, len(tokens)) + 1))


def _headers(tokens: Tokens, schema: Schema) -> Iterator[Term]:
    cheapest: dict[Term, float] = {}
    for start, end in _spans(tokens, _LONGEST_HEADER):
        said = tokens.words(start, end)
        own = content_words(said) or list(said)
        for wording in wordings_of(schema).having(own[0]) if said[0] == own[0] else ():
            is_clause = wording.clause is not None and _is_said_as(wording.clause, said)
            cost = wording.cost_of(own) if said[-1] == own[-1] or is_clause else None
            if cost is not None and _may_mean(own, wording):
                term = _term(wording, start, end, said, is_clause=is_clause)
                cheapest[term] = min(cost, cheapest.get(term, cost))
    nouns = {(term.start, term.end): cost for term, cost in cheapest.items() if isinstance(term, KindTerm)}
    for term, cost in cheapest.items():
        if isinstance(term, KindTerm):
            yield replace(
                term, cost=min([cost, *(cheapest[each] for each in cheapest if _is_a_part(each, term))])
            )
            continue
        # Where "orders" are the rows, the word alone is not "Order date" too.
        is_a_noun = nouns.get((term.start, term.end), cost + 1) <= cost
        if not (isinstance(term, ColumnTerm) and is_a_noun and is_time(term.column) and cost):
            yield replace(term, cost=cost)


def _is_a_part(other: Term, noun: KindTerm) -> bool:
    """Whether it is a table of some of the type's things. "Companies" may then as well mean all of them."""
    if not isinstance(other, KindTerm) or (other.start, other.end) != (noun.start, noun.end):
        return False
    is_wider = not (noun.kind.is_table or noun.kind.is_only_tables) and other.kind.type == noun.kind.type
    return is_wider and other.kind.is_table and other.kind.entities < noun.kind.entities


def _may_mean(own: list[str], wording: Wording) -> bool:
    """ "First" alone is no "First name". Nothing is said to have done what a row only lists."""
    if wording.column and is_only_listed(wording.column):
        return all(singular(word) in map(singular, wording.words) and not is_past(word) for word in own)
    if wording.column is None and any(
        _is_derived(word) and singular(word) not in map(singular, wording.words) for word in own
    ):
        return False
    return len(own) >= len(wording.words) or not _only_orders(own)


def _is_derived(word: str) -> bool:
    """Orders are not "ordered", nor languages "speakers"."""
    return is_past(word) or bool(verb_of_agent(singular(word)))


def _only_orders(words: list[str]) -> bool:
    operators = vocabulary().operators
    return all(any(word in operators[name] for name in ("first", "last", "top", "bottom")) for word in words)


def _is_said_as(clause: tuple[str, ...], said: tuple[str, ...]) -> bool:
    return len(clause) == len(said) and clause[1:] == said[1:]


def _term(wording: Wording, start: int, end: int, said: tuple[str, ...], *, is_clause: bool) -> Term:
    head = said[said.index("of") - 1] if "of" in said[1:] else said[-1]
    plural = is_plural(head) or head == "people"
    if wording.column is None:
        guess = " ".join(said) if wording.is_guess else None
        return KindTerm(start, end, 0, wording.kind, plural, wording.means_rows, guess)
    is_verb = wording.is_verb or wording.clause is not None or is_past(head) or is_participle(head)
    is_verb |= head.endswith("ing") and key_of(head) != head
    subject_first = wording.subject_first if is_clause else None
    is_of_an_agent = any(_is_what_it_does(head, name) for name in names_of(wording.column))
    is_verb |= is_of_an_agent
    is_only_a_verb = wording.is_verb or (is_verb and (len(said) == 1 or is_past(said[0])))
    grammar = (plural, subject_first, is_verb, is_only_a_verb, is_of_an_agent, wording.means_entries)
    return ColumnTerm(start, end, 0, wording.kind, wording.column, *grammar)


def _is_what_it_does(word: str, header: str) -> bool:
    own = words(header)
    if own[-1:] == ["by"]:
        return key_of(word) in map(key_of, own) and not verb_of_agent(word)
    verb = own and verb_of_agent(singular(own[-1]))
    return bool(verb) and singular(word) != singular(own[-1]) and key_of(word) == key_of(str(verb))


async def _values(tokens: Tokens, schema: Schema, snapshot: Snapshot) -> list[Term]:
    spans = {
        Term(start, end, cost): key
        for start, end in _spans(tokens, _LONGEST_VALUE)
        for key, cost in _keys(written(tokens, start, end))
    }
    spelled_out = await _spelled_out(set(spans.values()), schema, snapshot)
    terms: list[Term] = []
    for span, key in spans.items():
        found = values_of(schema).holding(key) + spelled_out.get(key, [])
        edges = (key.partition(" ")[0], key.rpartition(" ")[2])
        is_grammar = all(map(is_an_operator, key.split())) or key.isdecimal()
        is_grammar |= singular(key) in vocabulary().roles["place"]
        if len(content_words(edges)) < len(edges) or len(key) == 1 or is_grammar:
            found = [each for each in found if each[1] != "words"]
        is_lower = written(tokens, span.start, span.end).islower() and not tokens.text[1:].islower()
        codes = {stored.column for stored, _ in found if is_lower and stored.text.isupper()}
        terms += [
            replace(term, needs_its_column=True)
            if isinstance(term, ValueTerm) and term.column in codes
            else term
            for term in terms_for(span, key, found)
        ]
    return terms


def _keys(text: str) -> Iterator[tuple[str, float]]:
    """As written, in the singular, and as the country that an adjective is of. "It" is not Italy's "IT"."""
    key = loose_key(text)
    if not content_words(key.split()) and not text.strip("?.,").isupper():
        return
    yield key, 0
    others = [*possible_singulars(key), *([] if key.endswith("s") else [f"{key}s"])]
    others += [country for form in (key, *others) if (country := name_words().countries.get(form))]
    others += [name for name, country in name_words().countries.items() if country in (key, *others)]
    others += [short for form in (key, *others) for short in _shortened(form)]
    for number, other in enumerate(dict.fromkeys(each for each in others if each != key)):
        # Each has a span of its own, so their costs must differ.
        yield other, _OTHER_FORM + number / 1_000


def _shortened(key: str) -> Iterator[str]:
    """As a cell may write it: "1st" for "first", and "vice pres" or "vicepres" for "vice president"."""
    own, ordinals = key.split(), vocabulary().ordinals
    if key in ordinals:
        yield ordinal(ordinals.index(key) + 1)
    if len(own) <= _LONGEST_CLIPPED:
        for clipped in product(*((word, *vocabulary().clippings.get(word, ())) for word in own)):
            yield from (" ".join(clipped), "".join(clipped)) if list(clipped) != own else ()


async def _spelled_out(
    keys: set[str], schema: Schema, snapshot: Snapshot
) -> dict[str, list[tuple[Stored, Fit]]]:
    """From the store: what is called so by an alias or an id, and what a large table's sample lacks."""
    named = {
        key: [each for each in entities if each.type != DOCUMENT]
        for key, entities in (await snapshot.named(keys)).items()
    }
    ids = {entity.id for entities in named.values() for entity in entities}
    sampled = [kind for kind in schema.kinds if kind.sampled]
    targets = {*keys, *(value_key(Value.entity(each)) for each in ids)}
    properties = {name for kind in sampled for name in kind.columns}
    holders = await snapshot.reader.holders(properties, targets, snapshot.revision) if sampled else []
    wanted = CellFilter(LABEL, ids, {source_id for kind in sampled for source_id in kind.sampled})
    labels = await snapshot.reader.cells(wanted, snapshot.revision, _NAME_CELLS) if sampled and ids else []
    held = {(each.property, each.value) for each in holders}
    found: dict[str, list[Stored]] = {key: [] for key in keys}
    for kind in schema.kinds:
        rows = {
            cell.subject
            for cell in labels
            if cell.source_id in kind.sampled and f"({cell.value})," in cell.locator
        }
        for key, entity in ((key, entity) for key, entities in named.items() for entity in entities):
            if kind.is_named and (entity.id in kind.entities or entity.id in rows):
                found[key].append(Stored(kind, None, entity.label, entity.id))
            found[key] += [
                Stored(kind, column, entity.label, entity.id)
                for column in kind.columns.values()
                if entity.id in column.entities or (kind.sampled and (column.name, entity.id) in held)
            ]
        for each in holders if kind.sampled else ():
            if each.kind == "text" and each.property in kind.columns:
                found[each.target].append(Stored(kind, kind.columns[each.property], each.value, None))
    return {key: [(each, "whole") for each in stored] for key, stored in found.items()}
