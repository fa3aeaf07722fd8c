"""Choosing the reader for a file or a submission. Each reader is imported only for a file that needs it.

A format is named in `suffixes.py`. A reader of prose returns `Converted` blocks: list it in `DOCUMENTS`, and
call it from `_converted`. A reader of data yields parts: call it from `_data`. A zipped format goes through
`readers/zip_limits.py`, and `_format` must tell it from DOCX.
"""

import io
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import BinaryIO

from livingkb_contracts.diffs.parts import Content
from livingkb_contracts.diffs.sources import FileOptions, Origin, Submission
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_documents.blocks import Converted
from livingkb_documents.drafts import Draft, with_notes
from livingkb_documents.encoding import Text
from livingkb_documents.readers.facts import card_parts, fact_parts
from livingkb_documents.suffixes import DOCUMENTS, FORMATS, Format, unreadable

_OPENING_BYTES = 1_024
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_XML = re.compile(rb"(?:\xef\xbb\xbf)?<\?xml\b")
_PDF = re.compile(rb"%PDF-\d\.\d\s+(?:%|\d+ \d+ obj)")


def draft_of_submission(submission: Submission, limits: Limits) -> Draft:
    origin = Origin(**{name: getattr(submission, name) for name in Origin.model_fields})
    if submission.facts is not None:
        numbered = ((f"fact {number}", fact) for number, fact in enumerate(submission.facts, start=1))
        return Draft(origin, fact_parts(numbered, limits))
    if submission.cards is not None:
        return Draft(origin, card_parts(submission.cards, limits))
    from livingkb_documents.chunking import ChunkedDocument

    document = ChunkedDocument(
        submission.text or "", limits, FileOptions(statements_only=submission.statements_only)
    )
    return Draft(_titled(origin, document.title), document.parts())


def draft_of_file(file: BinaryIO, name: str, origin: Origin, options: FileOptions, limits: Limits) -> Draft:
    """`file` must stay open until the draft's parts have been read. `name` gives the format."""
    path, size = PurePath(name), file.seek(0, io.SEEK_END)
    limits.check("max_file_bytes", size, "the file")
    kind = _format(file, path.suffix.lower())
    if size == 0:
        lack = "the table needs a header and a row" if kind in ("csv", "tsv") else "there is no text to read"
        raise InvalidInput(f"{lack}: the file is empty")
    if kind in ("html", "xml", "yaml"):
        limits.check("max_markup_bytes", size, f"the {kind.upper()} file")
    if kind in DOCUMENTS:
        title, parts = _document(file, kind, options, limits)
        return Draft(_titled(origin, title or path.name), parts)
    return Draft(_titled(origin, path.name), _data(file, kind, options, limits))


def _format(file: BinaryIO, suffix: str) -> Format:
    """By the suffix; but standard input and downloads come with a plain one or none, whatever they hold."""
    kind = FORMATS.get(suffix or ".txt")
    if kind is None:
        raise InvalidInput(unreadable(suffix))
    if kind not in ("txt", "md"):
        return kind
    file.seek(0)
    opening = file.read(_OPENING_BYTES)
    if opening.startswith(b"PK\x03\x04"):
        file.seek(max(0, file.seek(0, io.SEEK_END) - 100 * _OPENING_BYTES))
        return "xlsx" if b"xl/workbook" in file.read() else "docx"
    signs: dict[Format, re.Pattern[bytes]] = {"pdf": _PDF, "html": _HTML, "xml": _XML}
    return next((other for other, sign in signs.items() if sign.match(opening)), kind)


def _document(
    file: BinaryIO, kind: Format, options: FileOptions, limits: Limits
) -> tuple[str | None, Iterable[Content]]:
    from livingkb_documents.chunking import ChunkedDocument
    from livingkb_documents.readers.markdown import text_blocks

    if kind in ("txt", "md"):
        text = Text(file, options.encoding)
        document = ChunkedDocument(text_blocks(text.chunks(), limits, markdown=kind == "md"), limits, options)
        return document.title, with_notes(document.parts(), text.notes)
    converted = _converted(file, kind, options, limits)
    document = ChunkedDocument(converted, limits, options)
    return document.title, with_notes(document.parts(), converted.notes)


def _converted(file: BinaryIO, kind: Format, options: FileOptions, limits: Limits) -> Converted:
    if kind == "pdf":
        from livingkb_documents.readers.pdf.documents import read_pdf

        return read_pdf(file, limits)
    if kind == "docx":
        from livingkb_documents.readers.docx.documents import read_word

        return read_word(file, limits)
    from livingkb_documents.readers.feed.documents import read_xml
    from livingkb_documents.readers.html.pages import read_page

    text = Text(file, options.encoding, markup=True)
    converted = (read_page if kind == "html" else read_xml)(text.whole(), limits)
    converted.notes.extend(text.notes)
    return converted


def _data(file: BinaryIO, kind: Format, options: FileOptions, limits: Limits) -> Iterable[Content]:
    if kind == "xlsx":
        from livingkb_documents.readers.xlsx import workbook_parts

        return workbook_parts(file, options, limits)
    from livingkb_documents.readers.delimited import delimited_table
    from livingkb_documents.readers.json_yaml.files import json_parts, jsonl_parts, yaml_parts
    from livingkb_documents.tables.chunking import table_parts

    text = Text(file, options.encoding)
    if kind in ("csv", "tsv"):
        table = delimited_table(text.lines(), "," if kind == "csv" else "\t", options, limits)
        return with_notes(table_parts([table], options, limits), text.notes)
    read = {"json": json_parts, "jsonl": jsonl_parts, "yaml": yaml_parts}[kind]
    return with_notes(read(text, options, limits), text.notes)


def _titled(origin: Origin, title: str | None) -> Origin:
    return origin.model_copy(update={"title": origin.title or title or None})
