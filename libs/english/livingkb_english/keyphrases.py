"""What a question or a headline is about, where no stored name tells."""

from itertools import groupby

from livingkb_contracts.ontology.model import Ontology
from livingkb_english.tokens import without_article, without_possessives, words_and_marks
from livingkb_english.word_lists import word_set

_MOST_TOPICS = 3


def is_function_word(word: str) -> bool:
    """Capitals make a name of "US", "IT" and the "A" of "vitamin A"."""
    return word.lower() in word_set("$stop_words") and (word == "I" or not word.isupper())


def topics_of_question(question: str, ontology: Ontology) -> list[str]:
    """Its names; or else the phrases that are left when the ontology's wording is taken away."""
    slot = _slot(question, ontology)
    if slot and _is_one_name(name := without_article(slot)):
        return [name]
    asked = slot or question
    return list(dict.fromkeys(names_in(asked) or _phrases(asked)))[:_MOST_TOPICS]


def names_in(text: str) -> list[str]:
    """Each run of capitalised words, with the small words and numbers that belong to it."""
    names: list[list[str]] = [[]]
    for token in _tokens(text):
        is_capitalised = any(map(str.isupper, token)) and (names[-1] or not is_function_word(token))
        if is_capitalised or (names[-1] and (token in word_set("$name_joiners") or token[0].isdigit())):
            names[-1].append(token)
        else:
            names.append([])
    for name in names:
        while name and name[-1] in word_set("$name_joiners"):
            name.pop()
    return [" ".join(name) for name in names if name]


def _is_one_name(text: str) -> bool:
    """As "War and Peace" and "vitamin D" are, and "the capital of Orland" and "Avik's mayor" are not."""
    parts = text.split()
    if any(without_possessives(part) != part for part in parts[:-1]):
        return False
    joined = all(not part.islower() or part in word_set("$name_joiners and") for part in parts)
    plain = not any(map(is_function_word, parts[:-1])) and (text.islower() or not parts[-1].islower())
    return (joined or plain) and not all(map(is_function_word, parts))


def _phrases(text: str) -> list[str]:
    runs = groupby(_tokens(text), lambda token: token[0].isalnum() and not is_function_word(token))
    return [" ".join(run) for is_content, run in runs if is_content]


def _tokens(text: str) -> list[str]:
    return words_and_marks(without_possessives(text, " , "))


def _slot(question: str, ontology: Ontology) -> str | None:
    """What stands for {name} in the pattern that explains the most of the question."""
    declared = (each for known in ontology.properties.values() for each in (*known.asks, *known.asks_inverse))
    patterns = [*declared, *(each for template in ontology.templates for each in template.patterns)]
    asked, slots = " ".join(question.split()).rstrip("?. "), []
    for pattern in patterns:
        before, _, after = pattern.rstrip("?. ").lower().partition("{name}")
        if asked.lower().startswith(before) and asked.lower().endswith(after):
            slots.append(asked[len(before) : len(asked) - len(after)])
    return min(filter(None, slots), key=len, default=None)
