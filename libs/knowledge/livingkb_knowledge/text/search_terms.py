"""The words of a text as they are indexed and compared: folded and stemmed.

Stored indexes hold these terms, so this stays apart from `livingkb_english`, which is free to improve.
"""

import re
from functools import lru_cache

from livingkb_knowledge.names.normalize import words

# Not of "the 1970's".
_POSSESSIVE = re.compile(r"(?<=[^\W0])['’]s\b")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_BESIDE_A_NUMBER = re.compile(r"[$€£¥#~](?=\w)|(?<=\d)%")
# Scripts without spaces are indexed character by character.
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")


def plain_words(text: str) -> list[str]:
    text = _BESIDE_A_NUMBER.sub(" ", _THOUSANDS.sub("", _POSSESSIVE.sub("", text)))
    return words(_UNSPACED.sub(r" \g<0> ", text))


def terms(text: str) -> list[str]:
    return [stem(word) for word in plain_words(text)]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    import snowballstemmer

    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
