"""The words for a schema's kinds and columns: headers, titles, types and the ontology's phrasings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from livingkb_answer.compose.columns import header_words, names_of, numbered_nouns, split_name
from livingkb_answer.compose.vocabulary import content_words, key_of, keys_of, kindred, said_for, vocabulary
from livingkb_answer.parse.lexicon import Lexicon
from livingkb_answer.parse.tokens import Words
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.schema.kinds import Column, Kind, Schema, in_words
from livingkb_contracts.knowledge.claims import THING
from livingkb_english.morphology import is_past, singular, verb_of_agent
from livingkb_english.word_lists import word_set

_SHORTEST_ABBREVIATION = 3

SYNONYM, ABBREVIATION, IDLE_WORD, MODIFIER, ASIDE = 0.5, 1.0, 0.25, 1.0, 0.1
GUESSED_TYPE, ROW_NOUN, WIDER_TYPE = 1.0, 1.0, 1.5


@dataclass(frozen=True)
class Wording:
    """One name of a kind, or of one of its columns."""

    kind: Kind
    column: Column | None
    words: Words
    # What stands in brackets, and need not be said.
    aside: Words = ()
    cost: float = 0
    means_rows: bool = False
    is_guess: bool = False
    # A clause keeps its prepositions and, if it is said with those, tells which end is which.
    clause: Words | None = None
    subject_first: bool | None = None
    means_entries: bool = False
    is_verb: bool = False

    def cost_of(self, said: Sequence[str]) -> float | None:
        """None unless each of the words is one of its own, and those left unsaid can be spared."""
        unsaid, cost = [*self.words, *self.aside], self.cost
        for word in said:
            fits = [(fit, own) for own in unsaid if (fit := _fit(word, own)) is not None]
            if not fits and any(_fit(word, own) == SYNONYM for own in self.words if own not in unsaid):
                # "Ticker symbol" says one thing twice.
                cost += SYNONYM
                continue
            if not fits:
                return None
            cost += min(fits)[0]
            unsaid.remove(min(fits)[1])
        left = [word for word in self.words if word in unsaid]
        telling = [word for word in self.words if word not in vocabulary().idle_header_words]
        if len(left) == len(self.words) or not vocabulary().binding_header_words.isdisjoint(left):
            return None
        if telling and telling[-1] in left and not _dates(self.words, left):
            return None
        cost += ASIDE * any(word in unsaid for word in self.aside)
        return cost + IDLE_WORD * bool(left) + MODIFIER * any(word in telling for word in left)


class Wordings:
    """Of one schema, by the keys under which a question's word may find them."""

    def __init__(self, schema: Schema) -> None:
        lexicon = Lexicon(schema.ontology)
        self._by_key: dict[str, list[Wording]] = defaultdict(list)
        for kind in schema.kinds:
            of_columns = (
                each for column in kind.columns.values() for each in _of_column(kind, column, lexicon)
            )
            for wording in dict.fromkeys((*_of_kind(kind, schema), *_of_entries(kind), *of_columns)):
                own = (*wording.words, *wording.aside)
                for key in {key for word in own for key in (*said_for(word), f"{word}.")}:
                    self._by_key[key].append(wording)

    def having(self, word: str) -> list[Wording]:
        starts = (f"{word[:length]}." for length in range(_SHORTEST_ABBREVIATION, len(word)))
        return list(
            dict.fromkeys(
                each for key in (*sorted(kindred(word)), *starts) for each in self._by_key.get(key, ())
            )
        )


@lru_cache(maxsize=2)
def wordings_of(schema: Schema) -> Wordings:
    return Wordings(schema)


def _of_kind(kind: Kind, schema: Schema) -> Iterator[Wording]:
    for noun in kind.nouns:
        own, aside = split_name(noun)
        yield Wording(kind, None, own, aside)
        yield from [Wording(kind, None, own[:1], cost=IDLE_WORD)] * (own[1:] == ("title",))
    for numbered in numbered_nouns(kind) if kind.is_table else ():
        yield Wording(kind, None, numbered, cost=IDLE_WORD, means_rows=True)
    for title in kind.titles:
        own = tuple(word for word in split_name(title)[0] if word not in vocabulary().table_nouns)
        if any(map(str.isalpha, own)):
            yield Wording(
                kind,
                None,
                tuple(filter(str.isalpha, own)),
                tuple(w for w in own if not w.isalpha()),
                IDLE_WORD,
                True,
            )
    nouns = grammar_words().type_nouns | grammar_words().narrower_nouns | grammar_words().value_nouns
    if kind.type != THING and (kind.is_table or kind.type in grammar_words().type_nouns.values()):
        loose = grammar_words().value_nouns
        called = [noun for noun, name in nouns.items() if name == kind.type and noun not in loose]
        cost = GUESSED_TYPE if kind.is_table else WIDER_TYPE
        for noun in (in_words(kind.type), *called):
            yield Wording(kind, None, split_name(noun)[0], cost=cost, is_guess=kind.type_is_guessed)
    yield from _of_rows(kind) if kind.is_table else ()


def _of_rows(kind: Kind) -> Iterator[Wording]:
    """By the headers, what else its rows may be called. "Job title" makes no songs of them."""
    names = (*kind.nouns, *(name for each in kind.columns.values() for name in each.survey.headers))
    headers = {key_of(own[0]) for own, _ in map(split_name, names) if len(own) == 1}
    ends = (own[-1] for own, _ in map(split_name, kind.nouns) if own)
    headers.update(map(key_of, ends), (split_name(name)[0][0] for name in names if name.startswith("name.")))
    # Where "Title" is not the column of names, a "song" is still what stands under it.
    titled = next((each for each in kind.columns.values() if header_words(each) == {key_of("title")}), None)
    for row_nouns, signs in vocabulary().row_nouns:
        for noun in row_nouns if not signs or headers & keys_of(signs) else ():
            under = titled if "title" in signs else None
            yield Wording(kind, under, (noun,), cost=ROW_NOUN, means_rows=True, is_guess=bool(signs))


def _of_entries(kind: Kind) -> Iterator[Wording]:
    """A list of objects, such as "terms", goes by the field that most of them have."""
    fields: dict[str, list[Column]] = defaultdict(list)
    for column in (each for each in kind.columns.values() if each.survey.has_lists):
        for header in (each for each in column.survey.headers if "." in each):
            fields[header.partition(".")[0]].append(column)
    for name, columns in fields.items():
        if len(columns) > 1:
            fullest = max(columns, key=lambda each: (each.survey.forms.total(), len(each.survey.values)))
            yield Wording(kind, fullest, *split_name(name), means_entries=True)


def _of_column(kind: Kind, column: Column, lexicon: Lexicon) -> Iterator[Wording]:
    for name in names_of(column):
        own, aside = split_name(name)
        yield Wording(kind, column, own, aside)
        if own[1:] == ("title",):
            yield Wording(kind, column, own[:1], cost=IDLE_WORD)
        for verb in vocabulary().header_verbs.get(own[-1], ()) if own else ():
            yield Wording(kind, column, tuple(content_words(verb.split())), cost=SYNONYM, is_verb=True)
    for name in (*column.declared.columns, *lexicon.nouns_for(column.name)):
        # Of several rows, the "total population" is their sum.
        if set(name.split()).isdisjoint(vocabulary().operators["sum"]):
            yield Wording(kind, column, *split_name(name), cost=IDLE_WORD)
    for clause, patterns in lexicon.phrasings.get(column.name, {}).items():
        if own := tuple(content_words(clause)):
            ends = {pattern.subject_first for pattern in patterns}
            yield Wording(
                kind,
                column,
                own,
                cost=IDLE_WORD,
                clause=clause,
                subject_first=ends.pop() if len(ends) == 1 else None,
            )


def _fit(word: str, own: str) -> float | None:
    if word != own and word in word_set("$negations"):
        return None
    if (verb := verb_of_agent(singular(word))) and key_of(verb) == key_of(own) and not _is_of_an_agent(own):
        # A director is what "Directed by" holds, but an officer is not under "Office".
        return None
    if key_of(word) == key_of(own) or singular(word) == singular(own):
        return 0
    if not kindred(word).isdisjoint(said_for(own)):
        return SYNONYM
    return ABBREVIATION if _abbreviates(own, word) else None


def _abbreviates(own: str, word: str) -> bool:
    return own in vocabulary().abbreviations and word.startswith(own)


def _dates(own: Words, left: Sequence[str]) -> bool:
    """ "Date added" is a date, whatever it is the date of."""
    return any(word in vocabulary().roles["time"] and word not in left for word in own)


def _is_of_an_agent(header_word: str) -> bool:
    return is_past(header_word) or bool(verb_of_agent(singular(header_word)))
