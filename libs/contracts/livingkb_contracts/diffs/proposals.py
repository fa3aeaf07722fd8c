"""A diff's parts once their names are linked. They are stored, and do not travel on the bus."""

from livingkb_contracts.diffs.findings import Findings, Link
from livingkb_contracts.messages import PartMessage
from livingkb_contracts.structs import Batch


class LinkedPart(PartMessage, Batch):
    findings: Findings
    # By each mention's ref.
    links: dict[str, Link]


class ProposedPart(LinkedPart):
    """`repeated` holds the positions of the claims that the source already supports in the same words."""

    repeated: list[int] = []
