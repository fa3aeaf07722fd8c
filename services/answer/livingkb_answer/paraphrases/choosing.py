"""Choosing the one property that a question asks for, or none."""

from collections.abc import Iterable, Iterator

from livingkb_answer.paraphrases.catalogue import Catalogue
from livingkb_answer.paraphrases.gists import gists
from livingkb_answer.paraphrases.lexicon import english
from livingkb_answer.paraphrases.matching import Match, match
from livingkb_answer.paraphrases.meanings import Meanings
from livingkb_answer.paraphrases.sorts import nouns_for
from livingkb_answer.paraphrases.spelling import respellings
from livingkb_answer.paraphrases.words import NAME, Words, plain, split

_MAX_WORDS = 30

Choice = tuple[str, bool]


class Chooser:
    """For one entity type in one ontology."""

    def __init__(self, catalogue: Catalogue, entity_type: str, meanings: Meanings) -> None:
        self._catalogue, self._type, self._meanings = catalogue, entity_type, meanings

    def choose(self, masked: str) -> Choice | None:
        spoken = split(masked)
        if len(spoken) > _MAX_WORDS or spoken.count(NAME) != 1:
            return None
        found = self._exact(spoken)
        if not found:
            respelled = respellings(spoken, self._catalogue.words, self._meanings.is_word)
            found = [each for words in respelled for each in self._exact(words)]
        return self._best(found)

    def _exact(self, spoken: Words) -> list[Match]:
        words = plain(spoken)
        found = self._matches(words, self._catalogue.sharing_a_word(words))
        return [each for each in found if each.swap is None and self._is_placed(each)]

    def _matches(self, words: Words, names: Iterable[str]) -> Iterator[Match]:
        asked = [gist for form in {words, self._without_type(words)} for gist in gists(form)]
        for name in names if asked else ():
            sides = {
                side for side in (False, True) if self._catalogue.applies(name, self._type, inverse=side)
            }
            for wording in self._catalogue[name].wordings if sides else ():
                if wording.inverse in sides:
                    yield from filter(None, (match(gist, wording, self._catalogue[name]) for gist in asked))

    def _is_placed(self, found: Match) -> bool:
        return not found.narrowing or self._meanings.is_place(found.narrowing)

    def _without_type(self, words: Words) -> Words:
        """ "The city of X" and "the X service" are X."""
        nouns = nouns_for(self._type, self._catalogue.ontology) - english().sorts["Thing"].any
        text = f" {' '.join(words)} "
        for noun in nouns:
            for phrase in (f"the {noun} {NAME}", f"the {NAME} {noun}", f"the {noun} called {NAME}"):
                text = text.replace(f" {phrase} ", f" {NAME} ")
        return tuple(text.split())

    def _best(self, found: list[Match]) -> Choice | None:
        """Two properties that fit equally well mean that the question was not understood."""
        if not found:
            return None
        properties = self._catalogue.ontology.properties
        lowest = min(each.cost for each in found)
        best = {
            (each.property, each.inverse and not properties[each.property].symmetric)
            for each in found
            if each.cost == lowest
        }
        return best.pop() if len(best) == 1 else None
