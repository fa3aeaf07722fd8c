"""Words that the parser misreads, and plainer ones to show it instead."""

import re

from livingkb_extractor.prose.vocabulary import vocabulary

_PREFIX = re.compile(r"^(?:co-?(?=found)|co-|ex-|re-)", re.IGNORECASE)
_NOT_BEFORE_A_VERB = re.compile(
    r"(?:^|\b(?:an?|the|its|their|of|this|these|main|major|common|leading|root|primary|other|possible"
    r"|one|known|likely|underlying|natural|many|several|no|and|or|for|to|has|have|had|having|been|be"
    r"|is|are|was|were) )$",
    re.IGNORECASE,
)
_OBJECT_NEXT = r" (?!(?:of|for|is|are|was|were|include|and|or|by)\b)\w"
# In "Smoking causes cancer" the parser takes the verb for a noun. Each has its stand-in, its lemma, and
# what must follow it.
_VERBS = {
    "causes": ("brings", "cause", _OBJECT_NEXT),
    "cause": ("bring", "cause", _OBJECT_NEXT),
    "caused": ("took", "cause", r" (?:an?|the|\d+) "),
    "triggers": ("brings", "trigger", _OBJECT_NEXT),
    "trigger": ("bring", "trigger", _OBJECT_NEXT),
    "wed": ("married", "wed", r" [A-Z]"),
    "lead": ("contribute", "lead", r" to "),
    "leads": ("contributes", "lead", r" to "),
}
_LEMMAS = {"founded": "found", "born": "bear"}


def clearer(text: str, start: int, end: int) -> tuple[str, str | None]:
    """The word to parse in the place of `text[start:end]`, with its true lemma if the parser will miss it."""
    word = (_PREFIX.sub("", text[start:end]) or text[start:end]).replace("’", "'")
    if word in _VERBS and not _NOT_BEFORE_A_VERB.search(text, max(0, start - 20), start):
        stand_in, lemma, following = _VERBS[word]
        if start > 0 and re.match(following, text[end : end + 20]):
            return stand_in, lemma
    if word == "visiting" and text.startswith((" prof", " fellow", " scholar", " lecturer"), end):
        return "senior", word
    if word in vocabulary().musicians:
        return "singer", word
    return word, _LEMMAS.get(word.lower())
