"""Short sentences about kinds: "Birds are animals", "No reptile is a mammal", "Penguins cannot fly".

They are matched word for word and not parsed, because their nouns are often unknown to the parser.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from spacy.lang.en.stop_words import STOP_WORDS

from livingkb_english.morphology import is_plural, singular
from livingkb_english.word_lists import word_set
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.modality.sentence import is_doubted
from livingkb_extractor.prose.rules.relation import ExtractedRelation, one_qualifier, text_term
from livingkb_extractor.prose.syntax.sentence import Sentence
from livingkb_extractor.prose.vocabulary import vocabulary

_WORDS = r"[^\W\d][\w-]*(?: [^\W\d][\w-]*){0,2}?"
_USUALLY = "usually|typically|generally|normally|commonly|mostly"
_SENTENCE = re.compile(
    rf"(?:(?P<quantifier>every|each|all|most|no|an?) )?(?P<subject>{_WORDS}) (?:(?P<before>{_USUALLY}) )?"
    r"(?P<verb>is|are|can|have|has|(?:do|does)(?=(?: not|n['’]t) ))(?P<not> ?not|n?['’]t| never)? "
    rf"(?:(?P<after>{_USUALLY}) )?"
    rf"(?:(?P<article>an?) )?(?:(?P<kind>kinds?|types?|sorts?|species) of )?(?P<rest>{_WORDS})\.?",
    re.IGNORECASE,
)


def generic(references: References) -> Iterator[ExtractedRelation]:
    sentence = references.sentence
    match = _SENTENCE.fullmatch(sentence.text)
    if not match or is_doubted(sentence.text) or not is_bare(match["subject"]):
        return
    most = match["quantifier"] if (match["quantifier"] or "").lower() == "most" else None
    hedge = one_qualifier(most, match["before"], match["after"])
    for relation in _relations(match, references):
        if not hedge:
            yield relation
        elif relation.property != "short_answer" and relation.subject.kind == "noun":
            yield replace(relation, qualifier=hedge)


def _relations(match: re.Match[str], references: References) -> Iterator[ExtractedRelation]:
    sentence = references.sentence
    rest, verb = match["rest"], match["verb"].lower()
    if verb.startswith("do"):
        verb, rest = ("have", rest[5:]) if rest.startswith("have ") else ("can", rest)
    subject = _subject(match, references)
    excludes = (match["quantifier"] or "").lower() == "no"
    negated = excludes or bool(match["not"])
    is_figure = verb == "are" and match["article"] and not match["kind"]  # "Children are a blessing."
    is_plain = (is_bare(rest) or (rest == "kind" and not match["article"])) and rest.islower()
    if subject is None or not is_plain or is_figure or (excludes and match["not"]):
        return
    if subject.label.lower() in vocabulary().pointing_words or rest in vocabulary().relative_adjectives:
        return
    last = sentence.doc[-2] if sentence.text.endswith(".") else sentence.doc[-1]
    if verb in ("is", "are") and (
        match["article"]
        or match["kind"]
        or (verb == "are" and (is_plural(rest) or rest in word_set("$zero_plurals")))
    ):
        yield from _kinds(subject, rest, match, references, negated=negated)
    elif sentence.directive:
        return  # "Salaries are public" is said of one firm's salaries.
    elif (
        verb in ("is", "are")
        and " " not in rest
        and not (last.tag_ in ("VBG", "VBN") and rest.endswith(("ing", "ed")) and len(rest) > 4)
    ):
        yield ExtractedRelation(subject, "has_property", text_term(rest), negated, literal=True)
    elif verb == "can" and " " not in rest and subject.kind == "noun":
        yield ExtractedRelation(
            subject, "has_property", text_term(f"can {rest}", rest), negated, literal=True
        )
    elif verb in ("have", "has") and subject.kind == "noun" and last.tag_ != "VBN":
        value = " ".join(filter(None, ("has", match["article"], rest)))
        yield ExtractedRelation(subject, "has_property", text_term(value, rest), negated, literal=True)


def classifies(kind: str, subject: Term, sentence: Sentence, *, defined: bool = False) -> bool:
    """Whether being one says what a thing is, and not what the writer makes of it: "Feedback is a gift".

    A text that directs its reader is so fond of such figures that it must define the term, as in
    "A workshop is a meeting that…", or use a noun that is seldom one.
    """
    words, noun = vocabulary(), kind.split()[-1]
    if noun in words.appraising_nouns or noun in words.vague_nouns:
        return False
    return not sentence.directive or defined or subject.kind != "noun" or noun in words.category_nouns


def is_bare(phrase: str) -> bool:
    """It holds no word that could limit, hedge or report the rest."""
    words = vocabulary()
    limiting = words.hedges | words.disowning_adjectives | words.past_adjectives | words.vague_nouns
    return not any(
        word in STOP_WORDS
        or word in limiting
        or singular(word) in words.reporting_verbs - {"report", "state"}
        for word in phrase.lower().split()
    )


def _subject(match: re.Match[str], references: References) -> Term | None:
    written, sentence = match["subject"], references.sentence
    plural_verb = match["verb"].lower() in ("are", "have", "can", "do")
    name = next((name for name in sentence.names if name.text == written), None)
    is_kind = match["quantifier"] or (plural_verb and is_plural(written)) or match["verb"].lower() == "are"
    if not is_kind and name:
        return references.of_name(name)
    if not is_kind and sentence.directive and references.cast.knows(written):
        return references.introduce(written)  # "Slack is a tool", where the text has named Slack before.
    if (
        not is_kind
        and not (sentence.doc[0].has_vector and sentence.doc[0].pos_ != "PROPN")
        and " " not in written
    ):
        return references.introduce(written)
    label = written if written[1:] != written[1:].lower() or match["quantifier"] else written.lower()
    if plural_verb and is_plural(label):
        label = singular(label, _lemma(written, references))
    return Term(label, written, "noun")


def _kinds(
    subject: Term, rest: str, match: re.Match[str], references: References, *, negated: bool
) -> Iterator[ExtractedRelation]:
    if subject.kind != "noun" and ((subject.kind == "person" and " " in subject.label) or " " in rest):
        return  # The parser tells a calling from a kind, and an adjective from a noun.
    label = rest if match["article"] and not match["kind"] else singular(rest, _lemma(rest, references))
    if not classifies(label, subject, references.sentence):
        return
    if subject.referent and not negated:
        subject.referent.nouns.add(label)
    name = "disjoint_with" if negated and subject.kind == "noun" else "is_a"
    yield ExtractedRelation(
        subject, name, Term(label, rest, "noun"), negated and name == "is_a", literal=True
    )
    if not negated:
        yield ExtractedRelation(subject, "short_answer", text_term(references.sentence.text), literal=True)


def _lemma(phrase: str, references: References) -> str | None:
    last = phrase.split()[-1].lower()
    known = (word for word in references.sentence.doc if word.lower_ == last and word.has_vector)
    return next((word.lemma_ for word in known if word.tag_ == "NNS"), None)
