"""Who and what a document has named so far, and which of them a shorter name means."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Literal

from livingkb_extractor.prose.mentions.detect import Kind, is_capitalised
from livingkb_extractor.prose.vocabulary import vocabulary
from livingkb_knowledge.names.normalize import loose_key, words

Gender = Literal["male", "female"]

# However long the document is, the work for one name has a ceiling.
_MEMBERS_KEPT = 2_000
_RECENT = 150


@dataclass(eq=False)
class Referent:
    label: str
    kind: Kind
    # The name as the text first wrote it, which may be fuller than the title that gave the label.
    written: str | None = None
    gender: Gender | None = None
    born: str | None = None
    nationality: str | None = None
    # What the text says it is: "band", "town".
    nouns: set[str] = field(default_factory=set)
    # Tells it from an earlier referent of the same name.
    mark: str | None = None

    @property
    def could_be_person(self) -> bool:
        known = vocabulary()
        impersonal = known.organization_nouns | known.settlement_nouns | known.place_nouns | known.work_nouns
        if any(noun in impersonal and not known.is_role(noun) for noun in self.nouns):
            return False
        if self.kind == "person":
            return True
        parts = self.label.split()
        return (
            len(parts) <= 4
            and all(is_capitalised(part) or part in known.name_particles for part in parts)
            and not any(part.lower() in impersonal or re.search(r"\d", part) for part in parts)
        )


class Cast:
    def __init__(self) -> None:
        # As keys, the one who was last named last.
        self._members: dict[Referent, None] = {}
        # What the title, or the heading over the present passage, names.
        self.topic: Referent | None = None
        self._by_name: dict[str, Referent] = {}

    @property
    def recent(self) -> list[Referent]:
        return list(islice(reversed(self._members), _RECENT))

    def meet(self, name: str, kind: Kind) -> Referent | None:
        """The referent of a name; None if it could be either of two."""
        key = _key(name)
        if key in self._by_name and (len(key.split()) > 1 or self._by_name[key].kind != "person"):
            known = [self._by_name[key]]
        else:
            clues = _clues(name, None)
            alike = (one for one in self._members if not clues.isdisjoint(_clues(one.label, one.written)))
            known = [member for member in alike if _may_mean(name, kind, member)]
        if len(known) > 1:
            known = [member for member in known if member is self.topic]
            if not known:
                return None
        referent = known[0] if known else self._add(Referent(name, kind))
        if (referent.kind == "other" and not referent.nouns) or (
            referent.written is None and kind != "other"
        ):
            referent.kind = kind  # A sentence shows more of what a name is than a title does.
        if referent.written is None and _key(referent.label) == key:
            referent.label = name  # A file's name seldom has the right capitals.
        referent.written = referent.written or name
        if referent in self._members:
            self._members[referent] = self._members.pop(referent)
        return referent

    def knows(self, name: str) -> bool:
        return _key(name) in self._by_name

    def entitle(self, title: str, kind: Kind) -> Referent:
        return self._by_name.get(_key(title)) or self._add(Referent(title, kind))

    def also_called(self, referent: Referent, name: str) -> Referent:
        """Give a second name. If the title uses that one, the two turn out to be the title's referent."""
        other = self._by_name.get(_key(name))
        if other and other is self.topic and other is not referent:
            other.written, other.kind = referent.written, referent.kind
            self._by_name[_key(referent.label)] = other
            self._members.pop(referent, None)
            return other
        if other and other is not referent:
            self._members.pop(other, None)  # The name was met, as a stranger's, a moment ago.
        self._by_name[_key(name)] = referent
        return referent

    def namesake(self, referent: Referent, mark: str) -> Referent:
        """From here on, the name means another person."""
        self._members.pop(referent, None)
        other = self._add(Referent(referent.label, referent.kind, referent.written, mark=mark))
        if self.topic is referent:
            self.topic = other
        return other

    def _add(self, referent: Referent) -> Referent:
        self._members[referent] = None
        if len(self._members) > _MEMBERS_KEPT:
            del self._members[next(iter(self._members))]
        self._by_name[_key(referent.label)] = referent
        return referent


@lru_cache(maxsize=4_096)
def _key(name: str) -> str:
    return loose_key(name).removeprefix("the ")


@lru_cache(maxsize=8 * _MEMBERS_KEPT)
def _clues(label: str, written: str | None) -> frozenset[str]:
    """Two names that share none of these cannot mean the same, which is quick to tell."""
    names = filter(None, (label, written))
    return frozenset(clue for name in names for clue in (_key(name), *_parts(name), *words(name)))


def _may_mean(name: str, kind: Kind, member: Referent) -> bool:
    given = _parts(name)
    for full in filter(None, (member.label, member.written)):
        known = _parts(full)
        if _key(name) == _key(full):
            return True
        if not given or not known:
            continue
        is_person = member.kind == "person" or (
            kind == "person" and not member.written and member.could_be_person
        )
        if is_person and _same_person(given, known, kind):
            return _generation(name) in (None, _generation(full)) or member.written is None
        # The text's first, fullest name for what the title calls by a shorter one.
        if member.written is None and kind == "person" and not _is_named_after(member):
            if len(known) > 1 and given[-1] == known[-1]:
                return given[0][0] == known[0][0] or known[0] in given
            is_double = "-" in name and words(name)[-1] == known[-1] and given[0] == known[0]
            if is_double or (len(known) > 1 and given[: len(known)] == known):
                return True
        # "Mozilla" may be short for "Mozilla Corporation", but that, coming later, is likely something else.
        is_shorter = len(given) <= len(known) or member.written is None
        if member.kind == "organization" and is_shorter and without_form(known) == without_form(given):
            return True
    return False


def _is_named_after(member: Referent) -> bool:
    """ "Statue of Jan Smuts"."""
    return member.kind != "person" and " of " in member.label


def _same_person(given: list[str], known: list[str], kind: Kind) -> bool:
    if len(given) == 1:
        return given[0] == known[-1] or (kind == "person" and given[0] in known[:2])
    if given in (known[-len(given) :], known[: len(given)]):
        return True
    shorter, longer = sorted((given, known), key=len)
    rest = iter(longer)
    in_order = all(any(_same_word(word, other) for other in rest) for word in shorter)
    return len(shorter) > 1 and in_order and given[-1] == known[-1]


def _same_word(word: str, other: str) -> bool:
    return word == other or (1 in (len(word), len(other)) and word[0] == other[0])


@lru_cache(maxsize=4_096)
def _parts(name: str) -> list[str]:
    titles = vocabulary().honorifics | vocabulary().rulers | {"jr", "sr"}
    parts = words(name.replace("-", ""))
    return [word for word in parts if word not in titles] or parts


def _generation(name: str) -> str | None:
    return next((word for word in words(name) if word in ("jr", "sr")), None)


def without_form(parts: list[str]) -> list[str]:
    forms = ("inc", "ltd", "llc", "plc", "corp", "corporation", "limited", "co", "gmbh", "the")
    return [word for word in parts if word not in forms]
