"""Choosing the reader for a file or a submission."""

import codecs
import io
from collections.abc import Iterator
from pathlib import PurePath
from typing import BinaryIO

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.parsing import clean, parse_json
from livingkb_contracts.sources import Origin, Submission, TableOptions
from livingkb_documents.drafts import Draft
from livingkb_documents.prose import Document
from livingkb_documents.structured import card_parts, cards_in_json, fact_parts, facts_in_lines
from livingkb_documents.tables import table_parts

TABLES = {".csv": ",\t;", ".tsv": "\t"}
SUFFIXES = (".md", ".markdown", ".txt", *TABLES, ".jsonl", ".json")


def draft_of_submission(submission: Submission, limits: Limits) -> Draft:
    origin = Origin(source_id=submission.source_id, title=submission.title, url=submission.url)
    if submission.facts is not None:
        numbered = ((f"fact {number}", fact) for number, fact in enumerate(submission.facts, start=1))
        return Draft(origin, fact_parts(numbered, limits))
    if submission.cards is not None:
        return Draft(origin, card_parts(submission.cards, limits))
    document = Document(submission.text or "", limits)
    return Draft(_titled(origin, document.title), document.parts())


def draft_of_file(file: BinaryIO, name: str, origin: Origin, table: TableOptions, limits: Limits) -> Draft:
    """`file` must stay open until the draft's parts have been read. `name` gives the format."""
    path = PurePath(name)
    suffix = path.suffix.lower() or ".txt"
    if suffix not in SUFFIXES:
        raise InvalidInput(f"{suffix} files cannot be read; the formats are {', '.join(SUFFIXES)}")
    lines = text_lines(file, limits)
    if suffix in TABLES:
        return Draft(_titled(origin, path.name), table_parts(lines, TABLES[suffix], table, limits))
    if suffix == ".jsonl":
        return Draft(_titled(origin, path.name), fact_parts(facts_in_lines(lines, limits), limits))
    if suffix == ".json":
        data = parse_json("".join(lines), limits, "the file")
        return Draft(_titled(origin, path.name), cards_in_json(data, limits))
    document = Document("".join(lines), limits, markdown=suffix != ".txt")
    return Draft(_titled(origin, document.title or path.name), document.parts())


def text_lines(file: BinaryIO, limits: Limits) -> Iterator[str]:
    """UTF-8, or UTF-16 with its byte-order mark. Line ends are kept, because offsets count them."""
    limits.check("max_file_bytes", file.seek(0, io.SEEK_END), "the file")
    file.seek(0)
    utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    try:
        for line in io.TextIOWrapper(file, "utf-16" if utf16 else "utf-8-sig", newline=""):
            if "\x00" in line:
                raise InvalidInput("the file holds NUL bytes, so it is not UTF-8 text; save it as UTF-8")
            yield clean(line)
    except UnicodeError as error:
        raise InvalidInput("the file is not UTF-8 text; save it as UTF-8") from error


def _titled(origin: Origin, title: str | None) -> Origin:
    return origin.model_copy(update={"title": origin.title or title or None})
