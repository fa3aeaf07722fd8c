"""The way in: a question, to the plans that it may mean in this KB."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from livingkb_answer.compose.beam import TooManyReadings
from livingkb_answer.compose.lattice import Lattice
from livingkb_answer.compose.questions import Proposal, Questions
from livingkb_answer.compose.spare_words import accounts_for, idle_words, spare_words
from livingkb_answer.compose.tagging import tagged, written
from livingkb_answer.compose.terms import ColumnTerm, KindTerm, NameTerm, Term, ValueTerm
from livingkb_answer.compose.vocabulary import is_an_operator
from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.schema.kinds import Kind, Schema
from livingkb_store.graph.snapshot import Snapshot

_MOST_WORDS = 40
# A plan that costs this much more than the cheapest is no rival to it.
_MARGIN = 0.2
_FRONTED = re.compile(
    r"(?P<front>.+?),? (?P<rest>(?:(?:in|on|at|for) )?(?:how|what|which|who|when|where)\b.*?)[?.\s]*",
    re.IGNORECASE,
)
_PUNCTUATION = ",.?!;:\"'“”"
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_OPENS_A_QUESTION = re.compile(r"(?:\w+ )?(?:how|what|which|who|when|where)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Composition:
    """The likeliest plans or, without any, the words that nothing explains and the kinds that others fit."""

    proposals: list[Proposal]
    unknown_words: list[str]
    kinds: list[Kind]
    # Whether one of its words is a table's noun or header.
    names_a_table: bool = False
    # Whether it has only headers for words, as "What is the minimum salary?" has, and may be about a text.
    is_general: bool = False


async def composed(question: str, schema: Schema, snapshot: Snapshot) -> Composition:
    first = await _composed(question, schema, snapshot)
    if any("-" in word for word in first.unknown_words):
        return await _composed(_HYPHEN.sub(" ", question), schema, snapshot)
    fronted = None if _OPENS_A_QUESTION.match(question) else _FRONTED.fullmatch(question)
    if first.proposals or first.unknown_words or not fronted:
        return first
    # "In 2005, who won?" is read as "Who won in 2005?".
    return await _composed(f"{fronted['rest']} {fronted['front']}", schema, snapshot)


async def _composed(question: str, schema: Schema, snapshot: Snapshot) -> Composition:
    tokens = Tokens(question)
    if not schema.kinds or not 0 < len(tokens) <= _MOST_WORDS:
        return Composition([], [], [])
    terms = _without_unsaid_types(await tagged(tokens, schema, snapshot))
    # "Who is the oldest?" names nothing, and can still be about the only table.
    tables = [kind for kind in schema.kinds if kind.is_table]
    kinds = _kinds_in(terms) or (tables if len(tables) == 1 else [])
    idle = idle_words(tokens, kinds)
    lattice = Lattice(tokens, terms, idle)
    proposals = _proposals(lattice, kinds)
    if not proposals and (spare := spare_words(lattice, kinds)):
        lattice = Lattice(tokens, terms, {*idle, *spare})
        proposals = [each for each in _proposals(lattice, kinds) if accounts_for(each.plan, spare)]
    if proposals:
        likeliest = [each for each in proposals if each.cost <= proposals[0].cost + _MARGIN]
        is_general = not any(
            isinstance(term, KindTerm | NameTerm | ValueTerm) and term.cost < 1 for term in terms
        )
        return Composition(likeliest, [], kinds, is_general=is_general)
    telling = (term for term in terms if not (isinstance(term, ValueTerm) and term.needs_its_column))
    unknown = (written(tokens, at, at + 1).strip(_PUNCTUATION) for at in _unexplained(lattice, telling))
    names_a_table = any(term.kind.is_table for term in terms if isinstance(term, KindTerm | ColumnTerm))
    return Composition([], list(dict.fromkeys(unknown)), kinds, names_a_table)


def _proposals(lattice: Lattice, kinds: list[Kind]) -> list[Proposal]:
    if _unexplained(lattice, (term for terms in lattice.terms.values() for term in terms)):
        return []
    try:
        return Questions(lattice, kinds).proposals()
    except TooManyReadings:
        return []


def _without_unsaid_types(terms: list[Term]) -> list[Term]:
    """A type such as Place would only repeat each reading of its tables, unless the question names it."""
    said = {term.kind for term in terms if isinstance(term, KindTerm)}
    return [
        term
        for term in terms
        if not isinstance(term, ColumnTerm | NameTerm | ValueTerm)
        or term.kind in said
        or not term.kind.is_only_tables
    ]


def _kinds_in(terms: list[Term]) -> list[Kind]:
    """Those that the question's words fit best come first."""
    covered: dict[Kind, dict[int, float]] = {}
    for term in terms:
        if isinstance(term, KindTerm | ColumnTerm | NameTerm | ValueTerm):
            fits = covered.setdefault(term.kind, {})
            for at in range(term.start, term.end):
                fits[at] = max(fits.get(at, 0), 1 / (1 + term.cost))
    return sorted(covered, key=lambda kind: -sum(covered[kind].values()))


def _unexplained(lattice: Lattice, terms: Iterable[Term]) -> list[int]:
    """The positions of the words that are neither in a term nor of any use to the grammar."""
    known = {at for term in terms for at in range(term.start, term.end)}
    others = (at for at in range(lattice.size) if at not in known and len(lattice.skips(at)) == 1)
    return [at for at in others if not all(map(is_an_operator, lattice.tokens.items[at].words))]
