"""Reading a word as one end of a relation, if it is of the type that the property wants there."""

import re
from collections.abc import Sequence

from spacy.tokens import Token

from livingkb_contracts.ontology.model import default_ontology
from livingkb_english.morphology import singular
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.mentions.defined_terms import determiner
from livingkb_extractor.prose.mentions.detect import IDENTIFIER
from livingkb_extractor.prose.mentions.entities import Referent
from livingkb_extractor.prose.mentions.salience import apparent_gender
from livingkb_extractor.prose.rules.relation import ExtractedRelation, text_term
from livingkb_extractor.prose.syntax.grammar import SUBJECTS
from livingkb_extractor.prose.syntax.sentence import children, is_alternative
from livingkb_extractor.prose.vocabulary import vocabulary
from livingkb_knowledge.values.literals import read_value

_OPEN_ENDED = re.compile(r" ?(?:or|/|-|–) ?\d")


def read_end(
    word: Token, types: Sequence[str], references: References, *, telling: bool, is_subject: bool = False
) -> Term | None:
    if is_alternative(word):
        return None
    if "quantity" in types:
        return _quantity(word, references)
    term = references.term(word)
    if term is None or (term.kind == "noun" and "Place" in types and not is_subject):
        term = _place_in(word, references)
    if term is None:
        return None
    if "Place" in types and not is_subject and term.label.lower().split()[-1] in vocabulary().premises:
        owners = (references.named(owner) for owner in children(word, "poss"))  # "Dublin's Mater Hospital"
        term = next((owner for owner in owners if owner and owner.kind == "place"), term)
    if term.kind == "date":
        after = references.sentence.ranges[word.i][1]
        return term if "date" in types and not _OPEN_ENDED.match(references.sentence.text, after) else None
    if term.kind == "noun":
        is_kind = word.tag_ == "NNS" or not children(word, "det", "poss", "nummod")
        words = vocabulary()
        is_telling = word.lemma_ not in words.vague_nouns | words.idiom_nouns
        return text_term(term.written) if "text" in types and is_kind and is_telling else None
    sentence = references.sentence
    # "The Start Date" and "the Office Manager": a person's name takes no article.
    if term.by_name and sentence.name(word) and determiner(word):
        types = [name for name in types if name != "Person"]
    fitting = (fits(term, name, telling=telling, strictly=sentence.directive) for name in types)
    return term if any(fitting) else None


def read_declared_end(
    word: Token, kind: str, references: References, type_name: str = "", *, loosely: bool = False
) -> Term | None:
    """An end of a user's own property, where a name need have no capital. `kind` is a bundled type.

    `loosely` also takes a bare common noun, which is safe only where the sentence has the saying's own verb.
    """
    if kind in ("date", "quantity", "Person", "Place") or is_alternative(word):
        return read_end(word, (kind,), references, telling=True)
    sentence, term = references.sentence, references.term(word)
    if term and term.kind != "noun":
        is_fit = kind == "text" or fits(term, kind if kind != "Concept" else "Work", telling=True)
        return term if is_fit and term.kind != "date" and (kind == "text" or term.referent) else None
    if term is None or children(word, "poss", "nummod") or word.lemma_ in vocabulary().vague_nouns:
        return text_term(sentence.written(word)) if kind == "text" and word.like_num else None
    if kind == "text":
        return text_term(term.written)
    determiners = [det.lower_ for det in children(word, "det")]
    if term.written.lower() == type_name.lower() and determiners in (["the"], ["this"]):
        topic = references.cast.topic
        return Term(topic.label, f"the {word.lower_}", topic.kind, topic, by_name=False) if topic else None
    is_known = references.cast.knows(term.written) or IDENTIFIER.fullmatch(term.written)
    is_specific = determiners == ["the"] and " " in term.written and " of " not in term.written
    is_specific |= loosely and not determiners and kind != "Organization"
    return (
        references.introduce(term.written) if is_known or is_specific or not term.written.islower() else None
    )


def is_half_named(relation: ExtractedRelation, references: References) -> bool:
    """One who is only mentioned in passing, as "his wife Sarah", would be taken for every other Sarah."""
    sentence, subject = references.sentence, relation.subject
    # The name finder takes many a firm or product of one word for a person.
    bundled = default_ontology().properties.get(relation.property)
    if bundled is None or "Person" not in bundled.of:
        return False
    subjects = {name.text for index, name in sentence.named.items() if sentence.doc[index].dep_ in SUBJECTS}
    is_kinship = relation.property in ("spouse", "children") and " " in subject.label
    return any(
        term.kind == "person"
        and " " not in term.label
        and term.by_name
        and term.referent is not references.cast.topic
        and term.written not in subjects
        for term in (subject, relation.object if is_kinship else subject)
    )


def fits(term: Term, type_name: str, *, telling: bool, strictly: bool = False) -> bool:
    """`strictly` is for a text full of defined terms, where capitals alone make no person, firm or place."""
    referent, words = term.referent, vocabulary()
    if referent is None:
        return type_name == "text"
    if type_name in ("Person", "Organization", "Place") and _names_something_else(referent, type_name):
        return False
    if strictly and type_name in ("Person", "Place") and referent.kind != type_name.lower():
        return False
    is_organization = referent.kind == "organization" or bool(referent.nouns & words.organization_nouns)
    is_place = referent.kind == "place" or bool(referent.nouns & (words.settlement_nouns | words.place_nouns))
    # The name finder takes many an unknown name for a person's, but seldom a known person for anything else.
    is_sure_person = referent.kind == "person" and (referent.gender or referent.born or " " in referent.label)
    is_known = apparent_gender(referent) or referent.nouns & words.callings
    has_a_life = referent.gender or referent.born or (is_sure_person and is_known)
    match type_name:
        case "Person":
            return referent.could_be_person and (telling or referent.kind == "person")
        case "Organization":
            is_unknown = referent.kind == "other" and not referent.nouns & words.work_nouns
            return is_organization or (is_unknown and not strictly) or (telling and not has_a_life)
        case "Place":
            parts = referent.label.lower().split()
            is_event = not words.event_nouns.isdisjoint(parts) and (
                len(parts) == 1 or "of" in parts or not is_place
            )
            return not is_event and (is_place or (telling and not is_sure_person))
        case "Work" | "Event":
            return referent.kind == "other" or (telling and not is_sure_person)
    return type_name in ("Thing", "text")


def _names_something_else(referent: Referent, type_name: str) -> bool:
    """The noun at its head says what it is: "Travel Policy", "Office Manager", "New Hires"."""
    words, parts = vocabulary(), re.split(" of | for ", referent.label.lower())[0].split()
    head = singular(parts[-1])
    if head in words.staff_nouns:
        return type_name == "Person" or head == parts[-1]
    if head in words.event_nouns and type_name == "Organization" and referent.kind == "other":
        return True
    return head in words.document_nouns and referent.kind in ("other", "organization")


def _place_in(noun: Token, references: References) -> Term | None:
    """ "In a Knoxville hospital" is in Knoxville."""
    if noun.lemma_ not in vocabulary().premises:
        return None
    terms = (references.named(word) for word in children(noun, "compound", "nmod"))
    return next((term for term in terms if term and term.kind == "place"), None)


def _quantity(word: Token, references: References) -> Term | None:
    sentence = references.sentence
    numbers = [each for each in word.subtree if each.like_num and each.i <= word.i]
    if not numbers or _OPEN_ENDED.match(sentence.text, sentence.ranges[numbers[0].i][1]):
        return None
    first = numbers[0].nbor(-1) if numbers[0].i and numbers[0].nbor(-1).is_currency else numbers[0]
    text = sentence.written(first, word)
    return text_term(text) if read_value(text, "quantity").kind == "quantity" else None
