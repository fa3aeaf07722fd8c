"""What a revision opens and closes: evidence, source versions, declarations and rulings.

Each lives from the revision that opened it to the one that closed it, and nothing else ever changes.
So the graph can be read as of any revision, a commit is undone by swapping the two, and a dump is a replay.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_contracts.ontology.model import Declaration


class Ruling(Model):
    """A reviewer's decision that later versions of a source must respect. It holds ids and no text.

    `declined` keeps out a claim, an entity or a declaration that the source gives; with `instead`,
    the claim that a split made of it stands for it. `corrected` keeps out a claim for a reviewer's `instead`.
    `kept` spares a claim that the source no longer makes.
    """

    source_id: str
    item: str
    kind: Literal["declined", "corrected", "kept"]
    instead: str | None = None


@dataclass(frozen=True)
class Endings:
    """Entries to close. The latest declaration of each name is given by its id."""

    # The id of each piece of evidence, with that of its claim.
    evidence: Mapping[str, str] = field(default_factory=dict)
    sources: Sequence[Source] = ()
    declarations: Sequence[str] = ()
    rulings: Sequence[Ruling] = ()


class Entries(Model):
    """Each claim has only the evidence that is meant."""

    claims: list[Claim] = []
    sources: list[Source] = []
    declarations: list[Declaration] = []
    rulings: list[Ruling] = []

    def endings(self) -> Endings:
        return Endings(
            evidence={item.id_for(claim.id): claim.id for claim in self.claims for item in claim.evidence},
            sources=self.sources,
            declarations=[declaration.id for declaration in self.declarations],
            rulings=self.rulings,
        )


class Delta(Model):
    opened: Entries = Entries()
    closed: Entries = Entries()
