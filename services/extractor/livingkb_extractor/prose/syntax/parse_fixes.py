"""Mending the parser's habitual mistakes round names."""

from collections.abc import Mapping
from itertools import pairwise

from spacy.tokens import Doc, Token

from livingkb_extractor.prose.mentions.detect import IDENTIFIER, NameSpan
from livingkb_extractor.prose.vocabulary import vocabulary


def repair(doc: Doc, named: Mapping[int, NameSpan]) -> None:
    for word in doc:
        _as_relative_clause(word)
        is_object = any(each.dep_ in ("pobj", "dobj") for each in (word, *word.conjuncts))
        if is_object and IDENTIFIER.fullmatch(word.text):
            word.pos_, word.tag_ = "NOUN", "NN"  # "auth-gateway" looks like an adverb.
    names = [doc[index] for index, name in named.items() if name.kind not in ("date", "demonym")]
    for name in names:
        _as_subject(name)
        _before_based(name)
        _after_its_title(name, named)
        _after_two_titles(name)
        _after_an_office(name, named)
        _before_a_participle(name)
        _before_its_description(name, named)
    for first in names:
        _in_a_list(first, named)


def _as_relative_clause(verb: Token) -> None:
    """ "…is a hub in Astana that opened in 2018" is about the hub."""
    nouns = [word for word in verb.head.rights if word.dep_ == "attr" and word.i < verb.i]
    if verb.dep_ == "advcl" and nouns and verb.left_edge.tag_ in ("WDT", "WP"):
        _attach(verb, nouns[0], "relcl")


def _as_subject(name: Token) -> None:
    """In "Bowes, known for her work, was born…" the name is taken for an aside."""
    verb = name.head
    has_subject = any(child.dep_.startswith(("nsubj", "csubj", "expl")) for child in verb.children)
    if name.dep_ == "nsubj" and verb.dep_ == "ROOT" and verb.pos_ == "NOUN" and name.nbor().text == ",":
        name.dep_ = "appos"  # "Tivadar Puskás, Hungarian inventor"
    elif name.dep_ in ("npadvmod", "dep") and name.i < verb.i and verb.dep_ == "ROOT" and not has_subject:
        name.dep_ = "nsubjpass" if any(child.dep_ == "auxpass" for child in verb.children) else "nsubj"


def _before_based(place: Token) -> None:
    """ "Leeds-based Lumen Foods"."""
    if place.doc[place.i + 1 : place.i + 3].text == "- based" and place.i + 3 < len(place.doc):
        verb = place.nbor(2)
        nouns = (
            word
            for word in place.doc[place.i + 3 :]
            if word.pos_ in ("NOUN", "PROPN") and word.dep_ != "compound"
        )
        if (noun := next(nouns, None)) is not None:
            verb.pos_, verb.tag_, verb.lemma_ = "VERB", "VBN", "base"
            _attach(verb, noun, "amod")
            _attach(place, verb, "npadvmod")


def _after_its_title(name: Token, named: Mapping[int, NameSpan]) -> None:
    """In "the singer Gloria Estefan" the name belongs to the noun just before it."""
    if name.i == 0 or name.i - 1 in named or name.dep_ in ("compound", "nmod"):
        return
    noun, words = name.nbor(-1), vocabulary()
    if named[name.i].kind == "person":
        fits = words.is_role(noun.lemma_)
    else:
        fits = noun.lemma_ in words.organization_nouns
    is_subject = name.dep_.startswith("nsubj") and name.head.dep_ == "ROOT"
    if (
        fits
        and noun.dep_ == "conj"
        and noun.i > 1
        and noun.nbor(-1).lower_ == "and"
        and words.is_role(noun.nbor(-2).lemma_)
    ):
        _attach(noun, noun.nbor(-2), "conj")  # "the poet and critic Ana Lerma"
    if fits and noun.pos_ in ("NOUN", "PROPN") and not is_subject:
        _attach(name, noun, "appos")


def _after_two_titles(name: Token) -> None:
    """ "The rapper and singer Nicki Minaj" is one person, not two."""
    first, titles = name.head, [word for word in name.lefts if word.dep_ == "compound"]
    is_bare = not any(word.dep_ in ("det", "poss") for word in name.lefts)
    is_untitled = not any(word.dep_ == "appos" for word in first.rights)
    if name.dep_ == "conj" and titles and is_bare and is_untitled and vocabulary().is_role(first.lemma_):
        _attach(titles[-1], first, "conj")
        _attach(name, titles[-1], "appos")


def _after_an_office(name: Token, named: Mapping[int, NameSpan]) -> None:
    """In "the President of Poland, Lech Wałęsa" the name is the president's, not the country's."""
    place = name.head
    is_misplaced = name.dep_ in ("conj", "appos") and place.dep_ == "pobj" and name.i - place.i <= 2
    if is_misplaced and named[name.i].kind == "person" and place.i in named:
        office = place.head.head
        is_listed = name.nbor(-1).lower_ == "and"
        if named[place.i].kind != "person" and vocabulary().is_role(office.lemma_) and not is_listed:
            _attach(name, office, "appos")


def _before_a_participle(name: Token) -> None:
    """ "Ilka Morrow, born 1961, is…", "…in the Avik School, founded in 1834"."""
    following = [word for word in name.doc[name.i + 1 : name.i + 3] if not word.is_punct]
    if not following:
        return
    is_bare = not any(word.dep_.startswith(("aux", "nsubj")) for word in following[0].lefts)
    is_founding = following[0].lower_ in ("founded", "established") and name.dep_ == "pobj" and is_bare
    if is_founding or (following[0].lower_ == "born" and following[0].dep_ != "ROOT"):
        following[0].pos_, following[0].tag_ = "VERB", "VBN"
        _attach(following[0], name, "acl")


def _before_its_description(name: Token, named: Mapping[int, NameSpan]) -> None:
    """In "a member of Brightmoor, a club founded in 1874" the club is Brightmoor, not the member."""
    if name.doc[name.i + 1 : name.i + 3].text not in (", a", ", an"):
        return
    noun = name.nbor(2).head
    is_personal = vocabulary().is_role(noun.lemma_)
    if noun.dep_ == "appos" and is_personal == (named[name.i].kind == "person"):
        _attach(noun, name, "appos")


def _in_a_list(first: Token, named: Mapping[int, NameSpan]) -> None:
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
        index, closed = index + 1, "and" in joiners
    if not items[-1].dep_.startswith("nsubj") and items[-1].dep_ not in ("compound", "poss"):
        for before, item in pairwise(items):
            if item.dep_ != "conj" or item.head.i < first.i or not first.is_ancestor(item):
                _attach(item, before, "conj")


def _attach(word: Token, head: Token, dependency: str) -> None:
    if word.i not in (above.i for above in head.ancestors) and word.dep_ != "ROOT":
        word.head, word.dep_ = head, dependency
