"""What the text round a sentence takes back: a heading, a lead-in, a long quotation, a denial after it."""

import re
from collections.abc import Sequence

from livingkb_english.sentences import Range
from livingkb_extractor.prose.modality.sentence import is_doubted
from livingkb_extractor.prose.vocabulary import vocabulary

_QUOTATION = re.compile(r'(?<!\S)"(?=\S)[^"]*(?<=\S)"|“[^”]*”')
_SUPPOSING = re.compile(
    r"(?:If|Unless|When|Once)\b|.*\b(?:will|would|claims?|claimed|said|says|wrote|believes?)\b"
)
_UNTRUE = (
    r"(?:false|untrue|wrong|incorrect|not (?:true|so|the case|correct)|a (?:myth|lie|hoax|mistake|rumou?r))"
)
_DENIES_THE_LAST = re.compile(
    rf"(?:\w+,? )?(?:this|that|it)(?:,? \w+,?)?(?: is| was| proved| turned out to be|['’]s) (?:\w+ )?"
    rf"{_UNTRUE}(?! (?:that|to)\b)|(?:verdict: )?{_UNTRUE}[.!]|no, \w+ (?:\w+ not|\w+n['’]t)[.!]",
    re.IGNORECASE,
)
_DENIES_THEM_ALL = re.compile(
    rf"\b(?:(?:none|neither) of (?:them|these|this|that)(?: \w+)? (?:is|are|was|were) true"
    rf"|all(?: of)? (?:them|these|this)(?: \w+)? (?:is|are|was|were) {_UNTRUE})",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(
    r"\b(?:(?:for|as an|in this) (?:example|instance)|let['’]s say"
    r"|(?-i:Say (?=that|you|[A-Z]))|(?:example|scenario)(?: \w+)?:)",
    re.IGNORECASE,
)
_EXAMPLES = re.compile(r"\b(?:example|sample|scenario|template)s?\b", re.IGNORECASE)


def is_suspended(headings: Sequence[str], lead_in: str) -> bool:
    """Whether a passage stands under "Common myths", or after "If the merger closes:"."""
    words = {word for heading in headings for word in re.findall(r"\w+", heading.lower())}
    if words & vocabulary().unreal_headings and (len(headings) > 1 or len(words) <= 3):
        return True
    return lead_in.endswith(":") and bool(is_doubted(lead_in) or _SUPPOSING.match(lead_in))


def example_start(headings: Sequence[str], lead_in: str, text: str) -> int:
    """Where a paragraph turns to an example, or its end. The people in a handbook's examples are made up."""
    if any(map(_EXAMPLES.search, (*headings[-1:], lead_in))):
        return 0
    return match.start() if (match := _EXAMPLE.search(text)) else len(text)


def asserted(text: str, sentences: Sequence[Range]) -> list[bool]:
    """For each sentence of a paragraph, whether the rest of it lets it stand."""
    quotations = [match.span() for match in _QUOTATION.finditer(text)]
    denied_up_to = max((match.start() for match in _DENIES_THEM_ALL.finditer(text)), default=0)
    return [
        start >= denied_up_to
        and not any(first < start < last for first, last in quotations)
        and not _DENIES_THE_LAST.match(text[end : end + 100].lstrip())
        for start, end in sentences
    ]
