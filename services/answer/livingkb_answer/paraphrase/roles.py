"""The part that the name plays in a question, which tells "Who owns X?" from "What does X own?"."""

from enum import Enum, auto

from livingkb_answer.paraphrase.lexicon import paraphrase_words
from livingkb_answer.paraphrase.words import NAME, Words, is_content
from livingkb_english.morphology import is_only_a_participle, is_participle
from livingkb_english.tokens import POSSESSIVE


class Role(Enum):
    DOES = auto()  # What does X own? What is owned by X?
    UNDERGOES = auto()  # Who owns X? Who is X owned by? Where was X born?
    HAS = auto()  # What is X's capital? What nationality is X?
    IS = auto()  # What is X the capital of?
    FOLLOWS = auto()  # Who works for X?
    HOLDS = auto()  # What ships are in X?
    ALONE = auto()  # Where is X?


def role_in(words: Words) -> tuple[Role, list[str]]:
    """The name's role, and the prepositions that the role doesn't already express."""
    grammar = paraphrase_words()
    before, after = _sides(words)
    links = [word for word in words if word in grammar.prepositions]
    if after[:1] == [POSSESSIVE]:
        return Role.HAS, _but(links, "of")
    if before and before[-1] in grammar.prepositions:
        return _after_preposition(before, links)
    if any(map(is_content, after)):
        return _as_subject(before, after, links)
    if before and is_content(before[-1]) and grammar.auxiliaries.isdisjoint(after):
        return Role.UNDERGOES, links
    if any(map(is_content, before)):
        return Role.HAS, _but(links, "of")
    return (Role.DOES if grammar.forms_of_be.isdisjoint(words) else Role.ALONE), links


def _sides(words: Words) -> tuple[list[str], list[str]]:
    """What stands before and after the name, once "X is in which country" is "which country X is in"."""
    grammar = paraphrase_words()
    asking = next(at for at, word in enumerate(words) if word in grammar.asking)
    if asking > words.index(NAME):
        words = words[asking:] + words[:asking]
    kept = [word for word in words if word not in grammar.fillers]
    at = kept.index(NAME)
    before = kept[:at]
    while before and before[-1] in grammar.articles:
        before.pop()
    return before, kept[at + 1 :]


def _after_preposition(before: list[str], links: list[str]) -> tuple[Role, list[str]]:
    preposition = before[-1]
    if preposition == "of" or _is_possession(before):
        return Role.HAS, _but(links, "of", preposition)
    if preposition == "by":
        return Role.DOES, _but(links, "by")
    # With no verb before the preposition, a word such as "ships" is a noun.
    is_bare = len(before) > 1 and before[-2] in paraphrase_words().forms_of_be
    return Role.HOLDS if is_bare else Role.FOLLOWS, links


def _is_possession(before: list[str]) -> bool:
    """Like "the port for X" and "the currency in X", unlike "works for X" and "the regions in X"."""
    if "the" not in before:
        return False
    noun, preposition = before[-2:]
    if is_participle(noun) or (noun.endswith("ing") and before[-3:-2] != ["the"]):
        return False
    return preposition in ("for", "at", "on") or (preposition == "in" and not noun.endswith("s"))


def _as_subject(before: list[str], after: list[str], links: list[str]) -> tuple[Role, list[str]]:
    grammar = paraphrase_words()
    verb = next(filter(is_content, after))
    with_be = not grammar.forms_of_be.isdisjoint(before + after)
    with_have = not grammar.forms_of_have.isdisjoint(before + after)
    passive = with_be or "by" in links or (is_only_a_participle(verb) and not with_have)
    if is_participle(verb) and passive:
        return Role.UNDERGOES, _but(links, "by")
    if not with_be or verb.endswith("ing"):
        return Role.DOES, links
    if not grammar.articles.isdisjoint(after[: after.index(verb)]) or "of" in (after[-1], before[0]):
        return Role.IS, _but(links, "of")
    # People drop the possessive: "What is X nationality?"
    return (Role.DOES, links) if _but(links, "of") else (Role.HAS, [])


def _but(links: list[str], *expressed: str) -> list[str]:
    return [link for link in links if link not in expressed]
