"""How names are compared and turned into ids, in any script."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from livingkb_contracts.base import digest

_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_JOINING_MARKS = re.compile(r"'|(?<!\d)\.|\.(?!\d)")
# A hyphen that joins nothing is a sign: "-5", "Cl-".
_MINUS = re.compile(r"(?<!\S)-(?=\d)|(?<=\w)-(?=[?.!]*$)")
_PLAIN = re.compile(r"[A-Za-z0-9 ?!,]*")
_PLAIN_WORD = re.compile(r"[a-z0-9]+")
_MAX_SLUG_CHARS = 80


class _Translation(dict[int, str]):
    """A table for `str.translate`, filled in as characters are met."""

    def __init__(self, instead: Callable[[str], str]) -> None:
        self._instead = instead

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._instead(chr(code)))


_WORDS_ONLY = _Translation(lambda char: char if _in_word(char) else " ")
_SIGNS_SPELLED = _Translation(lambda char: _spelled_out(char))


@lru_cache(maxsize=8_192)
def exact_key(name: str) -> str:
    """Forgives case, spacing and the shape of an apostrophe, and nothing else."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def loose_key(name: str) -> str:
    """Also forgives punctuation and accents on Latin letters."""
    return " ".join(words(name)) or exact_key(name)


def words(text: str) -> list[str]:
    if text.isascii() and text.replace(" ", "").isalnum():
        return text.lower().split()
    if _PLAIN.fullmatch(text):
        return _PLAIN_WORD.findall(text.lower())
    bare = exact_key(_MINUS.sub("−", text) if "-" in text else text)
    if not bare.isascii():
        bare = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", bare)))
    return _JOINING_MARKS.sub("", bare).translate(_WORDS_ONLY).split()


@lru_cache(maxsize=8_192)
def slug(name: str) -> str:
    """A readable id. A name without letters or digits gets its hash."""
    text = "_".join(" ".join(words(name)).translate(_SIGNS_SPELLED).split())
    if 0 < len(text) <= _MAX_SLUG_CHARS:
        return text
    return f"{text[:_MAX_SLUG_CHARS]}_{digest(loose_key(name))[:8]}".lstrip("_")


def _in_word(char: str) -> bool:
    return char.isalnum() or (char != " " and (_is_sign(char) or unicodedata.category(char).startswith("M")))


def _is_sign(char: str) -> bool:
    """Signs tell C from C++ and a price in $ from one in €, so they are never dropped as punctuation."""
    return char in "#%" or unicodedata.category(char) in ("Sc", "Sm")


def _spelled_out(char: str) -> str:
    if not _is_sign(char):
        return char
    name = "sharp" if char == "#" else unicodedata.name(char, "symbol").lower().removesuffix(" sign")
    return f" {name.replace('-', ' ')} "
