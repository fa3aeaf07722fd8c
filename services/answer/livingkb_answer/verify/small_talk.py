"""Telling what a sentence claims from its greetings and its pleasantries. Doubt means that it claims."""

import re
from functools import cache

from livingkb_answer.verify.vocabulary import vocabulary
from livingkb_english.word_lists import word_set
from livingkb_passages.judge.figures import figures_in
from livingkb_passages.judge.parse import SUBJECTS, Parse
from livingkb_passages.judge.vocabulary import any_of

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_TAG = re.compile(r", (?:right|correct|isn't it|isn't that so|no)\?$", re.IGNORECASE)
# Where a question can state something. Brackets with fewer words only name a thing or give an example.
_ASIDE = re.compile(r"[:;] |, (?:which|who) |\((?:[^\s()]+ ){3}[^()]+\)")


def claim_in(sentence: str) -> str | None:
    """The sentence without what only leads into it. None for a question, or for small talk."""
    text = sentence.replace("’", "'")
    if _is_a_greeting(text) or (_offer().match(text) and not figures_in(text)):
        return None
    while (opening := _opening().match(text)) and opening.end() < len(text):
        text = text[opening.end() :]
        text = re.sub(r"\?$", ".", text) if opening["report"] else text
    text = _TAG.sub(".", text)
    words = _WORD.findall(text.lower().replace("feel free", "feel"))
    if _is_a_question(text, words) or _is_small_talk(words) or _is_a_greeting(text):
        return None
    return text[0].upper() + text[1:]


def _is_a_greeting(text: str) -> bool:
    return bool(_greeting().fullmatch(text)) and word_set("$auxiliaries").isdisjoint(
        _WORD.findall(text.lower())
    )


def only_presents(lead: Parse) -> bool:
    """As "Here are the steps to book leave:" does, and "Here is why parking is free:" does not."""
    if claim_in(lead.text) is None:
        return True
    inner = (word for word in lead.words if word.dep in SUBJECTS and word.head != lead.root.place)
    says_more = figures_in(lead.text) or any(word.pos != "PRON" for word in inner)
    return bool(any_of(vocabulary().presenting).match(lead.text.replace("’", "'"))) and not says_more


def _is_a_question(text: str, words: list[str]) -> bool:
    """Not a statement with a question tacked on."""
    openers = word_set("$question_words $auxiliaries what's who's any anything need want")
    is_plain = not _ASIDE.search(text)
    return text.rstrip("\"”')!").endswith("?") and is_plain and not openers.isdisjoint(words[:1])


def _is_small_talk(words: list[str]) -> bool:
    own = vocabulary()
    return not own.courtesies.isdisjoint(words) and set(words) <= own.courtesies | own.chat


def _choices(phrases: tuple[str, ...]) -> str:
    return f"(?i:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})"


@cache
def _offer() -> re.Pattern[str]:
    return re.compile(rf"{_choices(vocabulary().offers)} [^,;:]*$")


@cache
def _greeting() -> re.Pattern[str]:
    return re.compile(
        rf"{_choices(vocabulary().greetings)}(?:,? (?:[A-Z][\w.-]*|there|all|team)){{0,3}}\s*[,.!:]*\s*"
    )


@cache
def _opening() -> re.Pattern[str]:
    own = vocabulary()
    source = rf"(?i:the|our|your|this) (?:provided |approved )?{_choices(own.documents)}"
    return re.compile(
        rf"{_choices(own.greetings)}(?: (?:[A-Z][\w.-]*|there|all|team)){{0,2}}[,:] "
        rf"|{_choices(own.openers)}[,:] "
        rf"|(?i:according to|based on|per) {source}, "
        rf"|{source} (?:says|states|notes|mentions|explains) that "
        rf"|(?P<report>{_choices(own.reports)} that )"
    )
