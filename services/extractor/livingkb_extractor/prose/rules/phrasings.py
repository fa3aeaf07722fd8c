"""Relations from frames, by the phrasings of each property."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml
from spacy.tokens import Token

from livingkb_contracts.base import Model
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_english.word_lists import WordSet
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.modality.sentence import Stance, roughly, stance_of
from livingkb_extractor.prose.rules.arguments import read_end
from livingkb_extractor.prose.rules.misreadings import can_be_subject, is_misleading, likely_values
from livingkb_extractor.prose.rules.periods import Period, period_of
from livingkb_extractor.prose.rules.relation import ExtractedRelation, one_qualifier
from livingkb_extractor.prose.syntax.frames import Frame
from livingkb_extractor.prose.syntax.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary

CAUSES = "causes"


class Phrasing(Model):
    property: str
    verbs: WordSet = frozenset()
    nouns: WordSet = frozenset()
    subject: WordSet
    value: WordSet
    wide: bool = False
    telling: bool = False
    present: bool = False
    intransitive: bool = False
    bare: bool = False
    implies: bool = False
    loose: bool = False
    passive: bool = False
    among: Literal["schools", "societies", "bands", "prizes", "effects"] | None = None
    beside: WordSet = frozenset()


@cache
def bundled_phrasings() -> list[Phrasing]:
    text = files(__package__).joinpath("phrasings.yaml").read_text(encoding="utf-8")
    listed = yaml.load(text, yaml.BaseLoader)
    return [Phrasing(property=name, **entry) for name, entries in listed.items() for entry in entries]


def phrasings_of(frame: Frame) -> Iterator[Phrasing]:
    lemmas = {frame.lemma, "EFFECT"} if frame.lemma in vocabulary().effects else {frame.lemma}
    for phrasing in bundled_phrasings():
        if lemmas & (phrasing.verbs if frame.is_verb else phrasing.nouns):
            nearby = {
                word.lemma_ for word in (*frame.word.children, *frame.word.head.lefts, *frame.roles["of"])
            }
            has_object = phrasing.intransitive and (frame.roles["object"] or _has_other_predicate(frame))
            is_modified = phrasing.bare and _is_modified(frame, phrasing)
            is_active = phrasing.passive and not children(frame.word, "agent")
            if not (has_object or is_modified or is_active) and (
                not phrasing.beside or phrasing.beside & nearby
            ):
                yield phrasing


def _has_other_predicate(frame: Frame) -> bool:
    """ "The allowance is $69 in Boston" says nothing of where it is, as "Acme is a firm in Boston" does."""
    predicates = children(frame.word, "attr", "acomp") if frame.lemma == "be" else []
    words = vocabulary()
    bodies = words.organization_nouns | words.settlement_nouns | words.place_nouns | words.premises
    return any(word.lemma_ not in bodies for word in predicates)


def _is_modified(frame: Frame, phrasing: Phrasing) -> bool:
    """A word that says when, or whose, does not make it another office, as "deputy" does."""
    harmless = vocabulary().past_adjectives | vocabulary().present_adjectives | phrasing.beside
    modifiers = [
        word for word in children(frame.word, "amod", "compound") if word not in frame.roles["named"]
    ]
    return any(word.lower_ not in harmless for word in modifiers)


def phrased(frame: Frame, references: References, ontology: Ontology) -> Iterator[ExtractedRelation]:
    for phrasing in phrasings_of(frame):
        if phrasing.property != CAUSES and not (phrasing.loose and references.sentence.directive):
            yield from _relations(frame, references, phrasing, ontology)


def _relations(
    frame: Frame, references: References, phrasing: Phrasing, ontology: Ontology
) -> Iterator[ExtractedRelation]:
    sentence, declared = references.sentence, ontology.properties[phrasing.property]
    stance = stance_of(frame.word, sentence)
    if stance is None or (stance.negated and (phrasing.implies or is_narrowed(frame))):
        return
    stance = replace(stance, hedges=(*stance.hedges, *_endings(frame, sentence)))
    subjects = [
        (word, term)
        for word in filling(phrasing.subject, frame.roles)
        if (term := read_end(word, declared.of, references, telling=phrasing.telling, is_subject=True))
    ]
    # "European-born" names no place.
    telling = phrasing.telling and frame.word.dep_ != "amod"
    values = [
        (word, term)
        for word in filling(phrasing.value, frame.wide_roles if phrasing.wide else frame.roles)
        if (term := read_end(word, (declared.value,), references, telling=telling))
        and (_is_among(term, word, phrasing) or (phrasing.among == "bands" and _are_musicians(subjects)))
    ]
    if is_misleading(frame, phrasing.property):
        return
    subjects = [(word, term) for word, term in subjects if can_be_subject(word, term, frame)]
    values = likely_values(values, frame, phrasing.property, declared.value)
    if phrasing.property == "member_of":
        values = [value for value in values if not is_legislature(value[1].label)]
    if phrasing.property == "spouse" and frame.is_verb and len(values) > 1:
        return  # "The vicar married Avi and Brea."
    if declared.one or declared.value == "date":
        values = _the_one(values)
    for subject_word, subject in subjects:
        periods = [period_of(frame, (subject_word, word), stance, sentence) for word, _ in values]
        for (word, value), period in zip(values, _usable(periods, phrasing, declared), strict=True):
            own = _in_its_tense(period.settling(stance), frame, phrasing, sentence)
            if own and word.i != subject_word.i and value.label != subject.label:
                qualifier = one_qualifier(own.qualifier(sentence), roughly(value.written, sentence))
                relation = ExtractedRelation(subject, phrasing.property, value, own.negated, qualifier)
                yield replace(relation, valid_from=period.start, valid_to=period.end)


def _usable(periods: list[Period], phrasing: Phrasing, declared: Property) -> list[Period]:
    """Of "worked at A and B from 1990", it is unclear what began then. A lasting fact needs no period."""

    def is_usable(period: Period) -> bool:
        if phrasing.present:
            return bool(period.end or (period.start and declared.changes_over_time))
        return declared.changes_over_time and bool(period.end or period.ongoing)

    return periods if all(map(is_usable, periods)) else [Period()] * len(periods)


def _in_its_tense(stance: Stance, frame: Frame, phrasing: Phrasing, sentence: Sentence) -> Stance | None:
    """ "Was based in Avik" is kept with its tense, so that nothing says it still is."""
    if not (phrasing.present and stance.past) or _endings(frame, sentence):
        return stance
    tenses = [w for w in (*frame.word.lefts, *frame.word.ancestors) if w.lower_ in ("was", "were")]
    return replace(stance, hedges=(*stance.hedges, tenses[0])) if tenses else None


def _endings(frame: Frame, sentence: Sentence) -> list[Token]:
    """The words that say it is over: "former", "ex-husband", "divorced"."""
    is_over = frame.lemma == "divorce" or sentence.written(frame.word).lower().startswith("ex-")
    adjectives = [word for word in frame.word.lefts if word.lower_ in vocabulary().past_adjectives]
    return [frame.word] if is_over else adjectives


def is_legislature(name: str) -> bool:
    """A seat in one is an office, not a membership."""
    return not vocabulary().legislatures.isdisjoint(name.lower().split())


def filling(names: frozenset[str], roles: dict[str, list[Token]]) -> list[Token]:
    words = {word.i: word for name in names for word in roles.get(name, ())}
    return [words[index] for index in sorted(words)]


def is_narrowed(frame: Frame) -> bool:
    """In "not born in Avik in 1950", no single fact is denied."""
    details = ("prep", "agent", "dobj", "advcl")
    return sum(len(children(word, *details)) for word in frame.word.subtree if word.i >= frame.word.i) > 1


def _the_one(values: list[tuple[Token, Term]]) -> list[tuple[Token, Term]]:
    """The first, but the town before the hospital in it, and a name known as a place before a guess."""

    def rank(value: tuple[Token, Term]) -> tuple[bool, bool]:
        premises = not vocabulary().premises.isdisjoint([*value[1].label.lower().split(), value[0].lemma_])
        return premises, value[1].kind in ("organization", "other", "person")

    return sorted(values, key=rank)[:1]


def _are_musicians(subjects: list[tuple[Token, Term]]) -> bool:
    return any(term.referent and term.referent.nouns & vocabulary().musicians for _, term in subjects)


def _is_among(term: Term, word: Token, phrasing: Phrasing) -> bool:
    if phrasing.among is None:
        return True
    described = {child.lemma_ for child in (word, *word.lefts)} | (
        term.referent.nouns if term.referent else set()
    )
    wanted: frozenset[str] = getattr(vocabulary(), phrasing.among)
    return not wanted.isdisjoint({*term.label.lower().split(), *described})
