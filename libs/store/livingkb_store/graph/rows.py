"""Claims and evidence as the flat rows that both adapters store."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from livingkb_contracts.knowledge.claims import (
    ALIAS,
    EXTERNAL_ID,
    FORMER_ID,
    LABEL,
    LIKELY_TYPE,
    RESERVED,
    TYPE,
    Claim,
    Evidence,
    Record,
    Value,
)
from livingkb_contracts.structs import json_of, plain
from livingkb_knowledge.cards.card import position
from livingkb_knowledge.names.blocking_keys import stored_keys
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.measures import measure_of
from livingkb_store.graph.reader import Excerpt, Opened

# Every text that begins with a prefix sorts before the prefix with this after it.
LAST_CHARACTER = "\U0010ffff"
# Neo4j refuses index keys above about 8 KB. A key only finds candidates, so a prefix serves.
_MAX_KEY_CHARS = 1_000
_NOT_FOUND_BY_OBJECT = RESERVED - {TYPE, LIKELY_TYPE}

# The properties whose claims have search keys.
SEARCHED = frozenset({LABEL, ALIAS, FORMER_ID, EXTERNAL_ID})
_EVIDENCE_FIELDS = frozenset(Evidence.__struct_fields__)

Row = dict[str, Any]
# A claim's target, and the scale and the number of its measure.
Filing = tuple[str | None, str | None, float | None]


def name_key(name: str) -> str:
    return f"name:{loose_key(name)}"[:_MAX_KEY_CHARS]


def external_key(external_id: str) -> str:
    return f"id:{external_id}"[:_MAX_KEY_CHARS]


def former_key(entity_id: str) -> str:
    return f"was:{entity_id}"[:_MAX_KEY_CHARS]


def target_of(claim: Claim) -> str | None:
    """The key under which a claim is found by its object."""
    return filed_under(claim)[0]


def filed_under(claim: Claim) -> Filing:
    return (None, None, None) if claim.property in _NOT_FOUND_BY_OBJECT else _filing(claim.object)


@lru_cache(maxsize=4_096)
def _filing(value: Value) -> Filing:
    scale, number = measure_of(value) or (None, None)
    return value_key(value), scale, number


def measure_fields(value: Value) -> Row:
    scale, number = measure_of(value) or (None, None)
    return {"scale": scale, "number": number}


def measured(rows: Iterable[Row]) -> list[Row]:
    """For an upgrade: the id and the measure of each of some claim rows."""
    return [
        {"id": row["id"], **measure_fields(Value(kind=row["kind"], value=row["value"], unit=row["unit"]))}
        for row in rows
    ]


def rows_of(claims: Iterable[Claim]) -> tuple[list[Row], list[Row]]:
    """The claim rows and the evidence rows."""
    claim_rows: dict[str, Row] = {}
    evidence_rows: dict[str, Row] = {}
    for claim in claims:
        claim_id = claim.id
        claim_rows[claim_id] = {
            "id": claim_id,
            "subject": claim.subject,
            "property": claim.property,
            "kind": claim.object.kind,
            "value": claim.object.value,
            "unit": claim.object.unit,
            "target": target_of(claim),
            "negated": claim.negated,
            "valid_from": claim.valid_from,
            "valid_to": claim.valid_to,
            "record": claim.record and record_text(claim.record),
            "repeat": claim.repeat or None,
            **measure_fields(claim.object),
            # Of the names that one revision gives an entity, the first written is the one shown.
            "position": claim_rows.get(claim_id, {}).get("position", len(claim_rows)),
        }
        for evidence in claim.evidence:
            evidence_id = evidence.id_for(claim_id)
            fields = plain(evidence)
            evidence_rows[evidence_id] = {"id": evidence_id, "claim": claim_id, "fields": fields}
    return list(claim_rows.values()), list(evidence_rows.values())


def record_text(record: Record) -> str:
    return json_of({name: value for name, value in plain(record).items() if value}).decode()


def evidence_from(fields: Mapping[str, Any]) -> Evidence:
    """A store may keep fields of its own beside these."""
    own = (
        fields
        if fields.keys() <= _EVIDENCE_FIELDS
        else {k: fields[k] for k in _EVIDENCE_FIELDS & fields.keys()}
    )
    return msgspec.convert(own, Evidence)


def evidence_order(item: Evidence) -> tuple[tuple[str, int, str], str]:
    """The stores give rows in no set order."""
    return position(item), item.quote


def claim_from(row: Mapping[str, Any], evidence: Iterable[Mapping[str, Any]] = ()) -> Claim:
    items = list(map(evidence_from, evidence))
    if len(items) > 1:
        items.sort(key=evidence_order)
    return Claim(
        subject=row["subject"],
        property=row["property"],
        object=Value(kind=row["kind"], value=row["value"], unit=row.get("unit")),
        negated=bool(row["negated"]),
        valid_from=row.get("valid_from"),
        valid_to=row.get("valid_to"),
        record=msgspec.json.decode(record, type=Record) if (record := row.get("record")) else None,
        repeat=row.get("repeat") or 0,
        evidence=tuple(items),
    )


def claims_of_revision(rows: Iterable[tuple[Row, Row]], number: int) -> list[Claim]:
    """From pairs of a claim's row and its evidence's fields. The claims new in that revision come first,
    as they were written, so that applying them again gives each entity the same first name."""
    claims: dict[str, tuple[Row, list[Row]]] = {}
    for row, fields in rows:
        claims.setdefault(row["id"], (row, []))[1].append(fields)

    def order(entry: tuple[Row, list[Row]]) -> tuple[bool, int, str]:
        row = entry[0]
        return row["since"] != number, row["position"] if row["since"] == number else 0, row["id"]

    return [_with_evidence_by_id(claim_from(*entry)) for entry in sorted(claims.values(), key=order)]


def _with_evidence_by_id(claim: Claim) -> Claim:
    if len(claim.evidence) == 1:
        return claim
    evidence = sorted(claim.evidence, key=lambda item: item.id_for(claim.id))
    return claim.model_copy(update={"evidence": tuple(evidence)})


def opened_from(row: Mapping[str, Any]) -> Opened:
    return Opened(row["opened"], Excerpt._make(row[name] for name in Excerpt._fields))


def key_rows(claims: Iterable[Row]) -> list[Row]:
    """The keys under which the names and external ids among some claim rows are found."""
    return [
        {"claim": row["id"], "entity": row["subject"], "keys": sorted(keys)}
        for row in claims
        if not row["negated"] and (keys := search_keys(row["property"], row["value"]))
    ]


def search_keys(property_name: str, text: str) -> set[str]:
    if property_name in (LABEL, ALIAS):
        return {name_key(text), *stored_keys(text)}
    if property_name == FORMER_ID:
        return {former_key(text)}
    return {external_key(text)} if property_name == EXTERNAL_ID else set()
