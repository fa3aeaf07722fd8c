"""Names, nouns and dates, read from the word that heads them."""

import re
from collections.abc import Iterator

from spacy.tokens import Span, Token

from livingkb_knowledge.values import read_date

_NAME_PARTS = ("compound", "amod", "nmod", "nummod")
_GENERIC_DETERMINERS = ("a", "an", "every", "each", "all")
_LONGEST_DATE_TOKENS = 5
_UNSETTLES_A_DATE = ("or", "bc", "bce", "b.c.", "-", "–", "/", "to")
_ACRONYM = re.compile(r"[A-Z][A-Z0-9]{1,9}")


def children(token: Token, *dependencies: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in dependencies]


def name_at(head: Token) -> str | None:
    """The proper name that `head` heads, if it is one."""
    if head.pos_ == "PRON" or head.tag_ in ("DT", "WP", "WDT", "EX") or children(head, "poss"):
        return None
    opens_sentence = head.i == head.sent.start
    uncased = head.text.lower() == head.text.upper() and not head.like_num and not head.is_punct
    if not (uncased or (head.text != head.lower_ and (head.pos_ == "PROPN" or not opens_sentence))):
        return None
    if head.ent_type_ in ("DATE", "TIME") or any(det.lower_ != "the" for det in children(head, "det")):
        return None
    start, end = _extent(head)
    while head.doc[start].is_lower and start < head.i:
        start += 1  # "the physicist Marie Curie"
    for link in children(head, "prep"):
        tail = children(link, "pobj")
        if link.i == end and link.lower_ == "of" and tail and head.ent_type_ != "PERSON" and name_at(tail[0]):
            end = _extent(tail[0])[1]
    return head.doc[start:end].text.strip("- ")


def noun_at(head: Token, *, adjectives: bool = True) -> str | None:
    """A name, or the kind of thing that a noun phrase speaks of in general."""
    if name := name_at(head):
        return name
    if head.pos_ not in ("NOUN", "PROPN") or children(head, "poss", "nummod", "relcl"):
        return None
    if head.i + 1 < len(head.doc) and not head.whitespace_ and head.nbor().text == "-":
        return None  # Half of a hyphenated word.
    if any(det.lower_ not in _GENERIC_DETERMINERS for det in children(head, "det")):
        return None
    if any(link.lower_ == "of" for link in children(head, "prep")):
        return None
    start, end = _extent(head, _NAME_PARTS if adjectives else ("compound",))
    phrase = head.doc[start:end]
    return (
        phrase.text[0].lower() + phrase.text[1:]
        if phrase[0].is_sent_start and phrase[0].is_title
        else phrase.text
    )


def date_after(token: Token) -> str | None:
    sentence, start = token.sent, token.i + 1
    for end in range(min(start + _LONGEST_DATE_TOKENS, sentence.end), start, -1):
        text = token.doc[start:end].text
        if read_date(text):
            return None if end < sentence.end and token.doc[end].lower_ in _UNSETTLES_A_DATE else text
    return None


def joined_by_and(first: Token) -> list[Token]:
    """`first` and the words listed with it; nothing if they are alternatives."""
    listed = [first, *(other for other in first.conjuncts if other.i > first.i)]
    joiners = {joiner.lower_ for token in listed for joiner in children(token, "cc")}
    if "or" in joiners:
        return []
    return listed if joiners & {"and", "&"} else [first]


def acronyms(sentence: Span) -> Iterator[tuple[str, str]]:
    """Each name with the acronym that a bracket after it gives."""
    for bracket in sentence[1:]:
        if bracket.text == "(" and (name := name_at(bracket.nbor(-1))):
            initials = "".join(word[0] for word in re.split(r"[ -]+", name) if word[:1].isupper())
            inside = sentence.doc[bracket.i : sentence.end].text.partition(")")[0]
            yield from ((name, short) for short in _ACRONYM.findall(inside) if initials.startswith(short))


def _extent(head: Token, parts: tuple[str, ...] = _NAME_PARTS) -> tuple[int, int]:
    lefts = [child for child in head.lefts if child.dep_ in parts]
    start = min((_extent(child, parts)[0] for child in lefts), default=head.i)
    end = head.i + 1
    if any(child.i == end and child.dep_ == "nummod" for child in head.rights):
        end += 1  # "Apollo 11"
    return start, end
