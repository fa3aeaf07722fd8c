"""Common nouns as the names of kinds of things."""

from spacy.tokens import Token

from livingkb_english.morphology import singular
from livingkb_english.word_lists import INDEFINITE_ARTICLES, word_set
from livingkb_extractor.prose.syntax.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary

_MODIFIERS = ("compound", "amod", "nmod")
# A "short story writer" is no "story writer".
_BOUND_ADJECTIVES = ("open", "short", "real", "high", "heavy", "hard", "fine", "free", "human", "public")
_LONGEST_COMPLEMENT = 6


def noun_phrase(head: Token, sentence: Sentence, *, adjectives: bool = True) -> tuple[str, str]:
    """The kind that `head` heads, in the singular and with any "of" phrase, and the same as written."""
    first = _first_word(head, _MODIFIERS if adjectives else ("compound",))
    while first.i < head.i and (
        first.lower_ in word_set("$quantifiers") or (not adjectives and sentence.name(first))
    ):
        first = first.nbor()
    if 0 < first.i < head.i and first.nbor(-1).lower_ in _BOUND_ADJECTIVES:
        first = first.nbor(-1)
    label = written = sentence.written(first, head)
    # A word that the parser does not know may be a name, and keeps its capital.
    is_common = first.vocab.has_vector(first.lower_) or head.tag_ == "NNS"
    if first.i == 0 and not sentence.name(first) and label[1:2].islower() and is_common:
        label = label[0].lower() + label[1:]
    if head.tag_ == "NNS" and not any(word.lower_ in INDEFINITE_ARTICLES for word in children(head, "det")):
        lemma = head.lemma_ if head.vocab.has_vector(head.lemma_) and "-" not in label else None
        label = singular(label, lemma)
    for link in children(head, "prep") if adjectives else ():
        for tail in children(link, "pobj"):
            if link.lower_ == "of" and link.i == head.i + 1 and tail.i - link.i <= _LONGEST_COMPLEMENT:
                complement = sentence.written(link, tail)
                return f"{label} {complement}", f"{written} {complement}"
    return label, written


def class_name(head: Token, sentence: Sentence) -> tuple[str, str]:
    """Without its adjectives, but for one that may belong to the next noun: "equal opportunity employer"."""
    label, written = noun_phrase(head, sentence, adjectives=False)
    start = head.i - written.count(" ")
    before = head.doc[max(start - 1, 0)]
    is_modifier = (
        before.dep_ in _MODIFIERS
        and before.text.islower()
        and before.tag_ != "VBN"
        and not sentence.name(before)
    )
    if 0 < start < head.i and is_modifier and before.lower_ not in vocabulary().appraising_adjectives:
        return f"{sentence.written(before)} {label}", f"{sentence.written(before)} {written}"
    return label, written


def _first_word(head: Token, dependencies: tuple[str, ...]) -> Token:
    first = head
    for child in reversed(list(head.lefts)):
        if child.dep_ not in dependencies or child.tag_ == "JJS" or child.conjuncts:
            break
        first = _first_word(child, (*dependencies, "npadvmod", "punct"))
    return first
