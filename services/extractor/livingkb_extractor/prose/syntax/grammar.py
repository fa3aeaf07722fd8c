"""What a sentence's grammar alone says of its words: whose subject is whose, and what equals what."""

from spacy.tokens import Token

from livingkb_english.word_lists import word_set
from livingkb_extractor.prose.syntax.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary

SUBJECTS = ("nsubj", "nsubjpass")
_RELATIVES = word_set("$relative_pronouns")


def subjects_of(verb: Token) -> list[Token]:
    """A verb's own subject, or the one that it borrows."""
    if own := children(verb, *SUBJECTS, "csubj"):
        return own
    head = verb.head
    if verb.dep_ in ("acl", "relcl", "appos", "amod"):
        return [head]
    if verb.dep_ == "pcomp":
        head = head.head
    if verb.dep_ not in ("conj", "advcl", "xcomp", "pcomp", "acomp", "dep", "prep") or head.i == verb.i:
        return []
    if verb.dep_ == "xcomp" and children(head, "dobj"):
        return children(head, "dobj")
    return subjects_of(head) if head.pos_ in ("VERB", "AUX") else [head] if verb.lower_ == "due" else []


def antecedent(word: Token) -> Token | None:
    """The noun that a relative pronoun stands for."""
    clause = next((verb for verb in word.ancestors if verb.pos_ in ("VERB", "AUX")), None)
    return (
        clause.head if word.lower_ in _RELATIVES and clause is not None and clause.dep_ == "relcl" else None
    )


def objects_of(word: Token, preposition: str) -> list[Token]:
    links = (link for link in children(word, "prep") if link.lower_ == preposition)
    return [noun for link in links for noun in children(link, "pobj")]


def place_holder(noun: Token) -> Token:
    """The word that has the noun's place in its clause: the first of a list, or "one" in "one of the…"."""
    first = min((noun, *noun.conjuncts), key=lambda word: word.i)
    is_one_of = first.dep_ == "pobj" and first.head.lower_ == "of" and first.head.head.lower_ == "one"
    return place_holder(first.head.head) if is_one_of else first


def names_after(noun: Token, sentence: Sentence) -> list[Token]:
    """The names in "the singer Ilka Morrow" and "the singer and actress Ilka Morrow"."""
    later = (other for other in noun.conjuncts if other.i > noun.i and not sentence.name(other))
    alike = [noun, *(other for other in later if not children(other, "det", "poss"))]
    names = [word for each in alike for word in children(each, "appos") if is_proper(word, sentence)]
    # In "is a member of the A, the B and the C" the parser may take B for the member.
    links = children(noun, "prep") if place_holder(noun).dep_ == "attr" else []
    return [name for name in names if not any(link.i < name.i for link in links)]


def is_proper(word: Token, sentence: Sentence) -> bool:
    name = sentence.name(word)
    return name is not None and name.kind not in ("date", "demonym")


def equals(word: Token, sentence: Sentence) -> list[Token]:
    """The other words that the grammar equates with this one."""
    if (noun := antecedent(word)) is not None:
        return [noun]
    if word.pos_ not in ("NOUN", "PROPN"):
        return []
    words, holder = vocabulary(), place_holder(word)
    found = names_after(word, sentence)
    for called in children(word, "acl") if holder.dep_ != "attr" else ():
        if called.lemma_ in ("name", "call", "title", "know"):
            found += [*children(called, "oprd", "dobj"), *objects_of(called, "as")]
    is_definite = any(det.lower_ == "the" for det in children(word, "det")) and holder.dep_ != "attr"
    if is_definite and word.lemma_ in words.settlement_nouns - {"capital"} | words.place_nouns:
        found += objects_of(word, "of")  # "the village of Higham"
    if holder.dep_ == "appos" and not sentence.name(holder):
        found.append(holder.head)
    if holder.dep_ == "attr" and holder.head.lemma_ in words.becoming_verbs:
        found += subjects_of(holder.head)
    return found
