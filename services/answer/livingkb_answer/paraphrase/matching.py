"""Whether a question's gist says what a wording's does, with no word left over on either side."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from livingkb_answer.paraphrase.canonical_form import Gist
from livingkb_answer.paraphrase.lexicon import Extent, paraphrase_words
from livingkb_answer.paraphrase.roles import Role
from livingkb_answer.paraphrase.wordings import Askable, Rank, Side, Wording
from livingkb_answer.paraphrase.words import Words, is_listed_verb, sense, senses, stem
from livingkb_contracts.ontology.model import default_ontology

_TIME_AND_PLACE = ("when", "where")


class Cost(NamedTuple):
    """How far a question is from a wording, the weightiest difference first."""

    loose: bool
    sort_noun: bool
    synonyms: int
    # A user's own property wins over one of the default ontology.
    bundled: bool
    other_tense: bool
    rank: Rank
    agentive: bool
    other_number: bool


@dataclass(frozen=True)
class WordingMatch:
    property: str
    inverse: bool
    cost: Cost
    # The match holds only if these words name a place of this extent.
    narrowing: Words
    extent: Extent | None
    # Those words, and a noun such as "county" that the value may not be.
    assumed: Words


def matches(asked: Gist, target: Askable) -> Iterator[WordingMatch]:
    if asked.sort.narrowing and not target.extras.narrowed_by:
        return
    for wording in target.wordings:
        if (
            wording.gist.role is asked.role
            and has_same_words(asked, wording.gist)
            and _fits(asked, wording, target)
        ):
            yield _match(asked, wording, target)
    if _is_around_its_name(asked, target):
        yield _match(asked, Wording(asked, rank=Rank.LOOSE), target)


def _match(asked: Gist, wording: Wording, target: Askable) -> WordingMatch:
    known = wording.gist
    cost = Cost(
        loose=wording.rank is Rank.LOOSE,
        sort_noun=asked.sort.noun is not None,
        synonyms=len(set(map(stem, asked.words)) - set(map(stem, known.words))),
        bundled=target.name in default_ontology().properties,
        other_tense=asked.past != known.past,
        rank=wording.rank,
        agentive=asked.agentive,
        other_number=_plurals(asked) != _plurals(known),
    )
    sort = asked.sort
    assumed = (
        *sort.narrowing,
        *([sort.noun] if sort.noun and sort.noun in paraphrase_words().territories else []),
    )
    return WordingMatch(
        target.name, wording.inverse, cost, sort.narrowing, target.extras.narrowed_by, assumed
    )


def _plurals(gist: Gist) -> int:
    return sum(word.endswith("s") for word in gist.words)


def has_same_words(asked: Gist, known: Gist) -> bool:
    if len(asked.words) != len(known.words):
        return False
    key = _as_thing if known.role is Role.HAS and known.ask not in _TIME_AND_PLACE else sense
    return sorted(map(key, asked.words)) == sorted(map(key, known.words))


def _as_thing(word: str) -> str:
    """To rent is to lease, but a rent is no lease, and a rating no rate."""
    meant = stem(word) if is_listed_verb(word) else sense(word)
    return f"{meant}ing" if word.endswith(("ing", "ings")) else meant


def _fits(asked: Gist, wording: Wording, target: Askable) -> bool:
    known, answer = wording.gist, target.side(inverse=wording.inverse)
    # "What was the capital?" may be after an earlier one.
    if target.declared.changes_over_time and asked.past and not known.past:
        return False
    # Whoever X was married by is not X's spouse.
    if target.declared.symmetric and asked.has_agent and not known.has_agent:
        return False
    return (
        _sort_fits(asked, wording, answer) and _ask_fits(asked, wording, answer) and _links_fit(asked, known)
    )


def _sort_fits(asked: Gist, wording: Wording, answer: Side) -> bool:
    sort = asked.sort
    if (sort.narrowing and wording.inverse) or (wording.narrowed_only and not sort.narrowing):
        return False
    # "The state of X's capital" and "the child of X's child" are second hops.
    if sort.joined and wording.gist.ask not in _TIME_AND_PLACE:
        generic = paraphrase_words().sorts["Place"].any | paraphrase_words().sorts["date"].any
        return sort.noun in generic and sense(sort.noun) in answer.sorts
    return sort.noun is None or sense(sort.noun) in answer.sorts


def _ask_fits(asked: Gist, wording: Wording, answer: Side) -> bool:
    known = wording.gist
    if asked.agentive and known.ask not in ("what", "who"):
        return False
    if asked.ask == known.ask:
        return True
    if known.ask in ("how", "why"):
        return False
    if asked.ask == "what":
        # "What does X study?" is not "Where does X study?", but "What school …" is.
        if asked.sort.noun:
            return known.ask != "where" or bool(known.words or asked.links)
        # Nor is "What does X work for?" after an employer.
        return known.ask == "who" and not (known.role is Role.DOES and known.links and answer.ask == "who")
    if known.ask != "what":
        return False
    if asked.role is Role.HAS:
        return asked.ask == answer.ask or (
            asked.ask == "who" and answer.ask == "what" and not asked.sort.noun
        )
    # A "what" that was chosen with care stands: "Who killed X?" is not "What killed X?".
    impersonal = wording.rank in (Rank.GUESSED, Rank.BUNDLED) or not (answer.may_be_people and known.words)
    return asked.ask == answer.ask or (asked.ask == "who" and not impersonal)


def _links_fit(asked: Gist, known: Gist) -> bool:
    if known.role in (Role.FOLLOWS, Role.HOLDS):
        return asked.links == known.links
    # "Where" is "in what place", but "What state is X's capital in?" is a second hop.
    placed = known.ask in _TIME_AND_PLACE or asked.ask in _TIME_AND_PLACE
    implied = {"in", "on"} if placed and known.role is not Role.HAS else set()
    # "What port does X listen?" is broken, but "What is X written?" and "Who did X sell?" are unclear.
    clear = len(known.words) > 1 or (known.words and (placed or asked.sort.noun))
    dispensable = paraphrase_words().weak_prepositions if clear else frozenset()
    return asked.links <= known.links | implied and known.links <= asked.links | dispensable


def _is_around_its_name(asked: Gist, target: Askable) -> bool:
    """Some words can only be about one property, whatever the grammar: "Where has X citizenship?"."""
    extras, meant = target.extras, senses(asked.words)
    if asked.ask not in extras.loose_asks or asked.agentive or asked.sort.noun:
        return False
    if not asked.links <= extras.idle_words:
        return False
    telling = senses(extras.telling_words)
    return not telling.isdisjoint(meant) and meant <= telling | senses(extras.idle_words)
