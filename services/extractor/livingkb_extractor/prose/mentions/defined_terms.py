"""Capitalised words that are no whole name: a placeholder, a defined term, or a piece of a longer name."""

import re

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Token

from livingkb_documents.vocabulary import is_non_value, is_status
from livingkb_extractor.prose.mentions.detect import NameSpan
from livingkb_extractor.prose.syntax.sentence import Sentence
from livingkb_extractor.prose.vocabulary import vocabulary

# A campus after a dash, "the Coalition to Save Avik Bay", "the Institute of the Avik Academy".
_GOES_ON = re.compile(r"/\w| [–—] [A-Z]| to [A-Z][a-z]+ [A-Z]| of (?:the )?[A-Z]")
# "…School of Painting, Sculpture and Architecture"
_MORE_SUBJECTS = re.compile(r", [A-Z][a-z]+,? and [A-Z]")
_VERSION = re.compile(r" \d[\d.]* (?:is|was)\b")


def is_placeholder(text: str) -> bool:
    """It stands where a name would: "N/A", "Unknown", "Retired"."""
    return is_non_value(text) or is_status(text)


def is_fragment(name: NameSpan, sentence: Sentence) -> bool:
    """The name finder has found only part of what the sentence names."""
    text = sentence.text
    if text.endswith("/", 0, name.start):
        return True
    first, _, rest = name.text.partition(" ")
    if rest and first.islower() and (name.kind != "person" or len(first) == 1):
        return True
    if name.kind in ("person", "place"):
        return False
    if _VERSION.match(text, name.end):
        return True
    if " of " in name.text and (_MORE_SUBJECTS.match(text, name.end) or _has_a_campus(name, sentence)):
        return True
    return bool(name.kind == "organization" and _GOES_ON.match(text, name.end)) or _lacks_its_start(
        name, sentence
    )


def _has_a_campus(name: NameSpan, sentence: Sentence) -> bool:
    """ "University of California, Irvine"."""
    following = next((other for other in sentence.names if other.start == name.end + len(", ")), None)
    if following is None or not name.text.startswith("University") or sentence.text[name.end] != ",":
        return False
    return following.kind == "place" and following.text not in vocabulary().countries


def _lacks_its_start(name: NameSpan, sentence: Sentence) -> bool:
    """A first word's capital says nothing, so "Commit Queue" is found as "Queue"."""
    first = sentence.doc[0]
    if sentence.named.get(1) != name or sentence.name(first) or first.lower_ in STOP_WORDS:
        return False
    return first.pos_ in ("NOUN", "PROPN") or (first.pos_ == "VERB" and name.kind == "other")


def is_defined_term(word: Token, sentence: Sentence) -> bool:
    """ "The Company", "this Agreement", "your Manager", "each Team Lead": whichever one is meant here."""
    name, before = sentence.name(word), determiner(word)
    if name is None or before is None or word.dep_ in ("compound", "nmod"):
        return False
    if before in ("this", "these", "each", "every", "any", "all", "your", "such"):
        return word.dep_ != "poss"
    words, noun = vocabulary(), name.text.lower()
    ordinary = (words.organization_nouns, words.societies, words.work_nouns, words.honorifics)
    is_ordinary = any(noun in each for each in ordinary)
    is_plain = name.text.istitle() and name.kind != "place"
    return " " not in noun and (is_ordinary or (sentence.directive and is_plain))


def determiner(word: Token) -> str | None:
    """The article or the like that stands directly before a word."""
    before = word.nbor(-1) if word.i else None
    is_one = before is not None and before.tag_ in ("DT", "PRP$") and before.lower_ not in ("both", "that")
    return before.lower_ if before is not None and is_one else None
