"""What the question's words say against a passage, before any model has read it."""

from livingkb_answer.quote.guards.word_coverage import is_found, unaccounted
from livingkb_answer.quote.passages import CandidatePassage
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.vocabulary import vocabulary
from livingkb_knowledge.text.search_terms import plain_words

_FEW_WORDS = 8


def is_ruled_out(query: PassageQuery, passage: CandidatePassage) -> bool:
    """It lacks a name or a number that the question has."""
    missing = unaccounted(query, passage.terms)
    if any(
        word.text[0].isdigit() or (word.is_name and word.text not in query.everywhere) for word in missing
    ):
        return True
    # The models take any place at all for where someone is from.
    return any(word.text == "from" for word in missing) and _shares_only_names(query, passage)


def is_doubtful(query: PassageQuery, passage: CandidatePassage) -> bool:
    """It could be a paraphrase, but far more often it is about something else."""
    missing = {word.text for word in unaccounted(query, passage.terms)} - query.everywhere
    may_lack_a_name = not query.is_personal and not missing.isdisjoint(query.unusual)
    return may_lack_a_name or _shares_only_names(query, passage)


def has_no_room(query: PassageQuery, passage: CandidatePassage, line: int) -> bool:
    """A word of the question is missing, and the sentence is too short to be saying it in another way."""
    missing = {word.term for word in unaccounted(query, passage.terms)} - vocabulary().places
    content = set(plain_words(passage.lines[line].text)) - vocabulary().filler
    return bool(missing) and len(content) <= _FEW_WORDS and not query.is_personal


def _shares_only_names(query: PassageQuery, passage: CandidatePassage) -> bool:
    """The passage is about the right thing, and has nothing of what is asked about it."""
    about = {word for word in query.asked if not (word.is_name or is_found(word.term, passage.name_terms))}
    return bool(about) and about.issubset(unaccounted(query, passage.terms))
