"""The local models that prose is read with. Each is loaded, or downloaded, when it is first needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock

from spacy.language import Language

from livingkb_models.english import load_english
from livingkb_models.entailment import Entailment, load_entailment
from livingkb_models.names import Tagged, load_name_finder
from livingkb_runtime.settings import Settings

_ONE_PARSER = Lock()


@dataclass(frozen=True)
class Models:
    settings: Settings

    @property
    def english(self) -> Language:
        return load_english(self.settings.models_dir)

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """spaCy forgets the new words that it meets in here, which would otherwise pile up for good."""
        with _ONE_PARSER, self.english.memory_zone():
            yield

    def tag_names(self, sentence: str) -> list[Tagged]:
        if not self.settings.name_finder:
            return []
        return load_name_finder(self.settings.models_dir, self.settings.model_threads).tag(sentence)

    @property
    def entailment(self) -> Entailment:
        return load_entailment(self.settings.models_dir, self.settings.model_threads)

    def support(self, premise: str, hypothesis: str) -> float | None:
        """How surely the one bears out the other; None if that check is switched off."""
        return self.entailment.support(premise, hypothesis) if self.settings.entailment_check else None
