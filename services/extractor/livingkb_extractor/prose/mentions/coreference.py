"""What each word of a sentence refers to: names, pronouns and "the company"."""

from dataclasses import dataclass

from spacy.tokens import Token

from livingkb_english.word_lists import word_list
from livingkb_extractor.prose.mentions.common_nouns import noun_phrase
from livingkb_extractor.prose.mentions.defined_terms import is_defined_term, is_fragment, is_placeholder
from livingkb_extractor.prose.mentions.detect import Kind, NameSpan, tidy_date
from livingkb_extractor.prose.mentions.entities import Cast, Gender, Referent
from livingkb_extractor.prose.mentions.salience import Focus, apparent_gender, may_be, stranger
from livingkb_extractor.prose.syntax.grammar import SUBJECTS, antecedent, equals, subjects_of
from livingkb_extractor.prose.syntax.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary

_GENDERS: dict[str, Gender] = {
    **dict.fromkeys(word_list("$masculine_pronouns"), "male"),
    **dict.fromkeys(word_list("$feminine_pronouns"), "female"),
}


@dataclass(frozen=True)
class Term:
    """One end of a relation. `written` is the sentence's own word for it, which may be a pronoun."""

    label: str
    written: str
    kind: Kind
    referent: Referent | None = None
    by_name: bool = True

    @property
    def mention(self) -> str:
        return self.written if self.by_name or not self.referent else self.referent.written or self.label


class References:
    def __init__(self, sentence: Sentence, cast: Cast, focus: Focus) -> None:
        self.sentence, self.cast, self._focus = sentence, cast, focus
        self._introduced: Referent | None = None
        self.referents: dict[NameSpan, Referent | None] = {
            name: self._meet(name)
            for name in (*sentence.named.values(), *sentence.names)  # Those in brackets come second.
            if name.kind not in ("date", "demonym")
        }

    def of_name(self, name: NameSpan) -> Term | None:
        if name not in self.referents:
            return Term(tidy_date(name.text), name.text, name.kind)
        referent = self.referents[name]
        return Term(referent.label, name.text, referent.kind, referent) if referent else None

    def term(self, token: Token) -> Term | None:
        """The named thing that a word stands for, else the kind of thing that it speaks of."""
        if named := self.named(token):
            return named
        if (noun := antecedent(token)) is not None:
            return self.term(noun)
        if self.sentence.name(token) or (token.pos_ not in ("NOUN", "PROPN") and token.tag_ != "VBG"):
            return None
        if token.tag_ == "VBG" and (objects := children(token, "dobj")):
            last = max((*objects, *objects[-1].conjuncts), key=lambda word: word.i)
            written = self.sentence.written(token, last)  # "taking pain killers"
            return Term(written.lower() if token.i == 0 else written, written, "noun")
        return Term(*noun_phrase(token, self.sentence), "noun")

    def named(self, token: Token, seen: frozenset[int] = frozenset()) -> Term | None:
        if name := self.sentence.name(token):
            return None if self._is_unnamed(token, name) else self.of_name(name)
        for other in equals(token, self.sentence):
            if other.i not in seen and (term := self.named(other, seen | {token.i})):
                return term
        referent = self._pronoun(token, seen | {token.i}) or self._definite(token)
        if referent is None:
            return None
        written = self.sentence.written(token) if token.pos_ == "PRON" else f"the {token.lower_}"
        return Term(referent.label, written, referent.kind, referent, by_name=False)

    def introduce(self, name: str) -> Term | None:
        """A name that only a user's own property shows to be one: "billing-api", "ledger service"."""
        referent = None if is_placeholder(name) else self.cast.meet(name, "other")
        if referent and self.sentence.text.lower().removeprefix("the ").startswith(name.lower()):
            self._introduced = referent
        return Term(referent.label, name, referent.kind, referent) if referent else None

    def replace(self, old: Referent, new: Referent) -> None:
        self.referents = {name: new if known is old else known for name, known in self.referents.items()}

    def advance(self) -> None:
        """Leave the focus on this sentence's subject."""
        root = self.sentence.doc[:].root
        subject = next(iter(children(root, *SUBJECTS)), root)
        objects = [word for verb in (root, *root.conjuncts) for word in children(verb, "dobj")]
        people = filter(None, map(self._person, (*children(subject, "poss"), subject)))
        named = [one for one in self.referents.values() if one and one.kind == "person"]
        bystanders = [*named, *filter(None, map(self._person, objects))]
        is_lost = subject.lower_ in _GENDERS and self.named(subject) is None
        self._focus.turn_to(
            [Referent("", "person", "")] if is_lost else list(people), list(dict.fromkeys(bystanders))
        )
        self._focus.thing = self._thing(subject, objects)

    def _is_unnamed(self, token: Token, name: NameSpan) -> bool:
        """The document's own subject is known to be a name, whatever it looks like."""
        if name not in self.referents or (self.cast.topic and self.referents[name] is self.cast.topic):
            return False
        return is_fragment(name, self.sentence) or is_defined_term(token, self.sentence)

    def _meet(self, name: NameSpan) -> Referent | None:
        if is_placeholder(name.text):
            return None
        referent = self.cast.meet(name.text, name.kind)
        is_titled = self.sentence.text.endswith(("Mrs ", "Mrs. ", "Miss "), 0, name.start)
        # "Mrs Voss" is not Peter Voss.
        is_another = (
            referent and is_titled and referent.label != name.text and apparent_gender(referent) != "female"
        )
        return None if is_another else referent

    def _person(self, word: Token) -> Referent | None:
        term = self.named(word)
        if term is None:
            return stranger(word.lemma_) if word.tag_ in ("NN", "NNP") else None
        return term.referent if term.kind == "person" else None

    def _thing(self, subject: Token, objects: list[Token]) -> Referent | None:
        """What the next sentence's "it" means."""
        words, term = vocabulary(), self.named(subject)
        topic = self.cast.topic if self.cast.topic and self.cast.topic.kind != "person" else None
        bodies = [word for word in objects if word.tag_ == "NN" and word.lemma_ in words.organization_nouns]
        if any(self.named(word) is None for word in bodies):
            return None  # "Altair Labs opened a factory. It…"
        # A person or a plural cannot be "it", so that goes back to the topic.
        if (
            (term and term.kind == "person")
            or subject.tag_ == "NNS"
            or (topic and topic in self.referents.values())
        ):
            return topic
        if subject.conjuncts:
            return None
        own = term.referent if term else self._introduced
        has_rival = any((other := self.named(word)) and other.kind == "organization" for word in objects)
        return None if has_rival and own is not topic else own

    def _pronoun(self, token: Token, seen: frozenset[int]) -> Referent | None:
        gender = _GENDERS.get(token.lower_)
        if gender is None and token.lower_ not in ("it", "its", "they", "their"):
            return None
        in_focus = self._focus.person(gender, self.cast.topic) if gender else None
        for other in _in_reach(token, self.sentence):
            term = None if other.i in seen else self.named(other, seen)
            if gender and term and term.referent and may_be(term.referent, gender):
                # "After his death, Mastino ruled" is seldom about Mastino.
                return _gendered(in_focus if in_focus and other.i > token.i else term.referent, gender)
            if not gender and not (term and term.kind == "person"):
                return term.referent if term and token.lower_.startswith("it") else None
        if gender:
            return _gendered(in_focus, gender)
        thing = self._focus.thing
        is_group = thing and (thing.kind == "organization" or thing.nouns & vocabulary().bands)
        return thing if token.lower_.startswith("it") or is_group else None

    def _definite(self, token: Token) -> Referent | None:
        words, noun = vocabulary(), token.lemma_
        modifiers = [child.lower_ for child in children(token, "det", "poss", "amod", "compound", "nummod")]
        if token.tag_ != "NN" or modifiers not in (["the"], ["this"]):
            return None
        if any(link.lower_ == "of" for link in children(token, "prep")):
            return None
        salient = [one for one in (self._focus.thing, self.cast.topic) if one and one.kind != "person"]
        described = [
            one
            for one in dict.fromkeys((*self.cast.recent, *salient))
            if one.kind != "person" and (noun in one.nouns or noun in one.label.lower().split())
        ]
        fitting = [one for one in salient if one in described]
        if not described and noun in words.organization_nouns:
            fitting = [one for one in salient if one.kind == "organization"]
        if not described and noun in words.settlement_nouns | words.place_nouns:
            fitting = [one for one in salient if one is self.cast.topic and one.kind == "place"]
        # Of several, the document's own subject is "the company".
        if fitting:
            return fitting[-1]
        return described[0] if len(described) == 1 and noun in described[0].nouns else None


def _in_reach(pronoun: Token, sentence: Sentence) -> list[Token]:
    """The words of its own sentence that a pronoun may stand for, the likeliest first."""
    reach = []
    owned = pronoun.head.head if pronoun.head.dep_ == "compound" else pronoun.head
    if (
        pronoun.dep_ == "poss"
        and pronoun.i
        and pronoun.nbor(-1).lower_ == "and"
        and "nsubj" not in owned.dep_
    ):
        # "the daughter of Mara Quist and her husband"
        before = [word for word in reversed(list(sentence.doc[: pronoun.i])) if sentence.name(word)][:2]
        reach += [word for word in before if sentence.named[word.i].kind == "person"]
    if pronoun.dep_ == "dobj":  # "She acted with Joss Emberly before marrying him."
        named = (word for word in reversed(list(sentence.doc[: pronoun.i])) if sentence.name(word))
        heads = (word for word in named if word.dep_ not in ("amod", "compound", "nmod"))
        return [word for word in heads if word not in subjects_of(pronoun.head)]
    for verb in pronoun.ancestors:
        for subject in children(verb, *SUBJECTS):
            follows = subject.i > pronoun.i and pronoun.dep_ not in ("poss", *SUBJECTS)
            is_relative = any(word.lower_ == pronoun.lower_ for word in children(subject, "poss"))
            if subject.i != pronoun.i and not (subject.is_ancestor(pronoun) or follows or is_relative):
                reach += [subject, *children(subject, "poss")]
        for clause in children(verb, "advcl", "ccomp"):
            reach += [word for word in children(clause, *SUBJECTS) if word.i < pronoun.i]
    return reach


def _gendered(referent: Referent | None, gender: Gender) -> Referent | None:
    if referent:
        referent.gender, referent.kind = gender, "person"
    return referent
