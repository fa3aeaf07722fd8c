"""The period that a sentence gives a relation: "from 2010 to 2016", "since 2016", "until 1901"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Token

from livingkb_english.dates import read_date
from livingkb_extractor.prose.mentions.detect import tidy_date
from livingkb_extractor.prose.modality.sentence import Stance
from livingkb_extractor.prose.syntax.frames import Frame
from livingkb_extractor.prose.syntax.sentence import Sentence
from livingkb_extractor.prose.vocabulary import vocabulary

# These are matched against text in which each date is <its ISO form>, and each name is "§".
_START, _END = r"<(?P<start>[\d-]+)>", r"<(?P<end>[\d-]+)>"
_PERIODS = (
    rf"from {_START}(?: (?:to|until|till|through) | ?[-–—] ?){_END}",
    rf"between {_START} and {_END}",
    rf"(?:ever )?(?P<ongoing>since) {_START}",
    rf"from {_START}(?P<ongoing> to (?:the )?present| onwards?)?(?! (?:to|until|till|through)\b)",
    rf"(?:up )?(?:until|till) {_END}",
)
_BEGINNING = rf"(?:in|on) {_START}"
_UNSURE = r"(?! ?(?:or\b|/|-|–|\?)|['’]?s\b)"
# "Worked at Siemens in Munich as an engineer from…"
_ASIDES = r"(?: in §(?:, §)?| as (?:an? |the |its )?\w+(?: \w+)??)*,? "


@dataclass(frozen=True)
class Period:
    start: str | None = None
    end: str | None = None
    # The sentence says that it has gone on since its start.
    ongoing: bool = False

    def settling(self, stance: Stance) -> Stance:
        """The stance without the past tense and the "until" that the period now accounts for."""
        if not (self.end or self.ongoing):
            return stance
        hedges = [word for word in stance.hedges if not (self.end and _says_it_ended(word))]
        return replace(stance, past=False, hedges=tuple(hedges))


def period_of(frame: Frame, ends: Sequence[Token], stance: Stance, sentence: Sentence) -> Period:
    """Only a phrase that directly follows the relation's words, or opens their clause, is surely theirs."""
    if stance.negated or not any(name.kind == "date" for name in sentence.names):
        return Period()
    verb = next((word for word in (frame.word, *frame.word.ancestors) if word.pos_ in ("VERB", "AUX")), None)
    begins = verb is not None and not frame.is_verb and verb.lemma_ in vocabulary().beginning_verbs
    forms = (*_PERIODS, _BEGINNING) if begins else _PERIODS
    anchors = [word for word in (frame.word, *ends) if word.i >= frame.word.i]
    places = [(sentence.ranges[word.i][1], _ASIDES) for word in anchors]
    if verb is not None and verb.dep_ == "ROOT" and not _is_an_aside(frame.word):
        places.append((0, ""))
    for position, lead in places:
        text = _masked(sentence, position)
        matches = (re.match(f"{lead}(?:{form}){_UNSURE}", text, re.IGNORECASE) for form in forms)
        if match := next(filter(None, matches), None):
            return _period(match, stance, begins=begins)
    return Period()


def _period(match: re.Match[str], stance: Stance, *, begins: bool) -> Period:
    start, end, ongoing = (match.groupdict().get(name) for name in ("start", "end", "ongoing"))
    if start and end and end < start[: len(end)]:
        return Period()
    # "Worked there from 1990" and "had led it since 1990" have ended, on a day that they do not give.
    is_ongoing = not end and (begins or not stance.past or bool(ongoing and ongoing != "since"))
    return Period(start, end, is_ongoing)


def _masked(sentence: Sentence, position: int) -> str:
    text = ""
    for name in sorted(sentence.names, key=lambda name: name.start):
        if name.start >= position:
            mask = f"<{read_date(tidy_date(name.text))}>" if name.kind == "date" else "§"
            text, position = text + sentence.text[position : name.start] + mask, name.end
    return text + sentence.text[position:]


def _is_an_aside(word: Token) -> bool:
    """In "From 1990 to 1995 Ann, CEO of Acme, lived in Avik" the years are those of the living."""
    return word.dep_ not in ("ROOT", "attr", "oprd", "nsubj") and word.head.lower_ != "as"


def _says_it_ended(hedge: Token) -> bool:
    return hedge.left_edge.lower_ in ("until", "till") or hedge.lower_ in vocabulary().past_adjectives
