"""CSV: a row for each piece of evidence of each claim."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from livingkb_console.backup.export.subjects import Subjects
from livingkb_contracts.knowledge.claims import RESERVED, STATEMENT, Claim, Entity, Evidence

# A spreadsheet trims a cell, and may fold full-width signs, before it looks for a formula. A cell's own
# apostrophe gets one too, so that taking one off always gives the text back.
_NEEDS_APOSTROPHE = re.compile(r"['\t\r\n]|[\s\x00-\x1f\ufeff]*[-=+@－＝＋＠]")


class _Row(NamedTuple):
    claim_id: str
    subject_id: str
    subject: str
    subject_type: str
    property: str
    kind: str
    object_id: str | None
    object: str
    unit: str | None
    negated: str
    valid_from: str | None
    valid_to: str | None
    stance: str
    qualifier: str | None
    confidence: float | None
    quote: str
    source_id: str
    source_version: int
    source_title: str | None
    source_url: str | None
    source_authors: str
    source_year: int | None
    locator: str
    start: int | None
    end: int | None
    record: str | None
    record_cells: str | None


# Without the byte order mark, Excel reads the file in the machine's own code page.
HEADER = "\ufeff" + ",".join(_Row._fields) + "\r\n"


def rows(subjects: Subjects) -> Iterator[str]:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        map(_cell, _row(entity, claim, evidence, subjects))
        for entity, claims in subjects.about
        for claim in claims
        if claim.property == STATEMENT or claim.property not in RESERVED
        for evidence in claim.evidence
    )
    yield text.getvalue()


def _row(entity: Entity, claim: Claim, evidence: Evidence, subjects: Subjects) -> _Row:
    value, source = claim.object, subjects.sources[evidence.source_id]
    is_statement, is_entity = claim.property == STATEMENT, value.kind == "entity"
    return _Row(
        claim_id=claim.id,
        subject_id=entity.id,
        subject=entity.label,
        subject_type=entity.type,
        property="" if is_statement else claim.property,
        kind="statement" if is_statement else value.kind,
        object_id=value.value if is_entity else None,
        object=subjects.labels.get(value.value, value.value) if is_entity else value.value,
        unit=value.unit,
        negated=str(claim.negated).lower(),
        valid_from=claim.valid_from,
        valid_to=claim.valid_to,
        stance=evidence.stance,
        qualifier=evidence.qualifier,
        confidence=evidence.confidence,
        quote=evidence.quote,
        source_id=source.id,
        source_version=evidence.version,
        source_title=source.title,
        source_url=source.url,
        source_authors="; ".join(source.authors),
        source_year=source.year,
        locator=evidence.locator,
        start=evidence.start,
        end=evidence.end,
        record=claim.record.key if claim.record else None,
        record_cells="; ".join(map(": ".join, claim.record.cells)) if claim.record else None,
    )


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return f"'{text}" if _NEEDS_APOSTROPHE.match(text) else text
