"""Words that fit a phrasing, and still do not mean its property."""

from spacy.tokens import Token

from livingkb_extractor.prose.mentions.coreference import Term
from livingkb_extractor.prose.syntax.frames import Frame
from livingkb_extractor.prose.syntax.sentence import children
from livingkb_extractor.prose.vocabulary import vocabulary

End = tuple[Token, Term]


def is_misleading(frame: Frame, property_name: str) -> bool:
    """An honorary degree is no education, and a cast member has joined no organization."""
    word = frame.word
    if frame.lemma == "base":
        # In "a maker of pumps for Acme based in Leeds", it is unclear who is based there.
        return word.dep_ == "acl" and word.head.dep_ == "pobj"
    modifiers = {each.lower_ for each in word.lefts}
    if property_name == "education":
        return "honorary" in modifiers
    return property_name == "member_of" and bool(modifiers & vocabulary().informal_groups)


def can_be_subject(word: Token, term: Term, frame: Frame) -> bool:
    if frame.lemma == "base":  # A team or a band has a home town, and no head office.
        nouns = {term.label.lower().split()[-1], *(term.referent.nouns if term.referent else ())}
        return not nouns & (vocabulary().bands - {"group"} | {"team", "club"})
    # "Hill, the members of the band, and…" is a list.
    return not (frame.word.tag_ == "NNS" and frame.word.dep_ == "appos" and frame.word.head == word) or bool(
        word.conjuncts
    )


def likely_values(values: list[End], frame: Frame, property_name: str, type_name: str) -> list[End]:
    if type_name != "Organization":
        return values
    words = vocabulary()
    return [
        (word, term)
        for index, (word, term) in enumerate(values)
        if term.label not in words.countries
        and not _is_an_address(term, values[:index])
        and not _is_an_adjective(word, term, frame, property_name)
    ]


def _is_an_address(term: Term, before: list[End]) -> bool:
    """In "at St Saviour's School, Southwark, and…" the town is no second school."""
    bodies = vocabulary().organization_nouns
    is_bare = term.kind != "organization" or " " not in term.label
    follows_a_body = any(bodies & set(other.label.lower().split()) for _, other in before)
    return (
        follows_a_body
        and is_bare
        and not term.label.isupper()
        and not bodies & set(term.label.lower().split())
    )


def _is_an_adjective(word: Token, term: Term, frame: Frame, property_name: str) -> bool:
    """ "The Kurdish singer", "a Year 4 student", "a Republican member of the House"."""
    if word not in frame.roles["named"]:
        return False
    return term.kind == "other" or (property_name == "member_of" and bool(children(frame.word, "prep")))
