"""The properties of one ontology, each worked out only when a question shares a word with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from livingkb_answer.paraphrase.labels import bundled_asks
from livingkb_answer.paraphrase.wordings import Askable, askable, declared_asks, extras_of, labels_of
from livingkb_answer.paraphrase.words import Words, is_content, plain, sense, split
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, default_ontology
from livingkb_english.morphology import verb_of_agent


class Catalogue:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._askables: dict[str, Askable] = {}
        self._by_sense: dict[str, set[str]] = defaultdict(set)
        self.words_of = {name: frozenset(self._words(name)) for name in ontology.properties}
        self.words = frozenset().union(*self.words_of.values()) - {""}
        for name, words in self.words_of.items():
            for meant in _senses_and_verbs(words):
                self._by_sense[meant].add(name)

    def __getitem__(self, name: str) -> Askable:
        if name not in self._askables:
            self._askables[name] = askable(name, self.ontology)
        return self._askables[name]

    def uses(self, word: str) -> bool:
        return sense(word) in self._by_sense

    def is_label(self, word: str) -> bool:
        """Whether the word alone is some property's name."""
        names = self._by_sense.get(sense(word), ())
        return any(sense(self.ontology.label_of(name).lower()) == sense(word) for name in names)

    def sharing_a_word(self, words: Words) -> set[str]:
        """Also those that can be asked for with no content word at all: "Where is X from?"."""
        meant = _senses_and_verbs([*filter(is_content, words), ""])
        return {name for each in meant for name in self._by_sense.get(each, ())}

    def directions(self, name: str, entity_type: str) -> set[bool]:
        """False if an entity of that type can have the property, True if it can be its value."""
        declared = self.ontology.properties[name]
        found = {False} if self.ontology.applies(name, entity_type) else set()
        if declared.value in LITERAL_KINDS:
            return found | {True} if declared.asks_inverse else found
        return found | {True} if self.ontology.related(declared.value, entity_type) else found

    def _words(self, name: str) -> Iterator[str]:
        declared, extras = self.ontology.properties[name], extras_of(name, self.ontology)
        labels = labels_of(name, self.ontology)
        asks = [*declared_asks(name, self.ontology), *declared.asks_inverse]
        asks += [*extras.asks, *extras.asks_inverse, *extras.narrowed_asks]
        if name not in default_ontology().properties:
            asks += [text for label in labels for text in bundled_asks(label)]
        says = [saying.replace("{subject}", "").replace("{object}", "") for saying in declared.says]
        yield from extras.telling_words | extras.idle_words
        for text in (*labels, *says, *asks):
            content = [word for word in (*split(text), *plain(split(text))) if is_content(word)]
            yield from content or ([""] if text in asks else [])


def _senses_and_verbs(words: Iterable[str]) -> set[str]:
    return {sense(form) for word in words for form in (word, verb_of_agent(word) or word)}
