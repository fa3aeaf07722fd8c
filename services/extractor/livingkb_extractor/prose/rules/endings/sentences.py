"""Sentences that end a job or a membership: "resigned from", "was fired by", "no longer works for"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from spacy.tokens import Token

from livingkb_contracts.knowledge.claims import UNKNOWN_END
from livingkb_contracts.ontology.model import Ontology
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.modality.sentence import stance_of
from livingkb_extractor.prose.rules.arguments import read_end
from livingkb_extractor.prose.rules.endings.verbs import (
    Kind,
    end_of,
    ending_verb,
    ending_words,
    has_happened,
    is_for_good,
    is_no_longer,
    kind_of,
    may_end,
)
from livingkb_extractor.prose.rules.phrasings import filling, is_legislature, phrasings_of
from livingkb_extractor.prose.rules.relation import ExtractedRelation, text_term
from livingkb_extractor.prose.syntax.frames import Frame, frames
from livingkb_extractor.prose.syntax.grammar import objects_of
from livingkb_extractor.prose.syntax.sentence import children, is_alternative
from livingkb_extractor.prose.vocabulary import vocabulary

EMPLOYER, MEMBER_OF = "employer", "member_of"
# Of these the holder is the object, and the organisation the subject.
OFFICES = ("ceo", "key_people")
POSTS = (EMPLOYER, MEMBER_OF, *OFFICES)


@dataclass(frozen=True)
class Departure(ExtractedRelation):
    """It ends those of `posts` that the subject is known to hold, and is no claim by itself.

    "Left Velmor" does not say whether Velmor is a town, an employer or a band. The object's label is empty
    where the sentence names none.
    """

    posts: tuple[str, ...] = POSTS
    may_be_a_job: bool = False


def with_endings(
    relations: Sequence[ExtractedRelation], references: References, ontology: Ontology
) -> list[ExtractedRelation]:
    """A sentence's relations with its endings, and without the open claims that other rules read in them."""
    sentence = references.sentence
    ended = [each for relation in filter(_is_former, relations) for each in _former(relation)]
    kept = [relation for relation in relations if not _is_former(relation)]
    for frame in frames(sentence) if may_end(sentence) else ():
        ended += _named_posts(frame, references, ontology)
        ended += _left(frame, references) if frame.is_verb else _former_staff(frame, references)
    over = {(each.property, *holder_and_body(each)) for each in ended}
    if not any(word.lemma_ == "work" for word in sentence.doc):
        # That she works or worked there was only read from an office, and she may stay on without it.
        implied = {(EMPLOYER, holder, body) for name, holder, body in over if name in OFFICES}
        ended = [each for each in ended if (each.property, *holder_and_body(each)) not in implied]
        over |= implied
    return [
        each for each in kept if each.valid_from or (each.property, *holder_and_body(each)) not in over
    ] + ended


def holder_and_body(relation: ExtractedRelation) -> tuple[str, str]:
    ends = relation.subject.label, relation.object.label
    return (ends[1], ends[0]) if relation.property in OFFICES else ends


def ending(name: str, holder: Term, body: Term, end: str) -> ExtractedRelation:
    subject, value = (body, holder) if name in OFFICES else (holder, body)
    return ExtractedRelation(subject, name, value, literal=True, valid_to=end)


def _departure(
    holder: Term, body: Term, end: str, posts: Sequence[str] = POSTS, *, may_be_a_job: bool = False
) -> Departure:
    name = f"left as {' or '.join(posts)}"
    return Departure(
        holder, name, body, literal=True, valid_to=end, posts=tuple(posts), may_be_a_job=may_be_a_job
    )


def _is_former(relation: ExtractedRelation) -> bool:
    qualifier = (relation.qualifier or "").lower()
    is_over = qualifier in ending_words().former or qualifier.startswith("ex-")
    return is_over and relation.property in POSTS and not relation.negated


def _former(relation: ExtractedRelation) -> Iterator[ExtractedRelation]:
    """As a qualifier, "former" would be one more quote for the open claim, and would end nothing."""
    end = relation.valid_to or UNKNOWN_END
    yield replace(relation, qualifier=None, valid_to=end)
    if relation.property in OFFICES:
        yield _departure(relation.object, relation.subject, end, [relation.property])


def _former_staff(frame: Frame, references: References) -> Iterator[ExtractedRelation]:
    """ "A former Velmor employee", which no phrasing gives."""
    is_former = any(word.lower_ in ending_words().former for word in frame.word.lefts)
    stance = stance_of(frame.word, references.sentence) if is_former and frame.lemma == "employee" else None
    if stance and not (stance.negated or stance.hedges):
        holders = (read_end(word, ("Person",), references, telling=True) for word in frame.roles["self"])
        bodies = (
            read_end(word, ("Organization",), references, telling=True) for word in frame.roles["named"]
        )
        for holder, body in product(filter(None, holders), filter(None, bodies)):
            yield ending(EMPLOYER, holder, body, UNKNOWN_END)


def _named_posts(frame: Frame, references: References, ontology: Ontology) -> Iterator[ExtractedRelation]:
    """Where a phrasing names the post: "is no longer a member of", "stepped down as CEO of"."""
    phrasings = [each for each in phrasings_of(frame) if each.property in POSTS and not each.among]
    verb = ending_verb(frame, references.sentence) if phrasings else None
    if verb is None or (end := end_of(verb, references)) is None:
        return
    # One who gives up an office may stay on the staff.
    for phrasing in [each for each in phrasings if each.property in OFFICES] or phrasings:
        name, declared = phrasing.property, ontology.properties[phrasing.property]
        owners, words = filling(phrasing.subject, frame.roles), filling(phrasing.value, frame.roles)
        subjects = [read_end(word, declared.of, references, telling=True, is_subject=True) for word in owners]
        values = [read_end(word, (declared.value,), references, telling=True) for word in words]
        if name in OFFICES and not owners and not children(frame.word, "prep"):
            subjects = [references.named(word) for word in objects_of(verb, "from")] or [text_term("")]
        for subject, value in product(filter(None, subjects), filter(None, values)):
            holder, body = (value, subject) if name in OFFICES else (subject, value)
            if body.label and body.label != holder.label and not is_legislature(body.label):
                yield ending(name, holder, body, end)
            if name in OFFICES:
                yield _departure(holder, body, end, [name])


def _left(frame: Frame, references: References) -> Iterator[ExtractedRelation]:
    """Where only the verb speaks of a post: "resigned from Velmor"."""
    verb, roles, sentence = frame.word, frame.roles, references.sentence
    kind = kind_of(verb)
    if kind and has_happened(verb, sentence):
        # With "as", it is the office that ends.
        if not (is_for_good(verb, references) if kind == "leaving" else not roles["as"]):
            return
        holder, body = ("object", "subject") if kind in ("dismissing", "expelling") else ("subject", "object")
        holders, bodies = roles[holder], roles[body] + roles["from"]
    elif frame.lemma == "be" and not children(verb, "attr", "acomp") and is_no_longer(verb, sentence):
        kind, holders, bodies = "leaving", roles["subject"], roles["with"] + roles["at"]
    else:
        return
    end = end_of(verb, references)
    for who, what in product(holders, bodies):
        is_post = what.lemma_ in ending_words().posts
        where = _where(what, verb) if is_post else what
        if end is None or where is None or is_alternative(who) or is_alternative(where):
            continue
        person, place = references.named(who), references.named(where)
        if person and person.referent and place and place.referent and person.label != place.label:
            how: Kind = "expelling" if what.lemma_ == "membership" else "resigning" if is_post else kind
            yield from _left_at(person, place, end, how)


def _where(post: Token, verb: Token) -> Token | None:
    found = (
        word for head in (post, verb) for link in ("at", "with", "of") for word in objects_of(head, link)
    )
    return next(found, None)


def _left_at(holder: Term, body: Term, end: str, kind: Kind) -> Iterator[ExtractedRelation]:
    """The post that the sentence alone shows to have ended, if any, and then the departure."""
    if kind == "stepping":
        yield _departure(holder, body, end, OFFICES)
        return
    known, words = vocabulary(), body.label.lower().replace(".", "").split()
    nouns = {*words, *(body.referent.nouns if body.referent else ())}
    # One is also fired by a manager, and leaves a school as its pupil, or a hospital as its patient.
    is_other = (
        body.kind == "place" or is_legislature(body.label) or (body.kind == "person" and len(words) > 1)
    )
    is_visited = kind == "leaving" and nouns & (known.schools | known.premises | known.settlement_nouns)
    may_be_a_job = False
    if nouns & known.societies and not is_other:
        yield ending(MEMBER_OF, holder, body, end)
    elif _could_be_person(holder) and not (is_other or is_visited or kind == "expelling"):
        may_be_a_manager = kind == "dismissing" and len(words) > 1 and _could_be_person(body)
        if (kind != "leaving" and not may_be_a_manager) or nouns & ending_words().firms:
            yield ending(EMPLOYER, holder, body, end)
        else:
            may_be_a_job = True
    yield _departure(holder, body, end, may_be_a_job=may_be_a_job)


def _could_be_person(term: Term) -> bool:
    return term.referent is not None and term.referent.could_be_person
