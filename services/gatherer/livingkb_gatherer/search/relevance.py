"""How well what a provider says of a source fits a topic, by their words."""

import heapq
import re
from collections.abc import Iterable

from livingkb_contracts.gather.search import SourceProperties
from livingkb_english.keyphrases import is_function_word
from livingkb_knowledge.text.search_terms import plain_words, stem

_FOR_HAVING_ALL_WORDS = 0.7
_OUTSIDE_THE_TITLE = 0.55
# As in "vitamin A", where it is no article.
_LETTER = re.compile(r"(?<=\w )[A-Z]\b")


def relevance(topic: str, source: SourceProperties) -> float:
    """1 for a source that is named after the topic. Each missing word costs more than its share."""
    wanted = _terms(topic)
    if not wanted:
        return 0
    described = (source.title, *source.tags, source.snippet or "", source.abstract or "")
    scores = [_OUTSIDE_THE_TITLE * _share(wanted, _terms(" ".join(described))) ** 2]
    for name in map(_terms, (source.title, *source.aliases)):
        tightness = _FOR_HAVING_ALL_WORDS + (1 - _FOR_HAVING_ALL_WORDS) * _share(name, wanted)
        scores.append(_share(wanted, name) ** 2 * tightness)
    return max(scores)


def most_relevant(topic: str, sources: Iterable[SourceProperties], limit: int) -> list[SourceProperties]:
    """A search, for the providers that have none."""
    scored = ((relevance(topic, source), source) for source in sources)
    return [source for score, source in heapq.nlargest(limit, scored, key=lambda pair: pair[0]) if score]


def _terms(text: str) -> set[str]:
    words = plain_words(text)
    letters = {letter.lower() for letter in _LETTER.findall(text)}
    return set(map(stem, [word for word in words if word in letters or not is_function_word(word)] or words))


def _share(terms: set[str], among: set[str]) -> float:
    return len(terms & among) / len(terms) if terms else 0
