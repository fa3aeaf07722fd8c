"""What a question or a headline is about, where no stored name tells."""

import re
from functools import cache
from itertools import groupby

from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.package_data import bundled_yaml

_TOKEN = re.compile(r"(?:[A-Z]\.)+(?= [A-Z])|(?:St|Mt|Ft|Dr)\.|\w+(?:[-.&'’]\w+)*[+#]*|[^\w\s]")
_POSSESSIVE = re.compile(r"['’]s\b")
_ARTICLE = re.compile(r"^(?:the|an?) ")
_MOST_TOPICS = 3


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(bundled_yaml(__package__, "topics.yaml")[name].split())


def is_function_word(word: str) -> bool:
    """Capitals make a name of "US", "IT" and the "A" of "vitamin A"."""
    return word.lower() in _words("function_words") and (word == "I" or not word.isupper())


def topics_of_question(question: str, ontology: Ontology) -> list[str]:
    """Its names; or else the phrases that are left when the ontology's wording is taken away."""
    slot = _slot(question, ontology)
    if slot and _is_one_name(name := _ARTICLE.sub("", slot)):
        return [name]
    asked = slot or question
    return list(dict.fromkeys(names_in(asked) or _phrases(asked)))[:_MOST_TOPICS]


def names_in(text: str) -> list[str]:
    names: list[list[str]] = [[]]
    for token in _tokens(text):
        is_capitalised = any(map(str.isupper, token)) and (names[-1] or not is_function_word(token))
        if is_capitalised or (names[-1] and (token in _words("joiners") or token[0].isdigit())):
            names[-1].append(token)
        else:
            names.append([])
    for name in names:
        while name and name[-1] in _words("joiners"):
            name.pop()
    return [" ".join(name) for name in names if name]


def _is_one_name(text: str) -> bool:
    """As "War and Peace" and "vitamin D" are, and "the capital of Orland" and "Avik's mayor" are not."""
    parts = text.split()
    if any(_POSSESSIVE.search(part) for part in parts[:-1]):
        return False
    joined = all(not part.islower() or part in _words("joiners") | {"and"} for part in parts)
    plain = not any(map(is_function_word, parts[:-1])) and (text.islower() or not parts[-1].islower())
    return (joined or plain) and not all(map(is_function_word, parts))


def _phrases(text: str) -> list[str]:
    runs = groupby(_tokens(text), lambda token: token[0].isalnum() and not is_function_word(token))
    return [" ".join(run) for is_content, run in runs if is_content]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_POSSESSIVE.sub(" , ", text))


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
