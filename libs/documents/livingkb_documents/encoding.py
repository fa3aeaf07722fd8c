"""Bytes as text, in whichever encoding they were saved."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.validation import clean

_CHUNK = 65_536
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WESTERN = "cp1252"
_LEGACY = [_WESTERN, "cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
_DECLARED = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding) *= *["']?([\w-]+)""", re.IGNORECASE)
# Western text has its accents singly or in pairs, and no symbols inside its words.
_NOT_WESTERN = re.compile(r"[À-ÿ]{4}|[^\x00-\x7f\s]{5}|[^\W\d_][¡-¬¯-³¹¼-¿][a-zà-ÿ]")


def is_unicode(file: BinaryIO) -> bool:
    try:
        return not Text(file).notes
    except InvalidInput:
        return False


class Text:
    """A file's text, which can be read many times. Line ends are kept, because offsets count them."""

    def __init__(self, file: BinaryIO, encoding: str | None = None, *, markup: bool = False) -> None:
        self._file = file
        self.notes: list[str] = []
        self._encoding = _known(encoding) if encoding else self._detected(markup)

    def chunks(self) -> Iterator[str]:
        decoder, line = codecs.getincrementaldecoder(self._encoding)(), 1
        try:
            for data in self._data():
                text = decoder.decode(data)
                if "\x00" in text:
                    line += text.count("\n", 0, text.index("\x00"))
                    raise InvalidInput(f"line {line} holds a NUL byte, so the file is not plain text")
                line += text.count("\n")
                yield clean(text)
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            raise InvalidInput(
                f"line {line} is not {self._encoding.removesuffix('-sig')} text; "
                "save the file as UTF-8, or name its encoding with --encoding"
            ) from error

    def lines(self) -> Iterator[str]:
        held: list[str] = []
        for chunk in self.chunks():
            held.append(chunk)
            if "\n" in chunk or "\r" in chunk:
                # The last line may go on in the next chunk, if only with the second half of CRLF.
                *whole, last = io.StringIO("".join(held), newline="")
                yield from whole
                held = [last]
        yield from io.StringIO("".join(held), newline="")

    def whole(self) -> str:
        return "".join(self.chunks())

    def _data(self) -> Iterator[bytes]:
        self._file.seek(0)
        return iter(partial(self._file.read, _CHUNK), b"")

    def _detected(self, markup: bool) -> str:
        opening = next(self._data(), b"")
        if wide := _unicode_by_its_opening(opening):
            return wide
        sample = self._where_not_utf8()
        if sample is not None and b"\x00" in sample:
            raise InvalidInput("the file holds NUL bytes, so it is not plain text")
        if sample is None or _mostly_utf8(sample):
            return "utf-8"
        if markup and (declared := _DECLARED.search(opening)):
            with suppress(InvalidInput):
                # Browsers read a declared Latin-1 as Windows-1252, so pages rely on that.
                name = _known(declared[1].decode())
                if not name.startswith("utf"):
                    return _WESTERN if name in ("iso8859-1", "ascii") else name
        guess = _legacy_encoding(sample)
        self.notes.append(
            f"The file is not UTF-8 and was read as {guess}; --encoding names another encoding."
        )
        return guess

    def _where_not_utf8(self) -> bytes | None:
        decoder = codecs.getincrementaldecoder("utf-8")()
        data = b""
        try:
            for data in self._data():
                decoder.decode(data)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return data
        return None


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)  # Also refuses the codecs that are not for text, such as zlib.
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError) as error:
        raise InvalidInput(f'--encoding: "{encoding[:80]}" is not an encoding such as cp1252') from error
    return "utf-8-sig" if name == "utf-8" else name


def _unicode_by_its_opening(opening: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if opening.startswith(mark):
            return encoding
    # In UTF-16, every space, digit and line end has a zero byte, and always on the same side.
    even, odd = opening[::2].count(0), opening[1::2].count(0)
    if max(even, odd) > max(1, len(opening) // 40, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _mostly_utf8(sample: bytes) -> bool:
    """Damaged UTF-8, which any other encoding would garble throughout."""
    text = sample.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    return sum(not char.isascii() for char in text) - faults >= faults


def _legacy_encoding(sample: bytes) -> str:
    # Detectors are at a loss with a few accents in a short file, which is the commonest case.
    with suppress(UnicodeDecodeError):
        if not _NOT_WESTERN.search(sample.decode(_WESTERN)):
            return _WESTERN
    from charset_normalizer import from_bytes

    telling = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    best = from_bytes(telling, cp_isolation=_LEGACY).best()
    if best is None:
        raise InvalidInput("the file's encoding cannot be told; save it as UTF-8, or name it with --encoding")
    return best.encoding
