"""The part that the name plays in a question, which tells "Who owns X?" from "What does X own?"."""

from enum import Enum, auto

from livingkb_answer.paraphrases.lexicon import english
from livingkb_answer.paraphrases.words import NAME, POSSESSIVE, Words, is_content, is_participle


class Role(Enum):
    DOES = auto()  # What does X own? What is owned by X?
    UNDERGOES = auto()  # Who owns X? Who is X owned by? Where was X born?
    HAS = auto()  # What is X's capital? What nationality is X?
    IS = auto()  # What is X the capital of?
    FOLLOWS = auto()  # Who works for X?
    ALONE = auto()  # Where is X?


def role_in(words: Words) -> tuple[Role, list[str]]:
    """The name's role, and the prepositions that the role doesn't already express."""
    at = words.index(NAME)
    before = [word for word in words[:at] if word not in english().fillers]
    after = [word for word in words[at + 1 :] if word not in english().fillers]
    links = [word for word in words if word in english().prepositions]
    if after[:1] == [POSSESSIVE]:
        return Role.HAS, [link for link in links if link != "of"]
    while before and before[-1] in english().articles:
        before.pop()
    if before and before[-1] in english().prepositions:
        return _after_preposition(before, links)
    if before and is_content(before[-1]) and not any(map(is_content, after)):
        return Role.UNDERGOES, links
    if any(map(is_content, after)):
        return _as_subject(before, after, links)
    if any(map(is_content, before)):
        return Role.HAS, [link for link in links if link != "of"]
    return (Role.DOES if english().forms_of_be.isdisjoint(words) else Role.ALONE), links


def _after_preposition(before: list[str], links: list[str]) -> tuple[Role, list[str]]:
    preposition = before[-1]
    # "The port for X" is X's port, but "works for X" is not X's work.
    after_noun = "the" in before and not is_participle(before[-2]) if len(before) > 1 else False
    if preposition == "of" or (preposition == "for" and after_noun):
        return Role.HAS, [link for link in links if link not in ("of", preposition)]
    if preposition == "by":
        return Role.DOES, [link for link in links if link != "by"]
    return Role.FOLLOWS, links


def _as_subject(before: list[str], after: list[str], links: list[str]) -> tuple[Role, list[str]]:
    grammar = english()
    verb = next(filter(is_content, after))
    with_be = not grammar.forms_of_be.isdisjoint(before + after)
    with_have = not grammar.forms_of_have.isdisjoint(before + after)
    passive = with_be or (verb in grammar.passive_participles and not with_have)
    if is_participle(verb) and (passive or "by" in links):
        return Role.UNDERGOES, [link for link in links if link != "by"]
    if not with_be or verb.endswith("ing"):
        return Role.DOES, links
    determined = not grammar.articles.isdisjoint(after[: after.index(verb)])
    if (
        determined
        or after[-1] == "of"
        or before[:1] == ["of"]
        or ("of" in after[-2:-1] and not is_content(after[-1]))
    ):
        return Role.IS, [link for link in links if link != "of"]
    # People drop the possessive: "What is X nationality?"
    if set(links) <= {"of"}:
        return Role.HAS, []
    return Role.DOES, links
