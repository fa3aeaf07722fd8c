"""What an LLM's pick is held to. It may know a new wording, but may not drop part of a question."""

from livingkb_answer.paraphrase.canonical_form import Gist, gists, is_simple
from livingkb_answer.paraphrase.catalogue import Catalogue
from livingkb_answer.paraphrase.lexicon import paraphrase_words
from livingkb_answer.paraphrase.matching import has_same_words, matches
from livingkb_answer.paraphrase.wordings import Askable
from livingkb_answer.paraphrase.words import (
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

# Beside "what", the question words that can ask for each kind of answer. Text may hold anything but a count.
_SUITING = {
    "what": ("who", "where", "when", "why", "how"),
    "who": ("who", "where"),
    "where": ("where",),
    "when": ("when",),
    "amount": ("amount", "how"),
}


def is_askable(masked: str, catalogue: Catalogue) -> bool:
    """Whether any pick could pass. If not, the LLM need not be asked."""
    words = plain(split(masked))
    if not is_simple(words) or sum(word in paraphrase_words().asking for word in words) > 1:
        return False
    return all(catalogue.uses(word) for word in words if _qualifies(word))


def could_ask_for(masked: str, name: str, catalogue: Catalogue, *, inverse: bool) -> bool:
    words, target = plain(split(masked)), catalogue[name]
    readings = list(gists(words))
    if not readings or not _ask_suits(readings[0], target, inverse=inverse):
        return False
    if _is_known_to_differ(readings, target, inverse=inverse):
        return False
    own = senses(catalogue.words_of[name]) | target.side(inverse=inverse).sorts
    strange = [word for word in words if is_content(word) and sense(word) not in own]
    if any(_qualifies(word) or _is_another_topic(word, catalogue) for word in strange):
        return False
    return not (_names_something(masked, strange) or (inverse and _restricts(words, strange)))


def _qualifies(word: str) -> bool:
    return word in paraphrase_words().qualifiers or any(map(str.isdigit, word))


def _is_another_topic(word: str, catalogue: Catalogue) -> bool:
    """A listed noun ("mother", "religion"), another property's name, or one of the near misses."""
    if sense(word) in senses(paraphrase_words().near_misses):
        return True
    return (is_listed(word) and not is_listed_verb(word)) or catalogue.is_label(word)


def _names_something(masked: str, strange: list[str]) -> bool:
    capitalised = [word for word in masked.split()[1:] if word[0].isupper() and word != "I"]
    shouted = masked.replace(NAME, "").isupper()
    return not shouted and not set(split(" ".join(capitalised))).isdisjoint(strange)


def _restricts(words: Words, strange: list[str]) -> bool:
    """Whether only some subjects are asked for: "Which poet …", "Who is a poet that …"."""
    markers = {"what", "which", *paraphrase_words().articles}
    triples = zip(words, words[1:], words[2:], strict=False)
    return any(
        before in markers and word in strange and after not in (NAME, "of") for before, word, after in triples
    )


def _ask_suits(asked: Gist, target: Askable, *, inverse: bool) -> bool:
    known = [wording.gist for wording in target.wordings if wording.inverse == inverse]
    if target.declared.changes_over_time and asked.past and not any(gist.past for gist in known):
        return False
    suiting = _SUITING[target.side(inverse=inverse).ask]
    return asked.ask in ("what", *suiting, *(gist.ask for gist in known))


def _is_known_to_differ(readings: list[Gist], target: Askable, *, inverse: bool) -> bool:
    """A wording's very words, put otherwise, ask something else: "What did X die of?", "What causes X?"."""
    if not any(has_same_words(readings[0], wording.gist) for wording in target.wordings):
        return False
    directions = {each.inverse for gist in readings for each in matches(gist, target)}
    return not directions or (inverse not in directions and not target.declared.symmetric)
