"""What the gatherer and the scout ask of a provider. Each raises only LivingKB's errors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.gather.search import SourceProperties
from livingkb_contracts.ontology.model import Ontology
from livingkb_documents.drafts import Draft


@dataclass(frozen=True)
class Hits:
    """The best first. `problems` are the reasons why there may be too few, such as one feed that failed."""

    sources: list[SourceProperties]
    problems: list[str] = field(default_factory=list)

    @classmethod
    def joined(cls, several: Sequence["Hits"]) -> "Hits":
        return cls(
            [each for hits in several for each in hits.sources],
            [each for hits in several for each in hits.problems],
        )


class Searcher(Protocol):
    async def search(self, topic: str, limit: int) -> Hits: ...


class SourceReader(Protocol):
    """Reads a site's pages through its API, which gives more than their HTML would."""

    def owns(self, url: str) -> bool: ...

    async def read(self, url: str, ontology: Ontology, options: FileOptions) -> Draft:
        """Raises NotFound if the page does not exist."""


class Headline(NamedTuple):
    text: str
    url: str | None
    # The feed's title, or the site's name.
    outlet: str
    tags: tuple[str, ...] = ()
    points: int = 0


class HeadlineSource(Protocol):
    async def headlines(self) -> tuple[list[Headline], list[str]]:
        """The latest ones, and the reasons why some may be missing."""
