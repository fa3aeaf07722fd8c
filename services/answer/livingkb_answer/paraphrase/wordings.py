"""Every way to ask for one property, from its declaration and from the bundled wordings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from livingkb_answer.paraphrase.answer_types import Sort, nouns_for
from livingkb_answer.paraphrase.canonical_form import Gist, gists
from livingkb_answer.paraphrase.labels import ask_for, guessed_from_label, made_from_label, made_from_saying
from livingkb_answer.paraphrase.lexicon import Extras, bank
from livingkb_answer.paraphrase.roles import Role
from livingkb_answer.paraphrase.words import is_content, plain, sense, senses, split
from livingkb_contracts.knowledge.claims import THING
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, Property, default_ontology
from livingkb_english.morphology import is_participle

_OPPOSITES = {
    Role.DOES: Role.UNDERGOES,
    Role.UNDERGOES: Role.DOES,
    Role.HAS: Role.IS,
    Role.IS: Role.HAS,
    Role.FOLLOWS: Role.DOES,
}


class Rank(IntEnum):
    """Where a wording comes from. The earlier wins."""

    DECLARED = auto()
    GUESSED = auto()
    BUNDLED = auto()
    # A default property's name alone can mislead: the causes of X are not what X causes.
    DEFAULT_NAME = auto()
    TURNED_ROUND = auto()
    LOOSE = auto()


@dataclass(frozen=True)
class Wording:
    gist: Gist
    rank: Rank
    inverse: bool = False
    narrowed_only: bool = False


@dataclass(frozen=True)
class Side:
    """What may be said of the answer, when the property is asked for in one direction."""

    # The senses of the nouns that name its kind.
    sorts: frozenset[str]
    # The question word that suits it.
    ask: str
    may_be_people: bool = False


@dataclass(frozen=True)
class Askable:
    name: str
    declared: Property
    extras: Extras
    wordings: tuple[Wording, ...]
    value: Side
    subject: Side

    def side(self, *, inverse: bool) -> Side:
        return self.subject if inverse else self.value


def labels_of(name: str, ontology: Ontology) -> list[str]:
    spelled = (ontology.label_of(name), name, *ontology.properties[name].columns)
    return list(dict.fromkeys(" ".join(split(label.replace("_", " "))) for label in spelled))


def declared_asks(name: str, ontology: Ontology) -> list[str]:
    templates = [template for template in ontology.templates if template.field_paths == (f"slots.{name}",)]
    patterns = [pattern for template in templates for pattern in template.patterns]
    return [*ontology.properties[name].asks, *patterns]


def extras_of(name: str, ontology: Ontology) -> Extras:
    """The bundled wordings, unless the property was declared again to hold something else."""
    bundled = default_ontology().properties.get(name)
    if bundled is None or bundled.value != ontology.properties[name].value:
        return Extras()
    return bank().properties.get(name, Extras())


def askable(name: str, ontology: Ontology) -> Askable:
    declared, extras = ontology.properties[name], extras_of(name, ontology)
    value, subject = _value_side(name, ontology), _subject_side(name, ontology)
    labels = labels_of(name, ontology)
    own = declared_asks(name, ontology)
    own += [text for saying in declared.says for text in made_from_saying(saying, value.ask)]
    named = [text for label in labels for text in made_from_label(label, value.ask)]
    is_default = name in default_ontology().properties
    guessed = [] if is_default else [text for label in labels for text in guessed_from_label(label)]
    wordings = [
        *(Wording(gist, Rank.DECLARED) for gist in wording_gists(own, value)),
        *(
            Wording(gist, Rank.DECLARED, inverse=True)
            for gist in wording_gists(declared.asks_inverse, subject)
        ),
        *(
            Wording(gist, Rank.DEFAULT_NAME if is_default else Rank.DECLARED)
            for gist in wording_gists(named, value)
        ),
        *(Wording(gist, Rank.GUESSED) for gist in wording_gists(guessed, value)),
        *(Wording(gist, Rank.BUNDLED) for gist in wording_gists(extras.asks, value)),
        *(Wording(gist, Rank.BUNDLED, inverse=True) for gist in wording_gists(extras.asks_inverse, subject)),
    ]
    if declared.value not in LITERAL_KINDS:
        wordings += [turned for wording in wordings for turned in _turned_round(wording, value, subject)]
    narrowed = wording_gists(extras.narrowed_asks, value)
    wordings += [Wording(gist, Rank.TURNED_ROUND, narrowed_only=True) for gist in narrowed]
    return Askable(name, declared, extras, tuple(dict.fromkeys(wordings)), value, subject)


def _value_side(name: str, ontology: Ontology) -> Side:
    value = ontology.properties[name].value
    nouns = nouns_for(value, ontology) | extras_of(name, ontology).sorts
    # "Which port does X listen on?" names the answer by the property's own name, or as its `asks` do.
    nouns |= {label for label in labels_of(name, ontology) if " " not in label and not is_participle(label)}
    for pattern in declared_asks(name, ontology):
        nouns.update(noun_after_what(pattern))
    return Side(senses(nouns), ask_for(value, ontology), may_be_people=value in (THING, "text"))


def noun_after_what(pattern: str) -> Iterator[str]:
    """The noun by which a pattern names its answer: "port" in "Which port does {name} use?"."""
    match split(pattern):
        case ("what" | "which", noun, following, *_) if is_content(noun) and following not in (
            "{name}",
            "of",
        ):
            yield noun


def _subject_side(name: str, ontology: Ontology) -> Side:
    owners = ontology.properties[name].of or (THING,)
    nouns = set.intersection(*(nouns_for(owner, ontology, exact=True) for owner in owners))
    people = any(ask_for(owner, ontology) == "who" for owner in owners)
    return Side(senses(nouns), "who" if people else "what", may_be_people="Place" not in owners)


def wording_gists(texts: Iterable[str], answer: Side) -> Iterator[Gist]:
    """The gists that a question must match to be one of those patterns."""
    for text in dict.fromkeys(texts):
        for gist in gists(plain(split(text))):
            if gist.sort == Sort():
                yield gist
            elif _is_as_good_without_its_noun(gist, answer):
                yield replace(gist, ask=answer.ask, sort=Sort())


def _is_as_good_without_its_noun(gist: Gist, answer: Side) -> bool:
    """So is "Which team runs X?", but not "What city is X from?"."""
    noun = gist.sort.noun
    if noun is None or gist.sort.narrowing or sense(noun) not in answer.sorts or not gist.words:
        return False
    if answer.ask in ("where", "when"):
        return gist.role is Role.HAS
    return answer.ask == "who" and gist.role in (Role.UNDERGOES, Role.FOLLOWS)


def _turned_round(wording: Wording, value: Side, subject: Side) -> Iterator[Wording]:
    """From "Who owns X?" comes "What does X own?", and from "Where was X born?", "Who was born in X?"."""
    gist = wording.gist
    if not gist.words or gist.ask not in ("what", "who", "where") or gist.role not in _OPPOSITES:
        return
    if gist.role is Role.HAS and gist.links:
        return
    links = gist.links or frozenset({"in"} if gist.ask == "where" and gist.role is not Role.HAS else ())
    role = Role.FOLLOWS if links and gist.role is not Role.FOLLOWS else _OPPOSITES[gist.role]
    answer = value if wording.inverse else subject
    turned = replace(gist, ask=answer.ask, role=role, links=links)
    yield Wording(turned, Rank.TURNED_ROUND, inverse=not wording.inverse)
