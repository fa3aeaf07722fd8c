"""Claims and evidence as the flat rows that both adapters store."""

from collections.abc import Iterable, Mapping
from typing import Any

from livingkb_contracts.claims import ALIAS, EXTERNAL_ID, LABEL, Claim, Evidence, Value
from livingkb_contracts.errors import InvalidInput
from livingkb_knowledge.cards import position
from livingkb_knowledge.names import loose_key

FORMAT_VERSION = 1
# Neo4j refuses index keys above about 8 KB. A key only finds candidates, so a prefix serves.
_MAX_KEY_CHARS = 1_000

Row = dict[str, Any]


def check_format(found: int, store: str) -> None:
    if found != FORMAT_VERSION:
        raise InvalidInput(
            f"{store} is in format {found}, and this LivingKB reads format {FORMAT_VERSION}: upgrade LivingKB"
        )


def name_key(name: str) -> str:
    return f"name:{loose_key(name)}"[:_MAX_KEY_CHARS]


def external_key(external_id: str) -> str:
    return f"id:{external_id}"[:_MAX_KEY_CHARS]


def rows_of(claims: Iterable[Claim]) -> tuple[list[Row], list[Row]]:
    """The claim rows and the evidence rows."""
    claim_rows, evidence_rows = {}, {}
    for claim in claims:
        claim_id = claim.id
        claim_rows[claim_id] = {
            "id": claim_id,
            "subject": claim.subject,
            "property": claim.property,
            "kind": claim.object.kind,
            "value": claim.object.value,
            "unit": claim.object.unit,
            "negated": claim.negated,
            "valid_from": claim.valid_from,
            "valid_to": claim.valid_to,
            "lookup": _lookup(claim),
        }
        for evidence in claim.evidence:
            evidence_id = evidence.id_for(claim_id)
            fields = evidence.model_dump(mode="json", exclude_defaults=True)
            evidence_rows[evidence_id] = {"id": evidence_id, "claim": claim_id, "fields": fields}
    return list(claim_rows.values()), list(evidence_rows.values())


def claim_from(row: Mapping[str, Any], evidence: Iterable[Mapping[str, Any]] = ()) -> Claim:
    items = (Evidence.model_validate(fields, extra="ignore") for fields in evidence)
    return Claim(
        subject=row["subject"],
        property=row["property"],
        object=Value(kind=row["kind"], value=row["value"], unit=row.get("unit")),
        negated=row["negated"],
        valid_from=row.get("valid_from"),
        valid_to=row.get("valid_to"),
        evidence=tuple(sorted(items, key=lambda item: (position(item), item.quote))),
    )


def _lookup(claim: Claim) -> str | None:
    if claim.negated:
        return None
    if claim.property in (LABEL, ALIAS):
        return name_key(claim.object.value)
    return external_key(claim.object.value) if claim.property == EXTERNAL_ID else None
