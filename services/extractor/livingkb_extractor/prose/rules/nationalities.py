"""Nationality: "a German chemist", "the German chemist Otto Hahn", "the President of Chile"."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from livingkb_extractor.prose.mentions.coreference import References
from livingkb_extractor.prose.mentions.detect import NameSpan
from livingkb_extractor.prose.mentions.entities import Referent
from livingkb_extractor.prose.modality.sentence import stance_of
from livingkb_extractor.prose.rules.relation import ExtractedRelation, text_term
from livingkb_extractor.prose.syntax.frames import Frame
from livingkb_extractor.prose.syntax.grammar import subjects_of
from livingkb_extractor.prose.syntax.sentence import Sentence, children, listed_with
from livingkb_extractor.prose.vocabulary import vocabulary

_MODIFIERS = ("amod", "compound", "nmod")
_LANGUAGES = ("English", "French", "German", "Spanish", "Greek", "Chinese")


def nationals(frames: list[Frame], references: References) -> Iterator[ExtractedRelation]:
    sentence = references.sentence
    for index, name in sentence.named.items():
        nation = _nation(name)
        if nation is None or sentence.text.startswith("-", name.end):
            continue
        word = sentence.doc[index]
        for anchor, bearer in (*_described(word, nation, sentence), *_serving(word, nation, frames)):
            term, stance = references.named(bearer), stance_of(anchor, sentence)
            is_plain = stance and not (stance.negated and anchor.i != index)
            if term and term.referent and _is_a_thing(anchor, term.referent, sentence):
                continue
            if not (stance and is_plain and term and term.referent and term.kind == "person"):
                continue
            # "A Zambian politician who was President of Zambia" has one nationality, not two.
            if not (
                term.referent.nationality and nation in vocabulary().countries and anchor.i != word.head.i
            ):
                term.referent.nationality = nation
                value = text_term(nation, name.text)
                wording = "{subject} has ties to {object}." if nation in vocabulary().countries else None
                qualifier = stance.qualifier(sentence)
                yield ExtractedRelation(
                    term, "nationalities", value, stance.negated, qualifier, wording=wording
                )


def _nation(name: NameSpan) -> str | None:
    """Of "Irish-American" the last part is the nationality, and of "German-Jewish" the only one that is."""
    words = vocabulary()
    if name.text in words.countries or name.text in words.demonyms:
        return name.text
    # "Pro-Polish" and "half-Greek" are none.
    is_prefixed = re.match(r"(?i:pro|anti|non|half)-", name.text)
    parts = re.split(r"[-–/ ]", name.text) if name.kind == "demonym" and not is_prefixed else []
    return next((part for part in reversed(parts) if part in words.demonyms), None)


def _described(word: Token, nation: str, sentence: Sentence) -> Iterator[tuple[Token, Token]]:
    """Each person whom the word describes, with the word on which that hangs."""
    if word.dep_ in ("acomp", "attr") and word.head.lemma_ == "be" and nation in vocabulary().demonyms:
        yield from ((word, subject) for subject in subjects_of(word.head))
    noun = word.head if word.dep_ == "conj" and word.head.dep_ in _MODIFIERS else word
    while noun.dep_ in _MODIFIERS:
        noun = noun.head
    between = list(sentence.doc[word.i + 1 : max(noun.i, word.i) + 1])
    if between and _describes_a_person(between, nation, sentence):
        # "The Chilean artists Cosme San Martín and Juan Mochi" are both Chilean.
        names = [noun] if sentence.name(noun) else children(noun, "appos")
        is_plural = any(each.tag_ == "NNS" for each in (noun, *children(noun, "compound")))
        yield from ((noun, each) for each in (listed_with(names[0]) if is_plural and names else [noun]))


def _is_a_thing(noun: Token, referent: Referent, sentence: Sentence) -> bool:
    """The name finder takes many a film's or a dish's name for a person's, so the noun must agree."""
    words = vocabulary()
    if sentence.name(noun):
        return sentence.text.endswith(('"', "“"), 0, sentence.ranges[noun.i][0])
    if noun.pos_ not in ("NOUN", "PROPN"):
        return False
    if any(
        words.is_role(each.lemma_) or each.lemma_ in words.personal_nouns for each in (noun, *noun.conjuncts)
    ):
        return False
    return not (noun.lemma_ in words.not_callings or referent.born or referent.gender)


def _describes_a_person(between: list[Token], nation: str, sentence: Sentence) -> bool:
    words = vocabulary()
    if between[0].lower_ in words.national_subjects and (
        nation == "American" or between[0].lower_ != "football"
    ):
        return False
    first = sentence.name(between[0])
    if first and first.kind not in ("person", "demonym") and len(between) > 1:
        return False  # "a British Army officer"
    if nation in _LANGUAGES and between[0].lemma_ in words.language_callings:
        return False
    if len(between) > 1 and sentence.name(between[-1]) and not sentence.name(between[-2]):
        title = between[-2].lemma_  # Of "the German musical Ludwig", the word before the name.
        if not (words.is_role(title) or title in words.personal_nouns | words.not_callings):
            return False
    if nation in words.countries and not any(
        words.is_role(word.lemma_) or word.lemma_ == "representative" for word in between
    ):
        return False
    # "The French Academy member" and "the Canadian team coach" say whose the body is.
    bodies = words.organization_nouns - {"association", "union", "league", "business"} | {"language"}
    return not any(
        word.lemma_ in bodies or ((name := sentence.name(word)) and name.kind == "organization")
        for word in between[:-1]
    )


def _serving(word: Token, nation: str, frames: list[Frame]) -> Iterator[tuple[Token, Token]]:
    """Those who hold one of a country's own offices, or who stand for it."""
    words = vocabulary()
    if nation not in words.countries:
        team = word.head
        if (
            team.lemma_ == "team"
            and any(each.lower_ == "national" for each in team.lefts)
            and team.dep_ == "pobj"
        ):
            roles = [
                frame.roles for frame in frames if frame.lemma in ("play", "member", "captain", "compete")
            ]
            players = [
                each
                for own in roles
                if team in own["for"] + own["of"]
                for each in own["subject"] + own["self"]
            ]
            yield from ((team.head.head, each) for each in players)
        return
    if word.i >= 2 and word.nbor(-1).lower_ == "native" and word.nbor(-2).tag_ == "PRP$":
        yield word, word.nbor(-2)  # "her native Sweden"
    for frame in frames:
        if frame.is_verb and frame.lemma == "represent" and word in frame.roles["object"]:
            yield from ((frame.word, each) for each in frame.roles["subject"])
        is_office = frame.lemma in words.national_offices and word in frame.roles["of"]
        if not frame.is_verb and (is_office or (words.is_role(frame.lemma) and word in frame.roles["from"])):
            yield from ((frame.word, each) for each in frame.roles["self"])
