"""Choosing the one property that a question asks for, or none."""

from collections.abc import Iterator

from livingkb_answer.paraphrase.answer_types import without_type
from livingkb_answer.paraphrase.canonical_form import gists
from livingkb_answer.paraphrase.catalogue import Catalogue
from livingkb_answer.paraphrase.embeddings import Meanings
from livingkb_answer.paraphrase.lexicon import paraphrase_words
from livingkb_answer.paraphrase.matching import WordingMatch, matches
from livingkb_answer.paraphrase.spelling import respellings
from livingkb_answer.paraphrase.words import MAX_WORDS, NAME, Words, plain, split
from livingkb_contracts.knowledge.claims import ALIAS

# A property, whether it is asked for in reverse, and the words that say where its value lies.
Choice = tuple[str, bool, Words]


class Chooser:
    """For one entity type in one ontology."""

    def __init__(self, catalogue: Catalogue, entity_type: str, meanings: Meanings) -> None:
        self._catalogue, self._type, self._meanings = catalogue, entity_type, meanings

    def choose(self, masked: str) -> Choice | None:
        spoken = split(masked)
        if len(spoken) > MAX_WORDS or spoken.count(NAME) != 1:
            return None
        if found := list(self._matches(spoken)):
            is_idiom = spoken[
                -1
            ] in paraphrase_words().idioms and not paraphrase_words().forms_of_be.isdisjoint(spoken)
            best = self._best(found)
            return None if best and is_idiom and best[0] != ALIAS else best
        respelled = respellings(spoken, self._catalogue.words, self._meanings.is_word)
        choices = {self._best(found) for words in respelled if (found := list(self._matches(words)))}
        return choices.pop() if len(choices) == 1 else None

    def _matches(self, spoken: Words) -> Iterator[WordingMatch]:
        words = plain(spoken)
        untyped = plain(without_type(spoken, self._type, self._catalogue.ontology))
        asked = [gist for form in {words, untyped} for gist in gists(form)]
        for name in self._catalogue.sharing_a_word(words) if asked else ():
            directions = self._catalogue.directions(name, self._type)
            found = (each for gist in asked for each in matches(gist, self._catalogue[name]))
            if directions:
                yield from (each for each in found if each.inverse in directions and self._is_placed(each))

    def _is_placed(self, found: WordingMatch) -> bool:
        return not found.narrowing or found.extent in self._meanings.extents(found.narrowing)

    def _best(self, found: list[WordingMatch]) -> Choice | None:
        """Two properties that fit equally well mean that the question was not understood."""
        properties = self._catalogue.ontology.properties
        lowest = min(each.cost for each in found)
        best = {
            (each.property, each.inverse and not properties[each.property].symmetric): each.assumed
            for each in found
            if each.cost == lowest
        }
        (name, inverse), assumed = best.popitem()
        return None if best else (name, inverse, assumed)
