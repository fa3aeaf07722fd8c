"""Changes that people make by hand to what is stored. Entities and claims are given by id."""

from typing import Annotated, Literal

from pydantic import Field

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.cards import Name


class ClaimRetraction(Model):
    """Of the evidence that these sources give."""

    kind: Literal["claim_retraction"] = "claim_retraction"
    claim_ids: list[Name] = Field(min_length=1)
    sources: list[Name] = Field(min_length=1)
    # And of any source that comes to agree before it is approved, which brings the diff back for review.
    every_source: bool = False


class Merge(Model):
    kind: Literal["merge"] = "merge"
    entity: Name
    into: Name


class Split(Model):
    """What `sources` say of the entity goes to a new one, and so do the claims in `claim_ids`."""

    kind: Literal["split"] = "split"
    entity: Name
    sources: list[Name] = []
    claim_ids: list[Name] = []


class Undo(Model):
    kind: Literal["undo"] = "undo"
    diff_id: Name


Edit = Annotated[ClaimRetraction | Merge | Split | Undo, Field(discriminator="kind")]
