"""A dump's frame: a header, lines of one key each, and an end that counts and hashes all before it."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json, to_json

from livingkb_contracts.base import Model
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import validated
from livingkb_store import format_version
from livingkb_store.backup import migrations
from livingkb_store.backup.migrations import Line

_HEADER, _PIECE, _END = "livingkb_dump", "piece", "end"
# A longer line is written as text, in pieces that are each well under this.
_LONGEST_LINE_BYTES = 1_000_000
_PIECE_CHARS = 150_000
# JSON allows these in a string, but many programs take them for the end of a line.
_BREAKS = {mark.encode(): f"\\u{ord(mark):04x}".encode() for mark in "\x85\u2028\u2029"}
_NO_DUMP = "this is not a dump: `livingkb export` writes one, and `livingkb ingest` reads other files"


class End(Model):
    lines: dict[str, int]
    sha256: str


class _Piece(Model):
    text: str
    last: bool


class _Tally:
    def __init__(self) -> None:
        self._lines: Counter[str] = Counter()
        self._hash = hashlib.sha256()

    def add(self, kind: str, line: bytes) -> None:
        self._lines[kind] += 1
        self._hash.update(line + b"\n")

    def end(self) -> End:
        return End(lines=dict(self._lines), sha256=self._hash.hexdigest())


class LineWriter:
    def __init__(self) -> None:
        self._tally = _Tally()

    def header(self) -> bytes:
        return self.line(_HEADER, {"format": format_version.CURRENT})

    def line(self, kind: str, content: Any) -> bytes:
        line = to_json({kind: content})
        for mark, escape in _BREAKS.items():
            line = line.replace(mark, escape)
        if len(line) > _LONGEST_LINE_BYTES:
            return b"".join(self.line(_PIECE, piece) for piece in _pieces(line.decode()))
        self._tally.add(kind, line)
        return line + b"\n"

    def end(self) -> bytes:
        return self.line(_END, self._tally.end())


def _pieces(text: str) -> Iterator[_Piece]:
    for start in range(0, len(text), _PIECE_CHARS):
        yield _Piece(text=text[start : start + _PIECE_CHARS], last=start + _PIECE_CHARS >= len(text))


class LineReader:
    """Is fed a dump in chunks of any size, and gives the lines inside its frame, in the current format."""

    def __init__(self, limits: Limits) -> None:
        # Of the line being read.
        self.number = 1
        self._limits, self._tally = limits, _Tally()
        self._rest, self._pieces = b"", bytearray()
        self._steps: list[migrations.Step] = []
        self._end: End | None = None

    def feed(self, chunk: bytes) -> Iterator[Line]:
        *whole, self._rest = (self._rest + chunk).split(b"\n")
        for line in whole:
            yield from self._read(line)
            self.number += 1
        if len(self._rest) > _LONGEST_LINE_BYTES:
            raise InvalidInput(_NO_DUMP if self.number == 1 else "it is longer than any that a dump has")

    def finish(self) -> End:
        if self._rest.strip():
            try:
                self._read(self._rest)
            except _NotJson as error:
                raise InvalidInput("the dump is cut short: it stops in the middle of this line") from error
        if self._end is None:
            raise InvalidInput(
                "the dump is cut short: its last line is missing" if self.number > 1 else _NO_DUMP
            )
        return self._end

    def _read(self, line: bytes) -> list[Line]:
        if self._end:
            if line.strip():
                raise InvalidInput("there is more after the dump's end")
            return []
        kind, content = self._header(line) if self.number == 1 else _parsed(line)
        if kind == _END:
            self._end = self._checked(validated(End, content, "the end"))
            return []
        self._tally.add(kind, line)
        if kind == _PIECE:
            return self._joined(validated(_Piece, content, "the piece"))
        return [] if self.number == 1 else migrations.upgraded((kind, content), self._steps)

    def _header(self, line: bytes) -> Line:
        try:
            kind, content = _parsed(line)
        except InvalidInput as error:
            raise InvalidInput(_NO_DUMP) from error
        if kind != _HEADER or not isinstance(content, dict) or not isinstance(content.get("format"), int):
            raise InvalidInput(_NO_DUMP)
        self._steps = format_version.steps_from(content["format"], migrations.STEPS, "the dump")
        return kind, content

    def _joined(self, piece: _Piece) -> list[Line]:
        self._pieces += piece.text.encode()
        self._limits.check("max_unpacked_bytes", len(self._pieces), "what these pieces make up")
        if not piece.last:
            return []
        line, self._pieces = bytes(self._pieces), bytearray()
        return migrations.upgraded(_parsed(line), self._steps)

    def _checked(self, end: End) -> End:
        found = self._tally.end()
        for kind in sorted(found.lines.keys() | end.lines.keys()):
            has, had = found.lines.get(kind, 0), end.lines.get(kind, 0)
            if has != had:
                raise InvalidInput(
                    f'the dump was altered: it had {had:,} "{kind[:80]}" lines, and has {has:,}'
                )
        if found.sha256 != end.sha256:
            raise InvalidInput("the dump was altered: the lines before this one do not match its checksum")
        return end


class _NotJson(InvalidInput):
    pass


def _parsed(line: bytes) -> Line:
    try:
        data = from_json(line, allow_inf_nan=False)
    except ValueError as error:
        raise _NotJson(f"it is not valid JSON: {str(error).replace('line 1 ', '')}") from error
    if not isinstance(data, dict) or len(data) != 1:
        raise InvalidInput("it is not an object with one key")
    return next(iter(data.items()))
