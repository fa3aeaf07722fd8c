"""What a named thing is said to be: "a German chemist", "a pump", "also known as Big Blue"."""

from collections.abc import Iterator

from spacy.tokens import Token

from livingkb_english.word_lists import ARTICLES, INDEFINITE_ARTICLES
from livingkb_extractor.prose.mentions.common_nouns import class_name, noun_phrase
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.mentions.entities import Referent
from livingkb_extractor.prose.modality.sentence import Stance, stance_of
from livingkb_extractor.prose.rules.generics import classifies, is_bare
from livingkb_extractor.prose.rules.relation import ExtractedRelation, text_term
from livingkb_extractor.prose.syntax.frames import NAME, Frame
from livingkb_extractor.prose.syntax.grammar import SUBJECTS, place_holder
from livingkb_extractor.prose.syntax.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary


def described(frame: Frame, references: References) -> Iterator[ExtractedRelation]:
    if frame.is_verb:
        yield from _known_as(frame, references)
        return
    if frame.lemma == NAME or not frame.roles["self"]:
        return
    noun, sentence = frame.word, references.sentence
    stance = stance_of(noun, sentence)
    if stance and sentence.directive and (stance.hedges or stance.negated or _is_conditional(noun)):
        return
    for bearer in frame.roles["self"] if stance else ():
        term = references.named(bearer)
        if stance and term is None and _is_a_kind(bearer, sentence):
            kind = Term(*noun_phrase(bearer, sentence), "noun")
            found = list(_of_thing(kind, noun, stance, sentence))
            yield from found
            if found and _defines(kind, noun, stance, sentence):
                yield ExtractedRelation(kind, "short_answer", text_term(sentence.text), literal=True)
        if stance and term and term.referent and not _is_narrowed(bearer, term):
            _remember(term.referent, noun, stance)
            yield from _of_named(term, bearer, noun, stance, sentence)


def _of_named(
    term: Term, bearer: Token, noun: Token, stance: Stance, sentence: Sentence
) -> Iterator[ExtractedRelation]:
    if term.referent and term.referent.kind == "person":
        yield from _of_person(term, noun, stance, sentence)
    elif _opens(bearer) or not (sentence.directive or _is_listed_with_nouns(bearer, sentence)):
        yield from _of_thing(term, noun, stance, sentence)
    if _defines(term, noun, stance, sentence) and not bearer.conjuncts:
        yield ExtractedRelation(term, "short_answer", text_term(sentence.text), literal=True)


def _is_conditional(noun: Token) -> bool:
    """ "When a trainee becomes an employee, …" sets out a case."""
    return any(word.dep_ in ("advcl", "ccomp") and word.pos_ in ("VERB", "AUX") for word in noun.ancestors)


def _opens(subject: Token) -> bool:
    """It is the main clause's only subject, and nothing comes before it that could limit what is said."""
    is_main = subject.dep_ == "nsubj" and subject.head.dep_ == "ROOT"
    return is_main and subject.left_edge.i <= 1 and not subject.conjuncts


def _is_narrowed(name: Token, term: Term) -> bool:
    """Of "the Notice Period for drivers is…", nothing is said of every notice period."""
    links = [word for word in children(name, "prep") if word.lower_ == "for"]
    return bool(links) and term.kind != "person" and name.dep_ == "nsubj"


def _is_listed_with_nouns(name: Token, sentence: Sentence) -> bool:
    """In "A table in HTML, DOCX or Markdown is…" the parser hangs the names on the table."""
    return any(not sentence.name(other) for other in name.conjuncts)


def _is_a_kind(subject: Token, sentence: Sentence) -> bool:
    """ "Diabetes is a chronic disease that…", "a dolphin is a mammal and…"."""
    is_unlimited = all(
        word.dep_ == "compound" or word.lower_ in (*INDEFINITE_ARTICLES, "every", "each")
        for word in subject.children
    )
    is_noun = subject.dep_ == "nsubj" and subject.tag_ in ("NN", "NNP") and not subject.conjuncts
    is_main = subject.head.dep_ != "advcl" and subject.head.lemma_ == "be"
    if sentence.name(subject) or subject.lower_ in vocabulary().pointing_words:
        return False
    if sentence.directive and not _opens(subject):
        return False
    return is_noun and is_unlimited and is_main and is_bare(sentence.written(subject))


def is_calling(noun: Token) -> bool:
    words, lemma = vocabulary(), noun.lemma_
    if lemma in words.not_callings and not (lemma in ("player", "leader") and children(noun, "compound")):
        return False
    return lemma in words.callings or lemma.endswith(tuple(words.calling_endings))


def _remember(referent: Referent, noun: Token, stance: Stance) -> None:
    words = vocabulary()
    if stance.negated:
        return
    referent.nouns.add(noun.lemma_)
    if noun.lemma_ in words.male_nouns | words.female_nouns and referent.could_be_person:
        referent.gender = referent.gender or ("male" if noun.lemma_ in words.male_nouns else "female")
    is_sure_calling = noun.lemma_ in words.callings or noun.lemma_.endswith(("ist", "ian"))
    if is_sure_calling and referent.could_be_person and " " in referent.label:
        referent.kind = "person"
    elif referent.kind in ("person", "other") and not (referent.gender or referent.born):
        if noun.lemma_ in words.organization_nouns - {"maker", "publisher", "manufacturer"}:
            referent.kind = "organization"
        elif noun.lemma_ in words.work_nouns:
            referent.kind = "other"
        elif noun.lemma_ in words.settlement_nouns | words.place_nouns:
            referent.kind = "place"


def _of_person(term: Term, noun: Token, stance: Stance, sentence: Sentence) -> Iterator[ExtractedRelation]:
    first = place_holder(noun)
    has_complement = any(link.lower_ in ("of", "to") for link in children(noun, "prep"))
    if not _is_indefinite(first) or has_complement or first.dep_ not in ("attr", "appos", "pobj"):
        return
    is_one_word = " " not in term.label and not (
        term.referent and (term.referent.gender or term.referent.born)
    )
    is_tool = noun.lemma_.endswith(("er", "or")) and noun.lemma_ not in vocabulary().callings
    if is_one_word and is_tool and (sentence.directive or children(noun, "compound")):
        return  # "Jenkins is a build server."
    if is_tool and sentence.directive and children(noun, "amod") and not children(noun, "compound"):
        return  # "She is a great listener."
    if is_calling(noun) and not (stance.negated and children(noun, "amod", "prep", "relcl")):
        label, written = noun_phrase(noun, sentence, adjectives=False)
        once = [word for word in children(first, "amod") if word.lower_ in vocabulary().past_adjectives]
        qualifier = stance.qualifier(sentence, once)
        yield ExtractedRelation(term, "occupations", text_term(label, written), stance.negated, qualifier)
    elif is_one_word:
        yield from _of_thing(term, noun, stance, sentence)  # "Rex is a dog."


def _of_thing(term: Term, noun: Token, stance: Stance, sentence: Sentence) -> Iterator[ExtractedRelation]:
    words = vocabulary()
    first = place_holder(noun)
    if stance.past or first.dep_ != "attr" or not _is_indefinite(first) or not term.by_name:
        return
    if any(not children(other, "det") for other in (noun, *noun.conjuncts) if other.i >= noun.i):
        return  # "An email and news client" is no email.
    if any(word.dep_ == "prep" for word in noun.doc[first.head.i : noun.i]):
        return  # Nor is "a suite including a browser and an editor" an editor.
    complements = [tail for link in children(noun, "prep") if link.lower_ == "of" for tail in link.rights]
    if noun.lemma_ in words.kind_nouns and complements:
        noun = complements[0]
    elif complements and noun.lemma_ not in words.organization_nouns | words.settlement_nouns:
        return
    # "Not a good pump" does not deny being a pump.
    if (
        noun.lemma_ in words.vague_nouns
        or noun.pos_ != "NOUN"
        or (stance.negated and noun.n_lefts + noun.n_rights > 1)
    ):
        return
    kind = Term(*class_name(noun, sentence), "noun")
    if term.kind == "noun" and stance.negated:
        return
    if classifies(kind.label, term, sentence, defined=_is_a_definition(first)):
        yield ExtractedRelation(term, "is_a", kind, stance.negated, stance.qualifier(sentence))


def _is_a_definition(noun: Token) -> bool:
    """ "A workshop is a meeting that…". One that speaks of "you" or "us" is a motto."""
    is_personal = any(word.lower_ in vocabulary().addressing_words | {"us"} for word in noun.subtree)
    opening = noun.doc[0]
    if opening.dep_ == "nsubj" and (opening.tag_ == "NNP" or not opening.has_vector):
        return True  # The subject is a name that the name finder missed.
    return bool(children(noun, "relcl", "acl")) and not is_personal and opening.lower_ in INDEFINITE_ARTICLES


def _is_indefinite(noun: Token) -> bool:
    return any(det.lower_ in INDEFINITE_ARTICLES for det in children(noun, "det"))


def _defines(term: Term, noun: Token, stance: Stance, sentence: Sentence) -> bool:
    verb = noun.head
    if not any(word.left_edge.i <= 1 for word in children(verb, *SUBJECTS)) and sentence.doc[0].tag_ != "VBN":
        return False
    is_main = (
        noun.dep_ == "attr" and verb.dep_ == "ROOT" and verb.lemma_ == "be" and children(verb, *SUBJECTS)
    )
    plain = not (stance.negated or stance.hedges or children(verb, "advmod"))
    words = vocabulary()
    empty = (words.vague_nouns | words.appraising_nouns) - words.kind_nouns - {"series"}
    is_telling = noun.lemma_ not in empty
    # "A Transfer is the recommended approach" gives advice, and no definition.
    if (
        not _is_indefinite(noun)
        and any(map(_is_indefinite, children(verb, *SUBJECTS)))
        and sentence.directive
    ):
        return False
    has_article = any(word.lower_ in ARTICLES for word in children(noun, "det"))
    return bool(is_main and plain and term.by_name and has_article and is_telling)


def _known_as(frame: Frame, references: References) -> Iterator[ExtractedRelation]:
    verb, sentence = frame.word, references.sentence
    names = frame.roles["as"] if verb.lemma_ in ("know", "abbreviate") else []
    names = frame.roles["kept"] if verb.lemma_ == "nickname" else names
    stance = stance_of(verb, sentence) if names else None
    for bearer in frame.roles["object"] if stance and not stance.negated else ():
        term = references.named(bearer)
        for name in filter(None, map(sentence.name, names)):
            if term and term.referent and name in references.referents and name.text != term.label:
                referent = references.cast.also_called(term.referent, name.text)
                if referent is not term.referent:
                    references.replace(term.referent, referent)
                other = term.label if name.text == referent.label else name.text
                subject = Term(referent.label, term.written, referent.kind, referent, term.by_name)
                yield ExtractedRelation(subject, "alias", text_term(other))
