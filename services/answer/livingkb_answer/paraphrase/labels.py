"""Questions made from a property's name or from its sentence, for properties that declare none."""

from collections.abc import Iterator
from functools import cache

from livingkb_answer.paraphrase.lexicon import bank, paraphrase_words
from livingkb_answer.paraphrase.words import NAME, is_content, is_listed_verb, senses
from livingkb_contracts.ontology.model import Ontology
from livingkb_english.morphology import is_participle, verb_of_agent

_ASKS = {"date": "when", "quantity": "amount", "Place": "where", "Person": "who", "Organization": "who"}


def ask_for(type_name: str, ontology: Ontology) -> str:
    """The question word for a type or a kind of value."""
    return next((_ASKS[name] for name in ontology.lineage(type_name) if name in _ASKS), "what")


def made_from_saying(saying: str, ask: str) -> Iterator[str]:
    if "{subject}" not in saying:
        return
    question = saying.replace("{subject}", NAME).replace("{object}", _question_word(ask))
    # "X is a …" and "X has …" would claim every "What is X?".
    if any(map(is_content, question.replace(".", " ").lower().split())):
        yield question


def made_from_label(label: str, ask: str) -> Iterator[str]:
    words = label.split()
    if words and words[0] in paraphrase_words().forms_of_be | paraphrase_words().forms_of_have:
        words = words[1:]
    if not any(map(is_content, words)):
        return
    for kind, text, word in _shapes(words, _question_word(ask)):
        for frame in bank().frames[kind]:
            yield frame.replace("{label}", text).replace("{ask}", word)
    if ask == "amount":
        yield from (frame.replace("{label}", label) for frame in bank().frames["amount"])


def guessed_from_label(label: str) -> Iterator[str]:
    """What a user's property is likely to be asked as, though its name doesn't say so."""
    yield from bundled_asks(label)
    if all(map(is_content, label.split())) and not label.endswith("s"):
        yield from (frame.replace("{label}", label) for frame in bank().frames["setting"])


def bundled_asks(label: str) -> tuple[str, ...]:
    """How people ask for a common property without using its name: "How tall is X?"."""
    return _asks_by_label().get(_meant(label), ())


@cache
def _asks_by_label() -> dict[frozenset[str], tuple[str, ...]]:
    return {_meant(label): asks for label, asks in bank().by_label.items()}


def _meant(label: str) -> frozenset[str]:
    return senses(filter(is_content, label.split()))


def _question_word(ask: str) -> str:
    return "what" if ask == "amount" else ask


def _shapes(words: list[str], ask: str) -> Iterator[tuple[str, str, str]]:
    """The kinds of frame that the label fits, each with what goes into it."""
    label, first, last = " ".join(words), words[0], words[-1]
    if last in paraphrase_words().prepositions:
        is_verb = first.endswith("s") and last != "of"
        yield "verb" if is_verb else "predicate", label, ask
        if last == "by" and len(words) == 2:
            yield "agent", first, ask
        return
    yield "noun", label, ask
    if is_participle(last) and ask in ("when", "where"):
        yield "predicate", label, ask
        yield "verb", label, ask
    elif len(words) == 1 and last.endswith("s") and is_listed_verb(last):
        yield "verb", label, ask
    elif len(words) == 1 and verb_of_agent(last) and last.removesuffix("s").endswith("or"):
        yield "agent", label, ask
    yield from _occasions([word for word in words if is_content(word)])


def _occasions(words: list[str]) -> Iterator[tuple[str, str, str]]:
    """ "Launch date" and "place of burial" name the time or place of something that happened."""
    for sort, ask in (("date", "when"), ("Place", "where")):
        rest = [word for word in words if word not in paraphrase_words().sorts[sort].any]
        if len(words) == 2 and len(rest) == 1:
            yield "occasion", rest[0].removesuffix("ing").removesuffix("ed").removesuffix("e"), ask
