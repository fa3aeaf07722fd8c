"""What a part of a long document needs from the parts before it, to tell who "Curie" or "she" is."""

import re

from livingkb_contracts.sources import Prose

_CAPITALISED = r"[^\W\d_a-z][\w'’-]*\.?"
_FULL_NAME = re.compile(
    rf"\b{_CAPITALISED}(?: (?:(?:of|de|van|von|and|for) )?{_CAPITALISED}){{1,5}}(?: \(([A-Z]\w{{1,9}})\))?"
)
_NAMES_KEPT = 5_000
_NAMES_RECALLED = 100
_LEAD_IN_CHARS = 1_000


class Recall:
    def __init__(self) -> None:
        # Each full name with the short one that may stand for it, the latest last.
        self._names: dict[str, str] = {}
        self._lead_in: list[str] = []

    def earlier(self, prose: Prose) -> list[str]:
        """The full names whose short ones the part uses, then the paragraph before it."""
        words = set(re.findall(r"\w+", prose.text))
        names = [name for name, short in self._names.items() if short in words and name not in prose.text]
        return [*names[:_NAMES_RECALLED], *self._lead_in]

    def remember(self, prose: Prose) -> None:
        for match in _FULL_NAME.finditer(prose.text):
            name = re.sub(r"(?:['’]s|\.)$", "", match[0])
            self._names.pop(name, None)
            self._names[name] = match[1] or name.split()[-1]
        self._names = dict(list(self._names.items())[-_NAMES_KEPT:])
        last = prose.passages[-1]
        is_short = last.kind == "paragraph" and last.end - last.start <= _LEAD_IN_CHARS
        self._lead_in = [prose.between(last.start, last.end)] if is_short else []
