"""Mending the parser's habitual mistakes round names."""

from collections.abc import Mapping
from itertools import pairwise

from spacy.tokens import Doc, Token

from livingkb_extractor.prose.names import Name
from livingkb_extractor.prose.vocabulary import vocabulary


def repair(doc: Doc, named: Mapping[int, Name]) -> None:
    names = [doc[index] for index, name in named.items() if name.kind not in ("date", "demonym")]
    for name in names:
        _as_subject(name)
        _after_its_title(name, named)
        _before_born(name)
    for first in names:
        _in_a_list(first, named)


def _as_subject(name: Token) -> None:
    """In "Bowes, known for her work, was born…" the name is taken for an aside."""
    verb = name.head
    has_subject = any(child.dep_.startswith(("nsubj", "csubj", "expl")) for child in verb.children)
    if name.dep_ in ("npadvmod", "dep") and name.i < verb.i and verb.dep_ == "ROOT" and not has_subject:
        name.dep_ = "nsubjpass" if any(child.dep_ == "auxpass" for child in verb.children) else "nsubj"


def _after_its_title(name: Token, named: Mapping[int, Name]) -> None:
    """In "the singer Gloria Estefan" the name belongs to the noun just before it."""
    if name.i == 0 or name.i - 1 in named or name.dep_ in ("compound", "nmod"):
        return
    noun, words = name.nbor(-1), vocabulary()
    if named[name.i].kind == "person":
        fits = words.is_role(noun.lemma_)
    else:
        fits = noun.lemma_ in words.organization_nouns
    is_subject = name.dep_.startswith("nsubj") and name.head.dep_ == "ROOT"
    if fits and noun.pos_ in ("NOUN", "PROPN") and not is_subject:
        _attach(name, noun, "appos")


def _before_born(name: Token) -> None:
    """ "Ilka Morrow, born 1961 is…" """
    following = [word for word in name.doc[name.i + 1 : name.i + 3] if not word.is_punct]
    if following and following[0].lower_ == "born" and following[0].dep_ != "ROOT":
        following[0].pos_, following[0].tag_ = "VERB", "VBN"
        _attach(following[0], name, "acl")


def _in_a_list(first: Token, named: Mapping[int, Name]) -> None:
    """Names of one kind in "A, B in Avik, and the C" are all listed, however long the list is."""
    doc, kind, items = first.doc, named[first.i].kind, [first]
    if first.dep_ not in ("pobj", "dobj", "appos"):
        return
    index, closed = first.i + 1, False
    while not closed:
        if doc[index : index + 1].text == "in" and index + 1 in named and kind != "place":
            index += 2
        start = index
        while index < len(doc) and doc[index].lower_ in (",", "and", "the"):
            index += 1
        joiners = {word.lower_ for word in doc[start:index]}
        kinds = (kind, "organization", "other") if kind in ("organization", "other") else (kind,)
        if index not in named or named[index].kind not in kinds or not joiners & {",", "and"}:
            return
        items.append(doc[index])
        closed = "and" in joiners
    if not items[-1].dep_.startswith("nsubj") and items[-1].dep_ not in ("compound", "poss"):
        for before, item in pairwise(items):
            if item.dep_ != "conj" or item.head.i < first.i or not first.is_ancestor(item):
                _attach(item, before, "conj")


def _attach(word: Token, head: Token, dependency: str) -> None:
    if word.i not in (above.i for above in head.ancestors) and word.dep_ != "ROOT":
        word.head, word.dep_ = head, dependency
