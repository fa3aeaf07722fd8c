"""Whether a verb says that a job or a membership is over, and since when."""

import re
from datetime import date
from functools import cache
from typing import Literal

from spacy.tokens import Token

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.claims import UNKNOWN_END
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.dates import read_date
from livingkb_english.word_lists import WordSet, word_set
from livingkb_extractor.prose.mentions.coreference import References
from livingkb_extractor.prose.modality.sentence import is_doubted, roughly, stance_of
from livingkb_extractor.prose.rules.arguments import read_end
from livingkb_extractor.prose.syntax.frames import Frame
from livingkb_extractor.prose.syntax.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary
from livingkb_knowledge.values.periods import days_of

Kind = Literal["resigning", "stepping", "dismissing", "expelling", "leaving"]

_NO_LONGER = re.compile(r"\bno longer\b|(?:\bnot|n['’]t)\b.*\bany ?(?:more|longer)\b", re.IGNORECASE)
_UNVOUCHED = re.compile(r"""["“”]|\b(?:if|unless|when|once|whether|only|just|according)\b""", re.IGNORECASE)
_DETAILS = ("prep", "agent", "npadvmod", "advcl", "relcl", "ccomp", "parataxis")


class EndingWords(Model):
    verbs: dict[Kind, WordSet]
    stopping: WordSet
    posts: WordSet
    former: WordSet
    firms: WordSet
    lasting_adverbs: WordSet
    lasting_times: WordSet
    reasons: WordSet
    next_steps: WordSet
    returns: WordSet


@cache
def ending_words() -> EndingWords:
    return EndingWords.model_validate(bundled_yaml(__package__, "endings.yaml"))


@cache
def _cues() -> set[str]:
    words = ending_words()
    verbs = (verb.split()[0] for listed in words.verbs.values() for verb in listed)
    return {"use", *verbs, *words.stopping, *words.former}


def may_end(sentence: Sentence) -> bool:
    """Most sentences have none of the words, and one that speaks of a return ends nothing."""
    lemmas = {word.lemma_ for word in sentence.doc}
    return not lemmas & ending_words().returns and bool(lemmas & _cues() or _NO_LONGER.search(sentence.text))


def kind_of(verb: Token) -> Kind | None:
    particles = children(verb, "prt", "advmod", "prep")
    forms = {verb.lemma_, *(f"{verb.lemma_} {particle.lower_}" for particle in particles)}
    return next((kind for kind, verbs in ending_words().verbs.items() if forms & verbs), None)


def has_happened(verb: Token, sentence: Sentence) -> bool:
    stance = stance_of(verb, sentence)
    if stance is None or stance.negated or stance.hedges:
        return False
    if verb.tag_ == "VBG":
        return verb.head.lower_ in ("after", "since") and stance.past
    auxiliaries = {word.lower_ for word in children(verb, "aux", "auxpass")}
    is_present = verb.lemma_ != "retire" and bool(auxiliaries & {"is", "are", "being"})
    return (verb.tag_ in ("VBD", "VBN") or verb.lower_ == "quit") and not is_present


def ending_verb(frame: Frame, sentence: Sentence) -> Token | None:
    """The verb by which the sentence says that what the frame speaks of is over."""
    word, words = frame.word, ending_words()
    if not frame.is_verb and word.dep_ == "pobj" and word.head.lower_ == "as":
        verb = word.head.head
        verb = verb.head if verb.lemma_ in words.posts else verb  # "resigned her post as CEO"
        ends = kind_of(verb) in ("resigning", "stepping", "dismissing")
        return verb if ends and has_happened(verb, sentence) else None
    if not (frame.is_verb or word.dep_ == "attr"):
        return None
    verb = word if frame.is_verb else word.head
    outer = verb.head
    if verb.dep_ == "xcomp" and not children(outer, "dobj", "auxpass"):
        # One who "stopped to work" did not stop working.
        stops = outer.lemma_ in words.stopping and (outer.lemma_ == "cease" or not children(verb, "aux"))
        return outer if (stops or outer.lower_ == "used") and has_happened(outer, sentence) else None
    return verb if is_no_longer(verb, sentence) else None


def is_no_longer(verb: Token, sentence: Sentence) -> bool:
    """Such a clause has no stance, so only a plain main clause is taken."""
    joined = [word for word in children(verb, "conj") if word.pos_ in ("VERB", "AUX")]
    others = {word.i for clause in joined for word in clause.subtree}
    own = [word for word in verb.subtree if word.i not in others]
    if verb.dep_ != "ROOT" or not _NO_LONGER.search(sentence.written(own[0], own[-1])):
        return False
    if any(word.tag_ == "MD" or word.lower_ in vocabulary().hedges for word in own):
        return False
    # In "no longer works for Velmor on Fridays", or "remotely", something else has ended.
    adverbs = {word.lower_ for word in own if word.dep_ == "advmod"} - {
        "no",
        "any",
        "anymore",
        "longer",
        "more",
    }
    is_narrowed = adverbs or sum(word.dep_ in _DETAILS for word in own) > 1
    return not (is_narrowed or is_doubted(sentence.text) or _UNVOUCHED.search(sentence.text))


def is_for_good(verb: Token, references: References) -> bool:
    """Not "left Velmor at noon", "left Velmor a fortune" or "left Velmor in ruins"."""
    objects = children(verb, "dobj")
    if len(objects) > 1 or children(verb, "dative", "oprd", "acomp", "auxpass", "prt"):
        return False
    details = children(verb, "prep", "advmod", "npadvmod", "advcl", "xcomp", "ccomp")
    for name in filter(references.sentence.name, objects):
        details += [word for word in children(name, "prep", "appos", "amod") if word.i > name.i]
    return all(_suits_a_departure(word, references) for word in details)


def _suits_a_departure(detail: Token, references: References) -> bool:
    words, objects = ending_words(), children(detail, "pobj")
    terms = list(filter(None, map(references.named, objects)))
    if detail.lower_ in ("in", "on"):
        return any(term.kind == "date" for term in terms) or any(
            w.lower_ in word_set("$months") for w in objects
        )
    if detail.lower_ in ("for", "from"):
        return bool(terms)
    known = words.lasting_adverbs | words.lasting_times | words.next_steps
    return detail.lemma_ in known or detail.left_edge.lower_ in words.reasons


def end_of(verb: Token, references: References) -> str | None:
    """None if its date is still to come."""
    links = [word for word in verb.subtree if word.lower_ in ("in", "on") and _clause_of(word) == verb]
    objects = (word for link in links for word in children(link, "pobj"))
    terms = filter(None, (read_end(word, ("date",), references, telling=True) for word in objects))
    days = [read_date(term.label) for term in terms if not roughly(term.written, references.sentence)]
    if len(days) != 1 or days[0] is None:
        return UNKNOWN_END
    span = days_of(days[0])
    # "Until this year" would hold to the end of it, and the sentence says that it is over.
    return None if span.first > date.today() else days[0] if span.last < date.today() else UNKNOWN_END


def _clause_of(word: Token) -> Token | None:
    verbs = (each for each in word.ancestors if each.pos_ in ("VERB", "AUX"))
    return next((verb for verb in verbs if verb.dep_ != "xcomp" or children(verb, "aux")), None)
