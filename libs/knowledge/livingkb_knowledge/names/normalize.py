"""How names are compared and turned into ids, in any script."""

import re
import unicodedata
from functools import lru_cache

from livingkb_contracts.base import digest

_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_JOINING_MARKS = re.compile(r"'|(?<!\d)\.|\.(?!\d)")
# A hyphen that joins nothing is a sign: "-5", "Cl-".
_MINUS = re.compile(r"(?<!\S)-(?=\d)|(?<=\w)-(?=[?.!]*$)")
_PLAIN = re.compile(r"[A-Za-z0-9 ?!,]*")
_PLAIN_WORD = re.compile(r"[a-z0-9]+")
_MAX_SLUG_CHARS = 80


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
    text = _MINUS.sub("−", text)
    bare = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", exact_key(text))))
    return "".join(char if _in_word(char) else " " for char in _JOINING_MARKS.sub("", bare)).split()


@lru_cache(maxsize=8_192)
def slug(name: str) -> str:
    """A readable id. A name without letters or digits gets its hash."""
    text = "_".join("".join(map(_spelled_out, " ".join(words(name)))).split())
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
