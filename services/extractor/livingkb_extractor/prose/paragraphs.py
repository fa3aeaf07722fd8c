"""A document's paragraphs, each with what it needs of the text before it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from livingkb_contracts.diffs.parts import Passage, Prose
from livingkb_english.sentences import Range, sentences
from livingkb_extractor.prose.mentions.detect import NameSpan
from livingkb_extractor.prose.mentions.entities import Referent
from livingkb_extractor.prose.modality.context import asserted, example_start, is_suspended
from livingkb_extractor.prose.modality.instructions import Instructions
from livingkb_extractor.prose.syntax.markup import PlainText, plain_texts
from livingkb_extractor.prose.vocabulary import vocabulary

_CONTEXT_CHARS = 1_500
_POINTING_BACK = re.compile(
    r"\b(?:(?P<person>s?he|his|her|him)|(?P<thing>its?)|they|their|them|this|these|those|both"
    r"|the (?:latter|former|same)|(?=the (?P<noun>\w+)))\b",
    re.IGNORECASE,
)


class Naming(NamedTuple):
    """A name in a paragraph, and who it meant at that point; nobody, if it could be either of two."""

    start: int
    name: NameSpan
    referent: Referent | None
    label: str | None


@dataclass(eq=False)
class Paragraph:
    """A paragraph or a list's item."""

    passage: Passage
    plain: PlainText
    sentences: list[Range]
    # For each sentence, whether the text round it lets it stand.
    asserted: list[bool]
    # The end of its section's text so far.
    preceding: str
    # The earlier paragraphs without which it cannot be understood.
    leans_on: list["Paragraph"]
    namings: list[Naming] = field(default_factory=list)
    # A rule read each of its sentences word for word, so an LLM has nothing to add.
    exhausted: bool = True
    # An earlier version of the source left every answer that the models had to give about it.
    reused: bool = True

    @property
    def text(self) -> str:
        return self.plain.text

    @property
    def headings(self) -> tuple[str, ...]:
        return self.passage.headings

    @property
    def meant(self) -> list[str]:
        """The fuller names that its short ones stand for."""
        return [each.label for each in self.namings if each.label and each.label != each.name.text]

    def meet(self, sentence_start: int, referents: Mapping[NameSpan, Referent | None]) -> None:
        for name, referent in referents.items():
            label = referent.label if referent else None
            self.namings.append(Naming(sentence_start + name.start, name, referent, label))

    def points_back(self) -> bool:
        """Whether a pronoun, or "the company", comes before any name that it could mean."""
        words = vocabulary()
        bodies = words.organization_nouns | words.settlement_nouns | words.place_nouns | words.work_nouns
        for word in _POINTING_BACK.finditer(self.text):
            if word["noun"] and word["noun"] not in bodies:
                continue
            kinds = {each.name.kind for each in self.namings if each.start < word.start()}
            if word["person"]:
                kinds &= {"person"}
            elif word["thing"] or word["noun"]:
                kinds -= {"person"}
            if not kinds:
                return True
        return False


class Flow:
    """Hands out a document's paragraphs, part after part, as if it had never been cut."""

    def __init__(self) -> None:
        self._last: Paragraph | None = None
        self._lead_in: Paragraph | None = None
        self.register = Instructions()

    def paragraphs(self, prose: Prose) -> Iterator[Paragraph]:
        """Each is to be read, so that it has met its names, before the next is taken."""
        passages = [(passage, list(plain_texts(prose, passage))) for passage in prose.passages]
        self.register.add(" ".join(plain.text for _, plains in passages for plain in plains))
        for passage, plains in passages:
            lead_in, self._lead_in = self._lead_in, None
            for plain in plains:
                paragraph = self._paragraph(passage, plain, lead_in)
                yield paragraph
                if self._last and paragraph.points_back():
                    paragraph.leans_on = _nearest([*self._last.leans_on, self._last])
                self._last = paragraph
                self._lead_in = paragraph if plain.text.rstrip().endswith(":") else None

    def _paragraph(self, passage: Passage, plain: PlainText, lead_in: Paragraph | None) -> Paragraph:
        last, ranges = self._last, list(sentences(plain.text))
        opening = lead_in.text[lead_in.sentences[-1][0] :].strip() if lead_in else ""
        suspended = is_suspended(passage.headings, opening)
        real_until = len(plain.text)
        if self.register.directive:
            real_until = example_start(passage.headings, opening, plain.text)
        standing = zip(ranges, asserted(plain.text, ranges), strict=True)
        preceding = f"{last.preceding}{last.text} " if last and last.headings == passage.headings else ""
        return Paragraph(
            passage,
            plain,
            ranges,
            asserted=[stands and not suspended and end <= real_until for (_, end), stands in standing],
            preceding=preceding[-_CONTEXT_CHARS:],
            leans_on=_nearest([*lead_in.leans_on, lead_in]) if lead_in else [],
        )


def _nearest(chain: list[Paragraph]) -> list[Paragraph]:
    """The first, which names the subject, and the last, with as many before that as there is room for."""
    first, *rest = chain
    while len(rest) > 1 and sum(len(each.text) for each in rest) > _CONTEXT_CHARS:
        del rest[0]
    return [first, *rest]
