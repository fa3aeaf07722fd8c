"""What the sentences so far were about, which is what a pronoun in the next one can mean."""

from dataclasses import dataclass, field

from livingkb_extractor.prose.mentions.entities import Gender, Referent
from livingkb_extractor.prose.vocabulary import vocabulary

_PEOPLE_KEPT = 3


@dataclass
class Focus:
    # The people who were subjects, the latest last. One with no label was not named: "his father".
    people: list[Referent] = field(default_factory=list)
    # The others in the last sentence.
    bystanders: list[Referent] = field(default_factory=list)
    thing: Referent | None = None

    def turn_to(self, subjects: list[Referent], bystanders: list[Referent]) -> None:
        self.people = [*(one for one in self.people[-_PEOPLE_KEPT:] if one not in subjects), *subjects]
        self.bystanders = [one for one in bystanders if one not in subjects]

    def person(self, gender: Gender, topic: Referent | None) -> Referent | None:
        """None if "he" or "she" could be either of two, or someone who has no name."""
        topic = topic if topic and may_be(topic, gender) else None
        fitting = (one for one in reversed(self.people) if one is topic or seems_to_be(one, gender))
        latest, rivals = next(fitting, None), [one for one in self.bystanders if seems_to_be(one, gender)]
        if topic and topic.kind == "person":
            return topic if latest in (None, topic) else None
        # A pronoun stays with the one whom it meant before.
        candidates = (
            [latest] if latest and latest.gender and latest.label else [*filter(None, [latest]), *rivals]
        )
        if not candidates:
            return topic
        return candidates[0] if len(candidates) == 1 and candidates[0].label else None


def may_be(referent: Referent, gender: Gender) -> bool:
    is_guess = referent.kind == "other" or referent.written is None
    is_person = referent.kind == "person" or (is_guess and referent.could_be_person)
    return is_person and referent.gender in (None, gender)


def seems_to_be(referent: Referent, gender: Gender) -> bool:
    return may_be(referent, gender) and apparent_gender(referent) in (None, gender)


def stranger(noun: str) -> Referent | None:
    """Someone who is known only as "her son" or "the mayor"."""
    words = vocabulary()
    gender: Gender | None = (
        "male" if noun in words.male_nouns else "female" if noun in words.female_nouns else None
    )
    is_personal = (
        gender or noun in words.callings | words.honorifics | words.personal_nouns or noun.endswith("ist")
    )
    return Referent("", "person", "", gender) if is_personal else None


def apparent_gender(referent: Referent) -> Gender | None:
    """What a pronoun or a noun has shown, else what the given name suggests."""
    given, words = referent.label.partition(" ")[0], vocabulary()
    return referent.gender or (
        "male" if given in words.male_names else "female" if given in words.female_names else None
    )
