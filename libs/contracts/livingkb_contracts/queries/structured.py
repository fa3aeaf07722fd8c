"""A structured query, and the claims that match it."""

from typing import Self

from pydantic import Field, StrictFloat, StrictInt, model_validator

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import ClaimView
from livingkb_contracts.knowledge.as_of import AsOf
from livingkb_contracts.knowledge.cards import Name
from livingkb_contracts.knowledge.proofs import Step, Truth
from livingkb_contracts.queries.answers import Mode

PAGE_ITEMS = 100


class Query(Model):
    """Without `negated`, stored claims match either way, and only assertions are derived."""

    subject: Name | StrictInt | None = None
    property: Name | None = None
    object: Name | StrictInt | StrictFloat | None = None
    negated: bool | None = None
    infer: bool = False
    mode: Mode = "kb_only"
    as_of: AsOf | None = None
    # A date in the world, where `as_of` is one in the KB's history.
    at: Name | StrictInt | None = None
    offset: int = Field(default=0, ge=0)
    limit: int = Field(default=PAGE_ITEMS, ge=1, le=1_000)

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.subject is None and self.property is None and self.object is None:
            raise ValueError('give at least one of "subject", "property" and "object"')
        return self


class Match(ClaimView):
    """A derived claim has no evidence of its own: the steps of its proof have."""

    derived: bool = False
    proof: list[Step] = []


class QueryResult(Model):
    """One page of the claims that match a query; given all three parts, also their `truth` and `proof`.

    `complete` is false if the search was cut short, so that even the last page may not be all. `assumed`
    says that the truth rests on an assumption. `caveated` lists the claims that a proof could have used,
    were they not hedged or limited in time.
    """

    items: list[Match]
    next: str | None = None
    next_offset: int | None = None
    complete: bool = True
    truth: Truth | None = None
    proof: list[Step] = []
    assumed: bool = False
    caveated: list[ClaimView] = []
    notes: list[str] = []
    revision: int
