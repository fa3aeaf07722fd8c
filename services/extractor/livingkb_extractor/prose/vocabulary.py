"""The word lists in `vocabulary.yaml`."""

from functools import cache
from importlib.resources import files
from typing import Annotated

import yaml
from pydantic import BeforeValidator

from livingkb_contracts.base import Model

Words = Annotated[
    frozenset[str], BeforeValidator(lambda text: [word.replace("_", " ") for word in text.split()])
]


class ProseWords(Model):
    honorifics: Words
    rulers: Words
    name_particles: Words
    name_suffixes: Words
    organization_nouns: Words
    settlement_nouns: Words
    place_nouns: Words
    premises: Words
    male_nouns: Words
    female_nouns: Words
    callings: Words
    calling_endings: Words
    not_callings: Words
    language_callings: Words
    demonyms: Words
    doubts: Words
    hedges: Words
    attributions: Words
    conditions: Words
    reporting_verbs: Words
    factive_verbs: Words
    implicative_verbs: Words
    becoming_verbs: Words
    beginning_verbs: Words
    having_verbs: Words
    disowning_adjectives: Words
    past_adjectives: Words
    present_adjectives: Words
    vague_nouns: Words
    idiom_nouns: Words
    kind_nouns: Words
    unchanged_plurals: Words
    irregular_plurals: dict[str, str]
    schools: Words
    societies: Words
    prizes: Words
    legislatures: Words
    bands: Words
    national_offices: Words
    countries: Words
    musicians: Words
    personal_nouns: Words
    work_nouns: Words
    effects: Words
    measure_nouns: Words
    male_names: Words
    female_names: Words
    times: Words
    event_nouns: Words
    section_words: Words
    unreal_headings: Words
    fiction_nouns: Words
    national_subjects: Words
    addressing_words: Words
    directive_words: Words
    staff_nouns: Words
    document_nouns: Words
    ambiguous_nouns: Words
    appraising_nouns: Words
    appraising_adjectives: Words
    category_nouns: Words
    relative_adjectives: Words
    pointing_words: Words
    owed_nouns: Words
    informal_groups: Words
    file_formats: Words

    def is_role(self, noun: str) -> bool:
        """Whether the noun could stand before a person's name."""
        listed = (
            self.callings,
            self.honorifics,
            self.rulers,
            self.male_nouns,
            self.female_nouns,
            self.musicians,
        )
        return any(noun in words for words in listed) or noun.endswith(tuple(self.calling_endings))


@cache
def vocabulary() -> ProseWords:
    text = files(__package__).joinpath("vocabulary.yaml").read_text(encoding="utf-8")
    return ProseWords.model_validate(yaml.load(text, yaml.BaseLoader))
