"""The port through which the commit service, and nothing else, changes the graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from livingkb_contracts.claims import Claim, Source
from livingkb_contracts.ontology import Declaration
from livingkb_store.reading import Excerpt, Revision


@dataclass(frozen=True)
class Change:
    """Opens the evidence of `claims`, unless it is open already, and closes the evidence in `closing`."""

    revision: Revision
    source: Source
    claims: Sequence[Claim] = ()
    declarations: Sequence[Declaration] = ()
    closing: Sequence[str] = ()
    # Of the statements among `claims`.
    excerpts: Sequence[Excerpt] = ()


class GraphWriter(Protocol):
    async def apply(self, change: Change) -> bool:
        """Lock the head and apply all of the change, or return False if its revision is not the next."""
