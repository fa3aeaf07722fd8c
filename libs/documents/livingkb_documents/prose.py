"""Text and Markdown, as passages under their headings."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from markdown_it import MarkdownIt
from markdown_it.token import Token

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.sources import Passage, PassageKind, Prose

_CHARS_PER_PART = 16_000
_PASSAGES_PER_PART = 500
_LINE_END = re.compile(r"\r\n|\r|\n")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n\w[\w-]*:.*?\n---[ \t]*(?=\r?\n|\Z)", re.DOTALL)
_KINDS: dict[str, PassageKind] = {
    "paragraph_open": "paragraph",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
}


class Document:
    def __init__(self, text: str, limits: Limits, *, markdown: bool = True) -> None:
        self._text, self._limits = text, limits
        self._line_starts = [0, *(match.end() for match in _LINE_END.finditer(text)), len(text)]
        self.title: str | None = None
        self._passages = list(self._read(markdown))
        if not self._passages:
            raise InvalidInput("there is no text to read")

    def parts(self) -> Iterator[Prose]:
        start = 0
        group: list[Passage] = []
        for passage in self._passages:
            if group and (passage.end - start > _CHARS_PER_PART or len(group) == _PASSAGES_PER_PART):
                yield Prose(start=start, text=self._text[start : passage.start], passages=group)
                start, group = passage.start, []
            group.append(passage)
        yield Prose(start=start, text=self._text[start:], passages=group)

    def _read(self, markdown: bool) -> Iterator[Passage]:
        parser = (
            MarkdownIt("commonmark").enable("table").disable("reference") if markdown else MarkdownIt("zero")
        )
        body = self._text
        if markdown and (front_matter := _FRONT_MATTER.match(body)):
            # Left in, its closing rule would turn the last key into a heading.
            body = re.sub(r"[^\r\n]", "", front_matter[0]) + body[front_matter.end() :]
            yield from self._passages_of(0, front_matter.end(), 1, "verbatim", ())
        tokens = parser.disable("inline").parse(body)
        headings: dict[str, str] = {}
        blocks = [(index, token) for index, token in enumerate(tokens) if _opens_block(token)]
        for (index, token), following in zip_longest(blocks, [token for _, token in blocks[1:]]):
            if token.type == "heading_open":
                headings = {tag: text for tag, text in headings.items() if tag < token.tag}
                headings[token.tag] = self._heading(token, tokens[index + 1])
                # A heading with nothing under it is on no statement's path, so it is a statement itself.
                if following and (following.type != "heading_open" or following.tag > token.tag):
                    continue
            first, after = token.map or (0, 0)
            start, end = self._line_starts[first], self._line_starts[after]
            kind = _KINDS.get(token.type, "verbatim")
            yield from self._passages_of(start, end, first + 1, kind, tuple(headings.values()))

    def _heading(self, opening: Token, inline: Token) -> str:
        text = " ".join(inline.content.split()).strip("*_")
        line = opening.map[0] + 1 if opening.map else 1
        self._limits.check("max_label_chars", len(text), f"the heading on line {line}")
        if opening.tag == "h1" and self.title is None:
            self.title = text or None
        return text

    def _passages_of(
        self,
        start: int,
        end: int,
        line: int,
        kind: PassageKind,
        headings: tuple[str, ...],
    ) -> Iterator[Passage]:
        """One passage, or several where the block is longer than a value may be."""
        while start < end:
            piece = self._text[start : min(end, start + self._limits.max_value_chars)]
            if start + len(piece) < end:
                piece = piece[: _last_break(piece)]
            if trimmed := piece.strip():
                first = start + piece.index(trimmed)
                yield Passage(start=first, end=first + len(trimmed), line=line, kind=kind, headings=headings)
            start += len(piece)
            line += len(_LINE_END.findall(piece))


def _opens_block(token: Token) -> bool:
    return token.level == 0 and token.nesting >= 0 and token.type != "hr"


def _last_break(text: str) -> int:
    """After the last sentence, else line, else word."""
    for boundary in (r"[.!?]\s+|[。！？]", r"\n", r"\s"):
        if ends := [match.end() for match in re.finditer(boundary, text)]:
            return ends[-1]
    return len(text)
