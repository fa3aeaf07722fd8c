"""Whether a text tells its reader what to do, as a handbook, a contract or a manual does.

Such a text is read more strictly. Its "laptops" and "managers" are its own and not the kinds, its capitals
mark defined terms as often as names, and "damage caused by an accident" is a case for a rule, not an event.
"""

import re
from dataclasses import dataclass

from livingkb_extractor.prose.vocabulary import vocabulary

_WORD = re.compile(r"[^\W\d]+")
_FEWEST_CUES = 3
# Handbooks have several cues in a hundred words, and an encyclopedia about one in a thousand.
_WORDS_PER_CUE = 120


@dataclass
class Instructions:
    """Of the document as far as it has arrived."""

    _words: int = 0
    _cues: int = 0

    def add(self, text: str) -> None:
        words = _WORD.findall(text)
        self._words += len(words)
        self._cues += sum(map(_is_cue, words))

    @property
    def directive(self) -> bool:
        return self._cues >= max(_FEWEST_CUES, self._words / _WORDS_PER_CUE)


def _is_cue(word: str) -> bool:
    """With a capital, "May" and "Will" are names."""
    words = vocabulary()
    return word in words.directive_words or word.lower() in words.addressing_words
