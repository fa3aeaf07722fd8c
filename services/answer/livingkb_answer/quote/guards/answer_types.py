"""Whether a sentence has the kind of thing that a question asks for."""

import unicodedata

from livingkb_answer.quote.guards.word_coverage import numbers_in
from livingkb_answer.quote.passages import CandidatePassage
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.vocabulary import place_of, vocabulary
from livingkb_knowledge.text.search_terms import plain_words, stem, terms


def could_hold_the_answer(query: PassageQuery, passage: CandidatePassage, line: int) -> bool:
    text = passage.lines[line].text
    if query.expectation:
        return bool(numbers_in(text)) or not query.expectation[1].words.isdisjoint(terms(text))
    news = _content(text) - set(query.terms)
    asking = [word.text for word in query.words[query.asking_from :][:1]]
    if asking in (["how"], ["why"]) or (asking == ["what"] and query.terms[-2:] == ["die", "of"]):
        # A name is no way and no reason.
        return bool(news - passage.name_terms)
    return bool(news) or asking not in (["where"], ["who"])


def is_only_a_time(query: PassageQuery, answer: str) -> bool:
    """Whether the answer finder gave a time for a place, a person, a way or a price."""
    opening, content = query.terms[query.asking_from :], _content(answer)
    asks_for_no_time = any(place_of(phrase, opening) == 0 for phrase in vocabulary().not_of_time)
    # "$49 a month" is a price.
    has_a_sign = any(unicodedata.category(char) == "Sc" or char == "%" for char in answer)
    return asks_for_no_time and not has_a_sign and bool(content) and content <= vocabulary().durations


def _content(text: str) -> set[str]:
    return set(map(stem, set(plain_words(text)) - vocabulary().filler - numbers_in(text)))
