"""The words that may be passed over only in some tables, or only by some plans."""

from collections import defaultdict
from collections.abc import Mapping

from livingkb_answer.compose.columns import header_words, is_only_listed, names_of, plays, split_name
from livingkb_answer.compose.lattice import Lattice
from livingkb_answer.compose.measures import measured_by
from livingkb_answer.compose.terms import KindTerm, NameTerm, ValueTerm
from livingkb_answer.compose.vocabulary import is_an_operator, key_of, keys_of, vocabulary
from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.schema.kinds import Kind
from livingkb_contracts.queries.plan import Plan
from livingkb_knowledge.names.normalize import words

_LONGEST_TITLE = 3


def idle_words(tokens: Tokens, kinds: list[Kind]) -> set[int]:
    """Those true of every row: "sold" in a table of sales, "current" in one without years, and its title."""
    columns = [column for kind in kinds for column in kind.columns.values()]
    titles = {word for kind in kinds for title in kind.titles for word in words(title)}
    headers = {key_of(word) for word in titles}.union(*map(header_words, columns))
    headers.update(key_of(word) for kind in kinds for noun in kind.nouns for word in words(noun))
    idle = {
        key for own, signs in vocabulary().idle_beside if headers & keys_of(signs) for key in keys_of(own)
    }
    if not any(plays(column, "time") for column in columns):
        idle |= keys_of(vocabulary().operators["present"])
    if not any(kind.has_repeats for kind in kinds) and not any(each.survey.has_lists for each in columns):
        idle.add(key_of("only"))
    found = {at for at in range(len(tokens)) if key_of(tokens.word(at)) in idle}
    for start in range(len(tokens)):
        for end in range(start + 2, min(start + _LONGEST_TITLE, len(tokens)) + 1):
            # "S&P 500" is the "sp500" of a file's name.
            if "".join(filter(str.isalnum, "".join(tokens.words(start, end)))) in titles:
                found.update(range(start, end))
    return found


def spare_words(lattice: Lattice, kinds: list[Kind]) -> dict[int, set[str]]:
    """A header's words that stand apart from it, as "2005" does in "the population of Avik in 2005".

    By position, it gives the properties of which a plan must use one.
    """
    terms = (term for terms in lattice.terms.values() for term in terms)
    naming = (term for term in terms if isinstance(term, KindTerm | NameTerm | ValueTerm) and term.cost < 1)
    taken = {at for term in naming for at in range(term.start, term.end)}
    columns: dict[str, set[str]] = defaultdict(set)
    for kind in kinds:
        for column in (each for each in kind.columns.values() if not is_only_listed(each)):
            for own, aside in map(split_name, names_of(column)):
                for word in (*aside, *(own if len(own) > 1 else ())):
                    columns[key_of(word)] |= set() if is_an_operator(word) else {column.name}
        # "Over 80 m tall".
        for adjective in vocabulary().adjectives:
            columns[key_of(adjective.plain)] |= {
                each.name for each, _, _ in measured_by(kind, adjective.measure)
            }
    found = {at: columns[key_of(lattice.tokens.word(at))] for at in range(lattice.size) if at not in taken}
    return {at: names for at, names in found.items() if names and not _is_graded(lattice, at)}


def accounts_for(plan: Plan, spare: Mapping[int, set[str]]) -> bool:
    used = {getattr(node, field, None) for node in plan.walk() for field in ("property", "by")}
    return all(names & used for names in spare.values())


def _is_graded(lattice: Lattice, at: int) -> bool:
    """An adjective is spare only after a figure."""
    word = lattice.tokens.word(at)
    is_an_adjective = any(key_of(word) == key_of(each.plain) for each in vocabulary().adjectives)
    before = lattice.tokens.words(max(at - 2, 0), at)
    return is_an_adjective and not any(each.isdecimal() for each in before)
