"""What an LLM's pick is held to. It may know a new wording, but may not drop part of a question."""

from livingkb_answer.paraphrases.catalogue import Catalogue
from livingkb_answer.paraphrases.gists import Gist, gists, is_simple
from livingkb_answer.paraphrases.lexicon import english
from livingkb_answer.paraphrases.matching import match
from livingkb_answer.paraphrases.wordings import Askable
from livingkb_answer.paraphrases.words import (
    NAME,
    Words,
    is_content,
    is_listed,
    is_listed_verb,
    plain,
    sense,
    senses,
    split,
)


def is_askable(masked: str, catalogue: Catalogue) -> bool:
    """Whether any pick could pass. If not, the LLM need not be asked."""
    words = plain(split(masked))
    return is_simple(words) and all(catalogue.uses(word) for word in words if _qualifies(word))


def could_ask_for(masked: str, name: str, catalogue: Catalogue, *, inverse: bool) -> bool:
    words, target = plain(split(masked)), catalogue[name]
    own = senses(catalogue.words_of[name]) | target.side(inverse=inverse).sorts
    strange = [word for word in words if is_content(word) and sense(word) not in own]
    if any(_qualifies(word) or _is_another_topic(word, catalogue) for word in strange):
        return False
    if _names_something(masked, strange) or (inverse and _restricts(words, strange)):
        return False
    readings = list(gists(words))
    if not readings or sum(word in english().asking for word in words) > 1:
        return False
    return _ask_suits(readings[0], target, inverse=inverse) and not _is_backwards(
        readings, target, inverse=inverse
    )


def _qualifies(word: str) -> bool:
    return word in english().qualifiers or any(map(str.isdigit, word))


def _is_another_topic(word: str, catalogue: Catalogue) -> bool:
    """A listed noun ("mother", "religion"), another property's name, or one of the near misses."""
    if sense(word) in senses(english().near_misses):
        return True
    return (is_listed(word) and not is_listed_verb(word)) or catalogue.is_label(word)


def _names_something(masked: str, strange: list[str]) -> bool:
    capitalised = [word for word in masked.split()[1:] if word[0].isupper() and word != "I"]
    return not masked.replace(NAME, "").isupper() and not set(split(" ".join(capitalised))).isdisjoint(
        strange
    )


def _restricts(words: Words, strange: list[str]) -> bool:
    """ "Which poet …" and "Who is a poet that …" ask for only some of the subjects."""
    markers = {"what", "which", *english().articles}
    pairs = list(zip(words, words[1:], words[2:], strict=False))
    return any(
        before in markers and word in strange and after not in (NAME, "of") for before, word, after in pairs
    )


def _ask_suits(asked: Gist, target: Askable, *, inverse: bool) -> bool:
    """ "When" is not "where", and "how many" counts unless the value is an amount."""
    wordings = [wording.gist for wording in target.wordings if wording.inverse == inverse]
    answer = target.side(inverse=inverse).ask
    if target.changes_over_time and asked.past and not any(gist.past for gist in wordings):
        return False
    if asked.ask in ("what", answer, *(gist.ask for gist in wordings)):
        return True
    # Text may hold anything, but a count of values is not a value.
    return (
        (answer == "what" and asked.ask != "amount")
        or (answer, asked.ask) == ("amount", "how")
        or (answer, asked.ask) == ("who", "where")
    )


def _is_backwards(readings: list[Gist], target: Askable, *, inverse: bool) -> bool:
    """Whether the question's own words ask for the other direction."""
    found = (match(gist, wording, target) for gist in readings for wording in target.wordings)
    directions = {each.inverse for each in found if each and each.swap is None}
    return directions == {not inverse} and not target.symmetric
