"""What each word of a sentence refers to: names, pronouns and "the company"."""

from dataclasses import dataclass, field

from spacy.tokens import Token

from livingkb_extractor.prose.cast import Cast, Gender, Referent
from livingkb_extractor.prose.grammar import SUBJECTS, antecedent, equals
from livingkb_extractor.prose.names import Kind, Name, tidy_date
from livingkb_extractor.prose.nouns import noun_phrase
from livingkb_extractor.prose.sentence import Sentence, children
from livingkb_extractor.prose.vocabulary import vocabulary

_GENDERS: dict[str, Gender] = {"he": "male", "him": "male", "his": "male", "she": "female", "her": "female"}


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


@dataclass
class Focus:
    """What the sentences so far were about, the latest last."""

    people: list[Referent] = field(default_factory=list)
    thing: Referent | None = None


class References:
    def __init__(self, sentence: Sentence, cast: Cast, focus: Focus) -> None:
        self.sentence, self.cast, self._focus = sentence, cast, focus
        self._introduced: Referent | None = None
        self.referents: dict[Name, Referent | None] = {
            name: cast.meet(name.text, name.kind)
            for name in (*sentence.named.values(), *sentence.names)  # Those in brackets come second.
            if name.kind not in ("date", "demonym")
        }

    def of_name(self, name: Name) -> Term | None:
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
            written = self.sentence.written(token, objects[-1])  # "taking pain killers"
            return Term(written.lower() if token.i == 0 else written, written, "noun")
        return Term(*noun_phrase(token, self.sentence), "noun")

    def named(self, token: Token, seen: frozenset[int] = frozenset()) -> Term | None:
        if name := self.sentence.name(token):
            return self.of_name(name)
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
        referent = self.cast.meet(name, "other")
        if referent and self.sentence.text.lower().removeprefix("the ").startswith(name.lower()):
            self._introduced = referent
        return Term(referent.label, name, referent.kind, referent) if referent else None

    def replace(self, old: Referent, new: Referent) -> None:
        self.referents = {name: new if known is old else known for name, known in self.referents.items()}

    def advance(self) -> None:
        """Leave the focus on this sentence's subject."""
        root = self.sentence.doc[:].root
        subject = next(iter(children(root, *SUBJECTS)), root)
        heads = [subject, *children(subject, "poss")]
        own, *owners = (term.referent if (term := self.named(head)) else None for head in heads)
        is_person = own is not None and own.kind == "person"
        people = [one for one in (*owners, own) if one and one.kind == "person"]
        if not people and not (self.cast.topic and self.cast.topic.kind == "person"):
            people = list({one for one in self.referents.values() if one and one.kind == "person"})
            if len(people) > 1:
                people, self._focus.people = [], []
        self._focus.people = [*(one for one in self._focus.people[-3:] if one not in people), *people]
        topic = self.cast.topic if self.cast.topic and self.cast.topic.kind != "person" else None
        # A person or a plural cannot be the next sentence's "it", so that goes back to the topic.
        is_topical = is_person or subject.tag_ == "NNS" or (topic and topic in self.referents.values())
        self._focus.thing = topic if is_topical else own or self._introduced

    def _pronoun(self, token: Token, seen: frozenset[int]) -> Referent | None:
        gender = _GENDERS.get(token.lower_)
        if gender is None and token.lower_ not in ("it", "its", "they", "their"):
            return None
        in_focus = self._person_in_focus(gender) if gender else None
        for other in _in_reach(token, self.sentence):
            term = None if other.i in seen else self.named(other, seen)
            if gender and term and term.referent and _may_be(term.referent, gender):
                # "After his death, Mastino ruled" is seldom about Mastino.
                return _gendered(in_focus if in_focus and other.i > token.i else term.referent, gender)
            if not gender and not (term and term.kind == "person"):
                return term.referent if term and token.lower_.startswith("it") else None
        if gender:
            return _gendered(in_focus, gender)
        thing = self._focus.thing
        is_group = thing and (thing.kind == "organization" or thing.nouns & vocabulary().bands)
        return thing if token.lower_.startswith("it") or is_group else None

    def _person_in_focus(self, gender: Gender) -> Referent | None:
        topic = self.cast.topic if self.cast.topic and _may_be(self.cast.topic, gender) else None
        latest = next((one for one in reversed(self._focus.people) if _may_be(one, gender)), None)
        if topic and topic.kind == "person" and latest not in (None, topic):
            return None  # "His father was John Doe. He…" may be either.
        return latest or topic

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
            for one in self.cast.members
            if one.kind != "person" and (noun in one.nouns or noun in one.label.lower().split())
        ]
        fitting = [one for one in salient if one in described]
        if not described and noun in words.organization_nouns:
            fitting = [one for one in salient if one.kind == "organization"]
        if not described and noun in words.settlement_nouns | words.place_nouns:
            fitting = [one for one in salient if one is self.cast.topic and one.kind == "place"]
        # Of several, the document's own subject is "the company".
        return (
            fitting[-1]
            if fitting
            else described[0]
            if len(described) == 1 and noun in described[0].nouns
            else None
        )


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
        reach += [word for word in reversed(list(sentence.doc[: pronoun.i])) if sentence.name(word)][:2]
    for verb in pronoun.ancestors:
        for subject in children(verb, *SUBJECTS):
            follows = subject.i > pronoun.i and pronoun.dep_ not in ("poss", *SUBJECTS)
            is_relative = any(word.lower_ == pronoun.lower_ for word in children(subject, "poss"))
            if subject.i != pronoun.i and not (subject.is_ancestor(pronoun) or follows or is_relative):
                reach += [subject, *children(subject, "poss")]
        for clause in children(verb, "advcl", "ccomp"):
            reach += [word for word in children(clause, *SUBJECTS) if word.i < pronoun.i]
    return reach


def _may_be(referent: Referent, gender: Gender) -> bool:
    is_guess = referent.kind == "other" or referent.written is None
    is_person = referent.kind == "person" or (is_guess and referent.could_be_person)
    return is_person and referent.gender in (None, gender)


def _gendered(referent: Referent | None, gender: Gender) -> Referent | None:
    if referent:
        referent.gender, referent.kind = gender, "person"
    return referent
