"""Every way to ask for one property, from its declaration and from the bundled wordings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingkb_answer.paraphrases.gists import Gist, gists
from livingkb_answer.paraphrases.labels import (
    ask_for,
    bundled_asks,
    questions_from_label,
    questions_from_saying,
)
from livingkb_answer.paraphrases.lexicon import Extras, bank
from livingkb_answer.paraphrases.roles import Role
from livingkb_answer.paraphrases.sorts import Sort, nouns_for
from livingkb_answer.paraphrases.words import NAME, is_content, plain, sense, senses, split
from livingkb_contracts.ontology import LITERAL_KINDS, Ontology, default_ontology

_OPPOSITES = {
    Role.DOES: Role.UNDERGOES,
    Role.UNDERGOES: Role.DOES,
    Role.HAS: Role.IS,
    Role.IS: Role.HAS,
    Role.FOLLOWS: Role.DOES,
}


@dataclass(frozen=True)
class Wording:
    gist: Gist
    inverse: bool = False
    # Lower wins: what was declared, then what is bundled, then what was turned round.
    rank: int = 0
    narrowed_only: bool = False


@dataclass(frozen=True)
class Side:
    """What may be said of the answer, when the property is asked for in one direction."""

    # The senses of the nouns that name its kind.
    sorts: frozenset[str]
    # The question word that suits it.
    ask: str
    narrowable: bool = False


@dataclass(frozen=True)
class Askable:
    name: str
    wordings: tuple[Wording, ...]
    value: Side
    subject: Side
    changes_over_time: bool
    symmetric: bool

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
    own, bundled = declared_asks(name, ontology), list(extras.asks)
    own += [text for saying in declared.says for text in questions_from_saying(saying, value.ask)]
    for label in labels_of(name, ontology):
        own += questions_from_label(label, value.ask)
        bundled += _from_bank(label, name)
    wordings = [
        *(Wording(gist) for gist in _gists(own, value)),
        *(Wording(gist, inverse=True) for gist in _gists(list(declared.asks_inverse), subject)),
        *(Wording(gist, rank=1) for gist in _gists(bundled, value)),
        *(Wording(gist, inverse=True, rank=1) for gist in _gists(list(extras.asks_inverse), subject)),
        *(Wording(gist, rank=1, narrowed_only=True) for gist in _gists(list(extras.narrowed_asks), value)),
    ]
    if declared.value not in LITERAL_KINDS:
        wordings += [turned for wording in wordings for turned in _turned_round(wording, value, subject)]
    return Askable(
        name, tuple(dict.fromkeys(wordings)), value, subject, declared.changes_over_time, declared.symmetric
    )


def _value_side(name: str, ontology: Ontology) -> Side:
    declared, extras = ontology.properties[name], extras_of(name, ontology)
    nouns = nouns_for(declared.value, ontology) | extras.sorts
    # "Which port does X listen on?" names the answer by the property's own name, or as its `asks` do.
    nouns |= {label for label in labels_of(name, ontology) if " " not in label}
    for pattern in declared_asks(name, ontology):
        words = split(pattern)
        if words[0] in ("what", "which") and is_content(words[1]) and words[2] not in (NAME, "of"):
            nouns.add(words[1])
    ask = ask_for(declared.value, ontology)
    return Side(senses(nouns), ask, narrowable=extras.narrowed or (declared.one and ask == "where"))


def _subject_side(name: str, ontology: Ontology) -> Side:
    owners = ontology.properties[name].of or ("Thing",)
    nouns = set.intersection(*(nouns_for(owner, ontology, exact=True) for owner in owners))
    asks = {ask_for(owner, ontology) for owner in owners}
    return Side(senses(nouns), "who" if "who" in asks else "what")


def _from_bank(label: str, name: str) -> Iterator[str]:
    if name in default_ontology().properties:
        return
    yield from bundled_asks(label)
    if all(map(is_content, label.split())) and not label.endswith("s"):
        yield from (frame.replace("{label}", label) for frame in bank().frames["setting"])


def _gists(texts: list[str], answer: Side) -> Iterator[Gist]:
    for text in dict.fromkeys(texts):
        for gist in gists(plain(split(text))):
            if gist.sort == Sort():
                yield gist
            elif _names_the_answer(gist, answer):
                yield replace(gist, ask=answer.ask, sort=Sort())


def _names_the_answer(gist: Gist, answer: Side) -> bool:
    """Whether the wording means the same without its noun. "What city is X from?" doesn't."""
    noun = gist.sort.noun
    if noun is None or gist.sort.narrowing or sense(noun) not in answer.sorts or not gist.words:
        return False
    return gist.role is Role.HAS and answer.ask in ("where", "when")


def _turned_round(wording: Wording, value: Side, subject: Side) -> Iterator[Wording]:
    """ "Who owns X?" gives "What does X own?", and "Where was X born?" gives "Who was born in X?"."""
    gist = wording.gist
    if not gist.words or gist.ask not in ("what", "who", "where") or wording.narrowed_only:
        return
    links = gist.links or frozenset({"in"} if gist.ask == "where" and gist.role is not Role.HAS else ())
    role = Role.FOLLOWS if links and gist.role is not Role.FOLLOWS else _OPPOSITES[gist.role]
    answer = value if wording.inverse else subject
    yield Wording(replace(gist, ask=answer.ask, role=role, links=links), not wording.inverse, rank=2)
