"""Finding any of very many phrases in a short text, in any case and with any punctuation between words."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W_]+")


class ErasedPhrases:
    def __init__(self, texts: Iterable[str]) -> None:
        self._phrases: set[str] = set()
        self._lengths: dict[str, set[int]] = {}
        for text in texts:
            if words := [word.casefold() for word in _WORD.findall(text)]:
                self._phrases.add(" ".join(words))
                self._lengths.setdefault(words[0], set()).add(len(words))

    def replaced(self, text: str, replacement: str) -> str:
        found = list(_WORD.finditer(text))
        words = [match[0].casefold() for match in found]
        pieces, copied, place = [], 0, 0
        while place < len(words):
            if length := self._longest(words, place):
                pieces += [text[copied : found[place].start()], replacement]
                copied = found[place + length - 1].end()
            place += length or 1
        return "".join(pieces) + text[copied:]

    def _longest(self, words: list[str], place: int) -> int:
        fitting = (length for length in self._lengths.get(words[place], ()) if place + length <= len(words))
        return max((n for n in fitting if " ".join(words[place : place + n]) in self._phrases), default=0)
