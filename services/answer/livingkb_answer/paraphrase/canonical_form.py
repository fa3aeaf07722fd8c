"""What a question comes down to, once word order and function words are set aside."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingkb_answer.paraphrase.answer_types import Sort, without_sort
from livingkb_answer.paraphrase.lexicon import paraphrase_words
from livingkb_answer.paraphrase.roles import Role, role_in
from livingkb_answer.paraphrase.words import NAME, Words, is_content
from livingkb_english.morphology import is_participle, is_past, verb_of_agent
from livingkb_english.tokens import POSSESSIVE


@dataclass(frozen=True)
class Gist:
    # what, who, where, when, why, how or amount
    ask: str
    role: Role
    words: Words
    links: frozenset[str]
    past: bool
    sort: Sort
    # It has a "by".
    has_agent: bool
    # A noun was read as its verb: "X's owner" as "who owns X".
    agentive: bool = False


def gists(words: Words) -> Iterator[Gist]:
    """Every way to read the words. There is none for a yes/no question or a chain of possessives."""
    if not is_simple(words):
        return
    if paraphrase_words().asking.keys().isdisjoint(words):
        yield from filter(_is_noun_phrase, _readings(("what", "is", "the", *words)))
    else:
        yield from _readings(words)


def is_simple(words: Words) -> bool:
    """Whether it asks for a value, of one name."""
    grammar = paraphrase_words()
    if words.count(NAME) != 1 or words[0] in grammar.auxiliaries:
        return False
    if any(word == POSSESSIVE and owner != NAME for owner, word in zip(("", *words), words, strict=False)):
        return False
    # Without a question word, "X's birthplace" asks for a value, but "X is married" for a yes or no.
    return not grammar.asking.keys().isdisjoint(words) or grammar.auxiliaries.isdisjoint(words[:-1])


def _is_noun_phrase(gist: Gist) -> bool:
    """As are "X's birthplace" and "people born in X"."""
    return gist.role is Role.HAS or gist.agentive or (gist.sort.noun is not None and not gist.sort.joined)


def _readings(words: Words) -> Iterator[Gist]:
    for sort, rest in without_sort(words):
        gist = _gist(rest, sort)
        yield gist
        yield from _agentive(gist)


def _gist(words: Words, sort: Sort) -> Gist:
    grammar = paraphrase_words()
    asking = next(at for at, word in enumerate(words) if word in grammar.asking)
    # A second question word counts as content, so that only a wording with the same clause accounts for it.
    content = tuple(
        word for at, word in enumerate(words) if is_content(word) or (word in grammar.asking and at != asking)
    )
    role, links = role_in(words)
    return Gist(
        ask=grammar.asking[words[asking]],
        role=role,
        words=content,
        links=frozenset("in" if link == "at" else link for link in links),
        past=_is_about_the_past(words),
        sort=sort,
        has_agent="by" in words,
    )


def _is_about_the_past(words: Words) -> bool:
    grammar = paraphrase_words()
    if grammar.auxiliaries.isdisjoint(words):
        return any(is_past(word) or is_participle(word) for word in words)
    return not grammar.past_auxiliaries.isdisjoint(words)


def _agentive(gist: Gist) -> Iterator[Gist]:
    role = {Role.HAS: Role.UNDERGOES, Role.IS: Role.DOES}.get(gist.role)
    verb = verb_of_agent(gist.words[-1]) if gist.words else None
    if role and verb and gist.ask in ("what", "who"):
        yield replace(gist, role=role, words=(*gist.words[:-1], verb), agentive=True)
