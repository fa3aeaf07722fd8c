"""A question and its answer as one statement, which an entailment model can check.

"How many sick days can I bank?" and "5 days" make "You can bank 5 sick days."
"""

from collections.abc import Sequence

from livingkb_english.word_lists import word_set
from livingkb_knowledge.text.search_terms import stem, terms
from livingkb_models.spacy_pipeline import ParsedWord
from livingkb_passages.judge.parse import SUBJECTS, VERBS, Parse

Words = Sequence[ParsedWord]

# A document calls the asker "you".
_TO_THE_ASKER = {"i": "you", "me": "you", "my": "your", "myself": "yourself", "am": "are", "'m": "'re"}
_OF_THINGS, _OF_AMOUNTS = ("what", "which", "whose"), ("many", "much")
_OPENINGS_OF_NOUNS = ("DET", "PRON", "NOUN", "PROPN", "ADJ", "NUM")


def restated(question: Parse, answer: str) -> str | None:
    """A question of yes or no is restated as a yes. None if its grammar is not plain.

    Also None where any answer would be entailed: the model overlooks a "because", and an answer that has the
    question's verb makes the statement say one thing twice.
    """
    words = list(question.words)
    while words and words[-1].text in "?.!":
        words.pop()
    asking = next((word for word in words[:2] if word.text.lower() in word_set("$question_words")), None)
    verb = next((word for word in words if word.pos in VERBS or _is_auxiliary(word)), None)
    if verb is None:
        return None
    clause = _uninverted(question, words[verb.place :])
    if asking is None:
        return _sentence(_written(clause)) if clause and verb.place == 0 else None
    phrase = words[asking.place : verb.place]
    if not phrase or any(word.pos == "SCONJ" or word.tag == "PRP" for word in phrase[1:]):
        return None
    if asking.text.lower() == "why" or _repeats_a_verb(answer, words):
        return None
    said = f"{_written(words[: asking.place]).lower()} {_in_place_of(phrase, answer.strip(' ,;.'))}"
    if clause:
        gap = _gap_in(question, clause)
        return _sentence(_written(clause[:gap]), said, _written(clause[gap:]))
    is_the_subject = asking.text.lower() in ("who", *_OF_THINGS) or _asks_an_amount(phrase)
    return _sentence(said, _written(words[verb.place :])) if is_the_subject else None


def _repeats_a_verb(answer: str, words: Words) -> bool:
    return any(word.pos == "VERB" and stem(word.text.lower()) in terms(answer) for word in words)


def _uninverted(question: Parse, words: Words) -> Words | None:
    """ "can I bank" as "I can bank". None unless a subject follows the first word, an auxiliary."""
    auxiliary, *rest = words
    if not rest or not _is_auxiliary(auxiliary) or rest[0].pos not in _OPENINGS_OF_NOUNS:
        return None
    subjects = (question.subtree(word, without=("acl",)) for word in rest if word.dep in (*SUBJECTS, "expl"))
    length = next((len(each) for each in subjects if each[0] == rest[0]), 0)
    return [*rest[:length], auxiliary, *rest[length:]] if length else None


def _gap_in(question: Parse, clause: Words) -> int:
    """The answer stands last, but before a clause such as "when I leave"."""
    openings = (question.subtree(word)[0] for word in clause if word.dep == "advcl")
    return next(
        (clause.index(word) for word in openings if word.pos == "SCONJ" and word in clause), len(clause)
    )


def _in_place_of(phrase: Words, answer: str) -> str:
    """The answer, with what the asking phrase says of it: "how many weeks of severance" is not any weeks."""
    first = phrase[0].text.lower()
    kind = phrase[2:] if _asks_an_amount(phrase) else phrase[1:] if first in _OF_THINGS else []
    if first in _OF_THINGS and kind:
        return f"{answer} ({_written(kind)})"
    stems = {stem(word.text) for word in kind}
    return " ".join([*(word for word in answer.split() if stem(word) not in stems), _written(kind)])


def _asks_an_amount(phrase: Words) -> bool:
    return len(phrase) > 1 and phrase[1].text.lower() in _OF_AMOUNTS


def _is_auxiliary(word: ParsedWord) -> bool:
    return word.text.lower() in word_set("$auxiliaries") or (word.text in ("'s", "’s") and word.pos == "AUX")


def _written(words: Words) -> str:
    text, last = "", None
    for word in words:
        own = word.text
        if _is_auxiliary(word):
            own = "is" if own in ("'s", "’s") else own.lower()
        is_joined = last is not None and last.end == word.start and own != "is"
        is_in_a_name = word.place > 0 and own.istitle() and own != "I"
        text += ("" if is_joined else " ") + (own if is_in_a_name else _TO_THE_ASKER.get(own.lower(), own))
        last = word
    return text.strip()


def _sentence(*parts: str) -> str:
    text = " ".join(" ".join(parts).split())
    return f"{text[:1].upper()}{text[1:]}."
