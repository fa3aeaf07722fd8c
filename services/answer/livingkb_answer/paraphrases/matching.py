"""Whether a question's gist says what a wording's does, with no word left over on either side."""

from collections import Counter
from dataclasses import dataclass

from livingkb_answer.paraphrases.gists import Gist
from livingkb_answer.paraphrases.lexicon import english
from livingkb_answer.paraphrases.roles import Role
from livingkb_answer.paraphrases.wordings import Askable, Side, Wording
from livingkb_answer.paraphrases.words import Words, sense, stem

_TIME_AND_PLACE = ("when", "where")


@dataclass(frozen=True)
class Match:
    property: str
    inverse: bool
    # Lower is better.
    cost: tuple[int, ...]
    # The match holds only if these words name a place,
    narrowing: Words
    # and if this word of the question means the same as this one of the wording.
    swap: tuple[str, str] | None


def match(asked: Gist, wording: Wording, target: Askable) -> Match | None:
    known, answer = wording.gist, target.side(inverse=wording.inverse)
    if asked.role is not known.role or len(asked.words) != len(known.words):
        return None
    if not (
        _sort_fits(asked, wording, answer) and _ask_fits(asked, known, answer) and _links_fit(asked, known)
    ):
        return None
    # "What was the capital?" may be after an earlier one.
    if target.changes_over_time and asked.past and not known.past:
        return None
    extra, lacking = _left_over(asked, known), _left_over(known, asked)
    if len(extra) > 1:
        return None
    synonyms = len({stem(word) for word in asked.words} - {stem(word) for word in known.words})
    return Match(
        property=target.name,
        inverse=wording.inverse,
        cost=(bool(asked.sort.noun), synonyms, wording.rank, asked.agentive, asked.past != known.past),
        narrowing=asked.sort.narrowing,
        swap=(extra[0], lacking[0]) if extra else None,
    )


def _sort_fits(asked: Gist, wording: Wording, answer: Side) -> bool:
    sort = asked.sort
    if sort.narrowing and not answer.narrowable:
        return False
    if wording.narrowed_only and not sort.narrowing:
        return False
    return sort.noun is None or sense(sort.noun) in answer.sorts


def _ask_fits(asked: Gist, known: Gist, answer: Side) -> bool:
    if asked.agentive and known.ask not in ("what", "who"):
        return False
    if asked.ask == known.ask:
        return True
    if known.ask in ("how", "why"):
        return False
    if asked.sort.noun and asked.ask == "what":
        return True
    if asked.role is Role.HAS and known.ask == "what" and not asked.sort.noun:
        return asked.ask in (answer.ask, "who")
    if asked.ask == "what":
        # "What does X study?" is not "Where does X study?".
        return known.ask == "who"
    return asked.ask == answer.ask and known.ask == "what" and asked.ask != "when"


def _links_fit(asked: Gist, known: Gist) -> bool:
    if not known.words:
        implied = {"in", "on"} if known.ask in _TIME_AND_PLACE and not known.links else set()
        return asked.links - implied == known.links
    # "Where" is "in what place", but "What state is X's capital in?" is a second hop.
    implied = {"in", "on"} if known.ask in _TIME_AND_PLACE and known.role is not Role.HAS else set()
    if known.role is Role.FOLLOWS:
        return asked.links == known.links
    dispensable = (
        english().weak_prepositions if len(known.words) > 1 or known.ask in _TIME_AND_PLACE else set()
    )
    return asked.links <= known.links | implied and known.links <= asked.links | dispensable


def _left_over(first: Gist, second: Gist) -> list[str]:
    available = Counter(_key(word, first) for word in second.words)
    left = []
    for word in first.words:
        available[_key(word, first)] -= 1
        if available[_key(word, first)] < 0:
            left.append(word)
    return left


def _key(word: str, gist: Gist) -> str:
    """As nouns, "rating" and "rate" are two things."""
    return sense(word) + ("ing" if gist.role is Role.HAS and word.endswith(("ing", "ings")) else "")
