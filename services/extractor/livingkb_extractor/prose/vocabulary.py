"""The word lists in `vocabulary.yaml`."""

from functools import cache

from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.word_lists import WordSet


class ProseWords(Model):
    honorifics: WordSet
    rulers: WordSet
    name_particles: WordSet
    name_suffixes: WordSet
    organization_nouns: WordSet
    settlement_nouns: WordSet
    place_nouns: WordSet
    premises: WordSet
    male_nouns: WordSet
    female_nouns: WordSet
    callings: WordSet
    calling_endings: WordSet
    not_callings: WordSet
    language_callings: WordSet
    demonyms: WordSet
    doubts: WordSet
    hedges: WordSet
    attributions: WordSet
    conditions: WordSet
    reporting_verbs: WordSet
    factive_verbs: WordSet
    implicative_verbs: WordSet
    becoming_verbs: WordSet
    beginning_verbs: WordSet
    having_verbs: WordSet
    disowning_adjectives: WordSet
    past_adjectives: WordSet
    present_adjectives: WordSet
    vague_nouns: WordSet
    idiom_nouns: WordSet
    kind_nouns: WordSet
    schools: WordSet
    societies: WordSet
    prizes: WordSet
    legislatures: WordSet
    bands: WordSet
    national_offices: WordSet
    countries: WordSet
    musicians: WordSet
    personal_nouns: WordSet
    work_nouns: WordSet
    effects: WordSet
    measure_nouns: WordSet
    male_names: WordSet
    female_names: WordSet
    times: WordSet
    event_nouns: WordSet
    section_words: WordSet
    unreal_headings: WordSet
    fiction_nouns: WordSet
    national_subjects: WordSet
    addressing_words: WordSet
    directive_words: WordSet
    staff_nouns: WordSet
    document_nouns: WordSet
    ambiguous_nouns: WordSet
    appraising_nouns: WordSet
    appraising_adjectives: WordSet
    category_nouns: WordSet
    relative_adjectives: WordSet
    pointing_words: WordSet
    owed_nouns: WordSet
    informal_groups: WordSet
    file_formats: WordSet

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
    return ProseWords.model_validate(bundled_yaml(__package__, "vocabulary.yaml"))
