"""A sentence in outline, which is what the parser is given.

The parser stumbles over long and strange names, and over brackets. So the outline has no brackets or asides,
and one familiar word in the place of each name and date.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.language import Language

from livingkb_english.sentences import Range, brackets
from livingkb_extractor.prose.mentions.detect import Kind, NameSpan
from livingkb_extractor.prose.syntax.plain_words import clearer

_STAND_INS: dict[Kind, str] = {
    "person": "John",
    "organization": "Microsoft",
    "place": "London",
    "other": "Microsoft",
    "demonym": "German",
    "date": "1990",
}
# What may trail a person's name: "née Kahn", "OBE", "1st Baron Avik", and a comma before the verb.
_TAIL = re.compile(
    r"""(?:
        ,?\ n[ée]e\ [A-Z][\w-]+
      | ,?\ (?:[A-Z][A-Za-z]?[A-Z]{1,4}\b|(?:[A-Z]h?\.){2,})(?=,|\ \(|\ was\ |\ is\ )
      | ,\ (?:\d+(?:st|nd|rd|th)\ [A-Z]\w+|(?i:comte|count|marquis|duke|earl|baron|lord)\b)
        (?:\ of|\ de)?(?:\ [A-Z][\w-]+)*
      | ,?\ \([^()]*\)
    )*(?:,(?=\ (?:is|was)\ an?\ ))?""",
    re.VERBOSE,
)
# Before a year, these words would be parsed as the noun that it modifies.
_BEFORE_A_YEAR = re.compile(r"\b(?:circa|ca?\.|(?:the )?(?i:spring|summer|autumn|winter)(?: of)?) ?(?=\d)")
_DEGREE = re.compile(
    r"(?:[BM]\.? ?(?:A|S|Sc|F\.?A|B\.?A|Phil|Ed|Eng|Tech)|Ph\.? ?D|D\.?Phil|LL\.?[BMD]|[JM]\.?D)\.?"
    r"|(?:Bachelor|Master|Doctor)(?:['’]s)?(?: of [A-Z].*| Degree)?"
)
_OTHER_NAMES = re.compile(
    r"(?: ?\([^()]*\))*(?P<aside>, (?:(?:\w+ ){0,3}(?:known|referred to)(?: \w+){0,4}? as|or simply|nicknamed"
    r"|(?:also|often|commonly) called|a\.?k\.?a\.?|known by (?:his|her|the) \w+ name)(?: simply)? )"
)
_BETWEEN_NAMES = re.compile(r"""["”,]*(?: ?(?:or|and)(?: simply| just)?)? ?(?:the )?["“]?""")
_AFTER_NAMES = re.compile(r"""["”]?(?: ?\([^()]*\))*(?:,["”]?|(?= is | was | are |\.$))""")
# The tokeniser would cut these up, and "wed" into "we" and "d".
_HYPHENATED = re.compile(r"\w+(?:-\w+)+|\bwed\b")


class OutlinePiece(NamedTuple):
    word: str
    place: Range
    name: NameSpan | None = None
    lemma: str | None = None


def other_names(text: str, names: list[NameSpan]) -> Iterator[tuple[NameSpan, Range]]:
    """Each name with the aside after it that gives others: "…, better known as Joss Emberly, …"."""
    for index, owner in enumerate(names):
        if opening := _OTHER_NAMES.match(text, owner.end):
            end = opening.end()
            for name in (name for name in names[index + 1 :] if name.start >= end):
                if name.kind in ("date", "demonym") or not _BETWEEN_NAMES.fullmatch(text, end, name.start):
                    break
                end = name.end
            closing = _AFTER_NAMES.match(text, end)
            if end > opening.end() and closing:
                yield owner, (opening.start("aside"), closing.end())


def _hidden(text: str, names: list[NameSpan]) -> list[Range]:
    tails = (_TAIL.match(text, name.end) for name in names if name.kind == "person")
    return [
        *(pair for pair in brackets(text) if pair != (0, len(text))),
        *(match.span() for match in _BEFORE_A_YEAR.finditer(text)),
        *(place for _, place in other_names(text, names)),
        *(tail.span() for tail in tails if tail and tail[0]),
    ]


def outline(text: str, names: list[NameSpan], english: Language) -> Iterator[OutlinePiece]:
    hidden = _hidden(text, names)
    shown = [name for name in names if not any(start <= name.start < end for start, end in hidden)]
    degrees = [name for name in shown if _DEGREE.fullmatch(name.text)]
    shown = [name for name in shown if name not in degrees]
    spans: list[tuple[Range, NameSpan | None]] = [
        *((pair, None) for pair in hidden),
        *_with_regions(shown, text),
    ]
    spans += [((name.start, name.end), name) for name in degrees]
    position = 0
    for (start, end), name in sorted(spans, key=lambda span: span[0]):
        if start < position:
            position = max(position, end)
            continue
        yield from _plain_words(text, position, start, english)
        if name in degrees:
            yield OutlinePiece("degree", (start, end))
        elif name:
            yield OutlinePiece(_STAND_INS[name.kind], (start, end), name)
        position = end
    yield from _plain_words(text, position, len(text), english)


def _with_regions(names: list[NameSpan], text: str) -> Iterator[tuple[Range, NameSpan]]:
    """ "Warsaw, Poland" is one place, Warsaw, unless it opens a list: "Paris, London and Rome"."""
    index = 0
    while index < len(names):
        last = index
        while names[index].kind == "place" and _next_place(names, last, text) == ", ":
            last += 1
        if _next_place(names, last, text) in (" and ", ", and ", " or ", ", or "):
            last = index
        yield (names[index].start, names[last].end), names[index]
        index = last + 1


def _next_place(names: list[NameSpan], index: int, text: str) -> str | None:
    """What parts a name from the next, if that is a place."""
    if index + 1 < len(names) and names[index + 1].kind == "place":
        return text[names[index].end : names[index + 1].start].removesuffix("the ")
    return None


def _plain_words(text: str, start: int, end: int, english: Language) -> Iterator[OutlinePiece]:
    if start < end and text[start] == "-":  # "Leeds-based", where the name has been taken out.
        yield OutlinePiece("-", (start, start + 1))
        start += 1
    whole = {match.start(): match.end() for match in _HYPHENATED.finditer(text, start, end)}
    position = start
    for token in english.tokenizer(text[start:end]):
        first = start + token.idx
        if first < position or token.is_space:
            continue
        position = max(whole.get(first, 0), first + len(token))
        word, lemma = clearer(text, first, position)
        yield OutlinePiece(word, (first, position), lemma=lemma)
