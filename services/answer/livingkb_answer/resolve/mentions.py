"""Finding the stored names in a question that no pattern or grammar explains."""

from dataclasses import dataclass
from itertools import groupby

from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.resolve.near_names import forgive
from livingkb_answer.resolve.resolution import Meaning, Names, bare
from livingkb_contracts.knowledge.claims import DOCUMENT

_LONGEST_NAME_WORDS = 10


@dataclass(frozen=True)
class Spot:
    name: str
    meaning: Meaning
    # The question with "{name}" in the name's place.
    masked: str


async def spots(tokens: Tokens, names: Names) -> list[Spot]:
    """The likeliest first. A name inside a longer one is left out."""
    spans = [
        range(first, last)
        for first in range(len(tokens))
        for last in range(first + 1, min(first + _LONGEST_NAME_WORDS, len(tokens)) + 1)
        if not grammar_words().function_words.issuperset(tokens.words(first, last))
    ]
    written = {span: _written(tokens, span) for span in spans}
    # "what is mara quists job" has lost an apostrophe.
    owners = {span: name[:-1] for span, name in written.items() if len(span) > 1 and name.endswith("s")}
    await names.look_up([*written.values(), *owners.values()])
    runs = _capitalised(tokens)
    await forgive(names, (written[span] for span in runs if span in written))
    found = {span: (name, "{name}'s") for span, name in owners.items() if name in names.meanings}
    found |= {span: (name, "{name}") for span, name in written.items() if name in names.meanings}
    # "Quist" in "Where was Tomas Quist born?" is part of a name that is not stored.
    longer = [*found, *(run for run in runs if len(run) < len(tokens) - 1)]
    outermost = [span for span in found if not any(_within(span, other) for other in longer)]
    spotted = [
        Spot(name, names.meanings[name], _masked(tokens, span, mask))
        for span in outermost
        for name, mask in [found[span]]
    ]
    return sorted(spotted, key=_likelihood, reverse=True)


def is_bare_name(name: str) -> bool:
    """Capitalised words, or only one word: nothing that could be a further part of the question."""
    tokens = Tokens(bare(name))
    if len(tokens) > 1 and grammar_words().function_words.intersection(tokens.words(0, len(tokens))):
        return False
    return len(tokens) == 1 or not any(tokens.text[token.start].islower() for token in tokens.items)


def _written(tokens: Tokens, span: range) -> str:
    return tokens.text[tokens.items[span.start].start : tokens.items[span[-1]].end]


def _masked(tokens: Tokens, span: range, mask: str) -> str:
    before, after = tokens.text[: tokens.items[span.start].start], tokens.text[tokens.items[span[-1]].end :]
    return _unbraced(before) + mask + _unbraced(after)


def _unbraced(text: str) -> str:
    return text.replace("{", "(").replace("}", ")")


def _capitalised(tokens: Tokens) -> list[range]:
    runs = groupby(range(1, len(tokens)), lambda index: tokens.text[tokens.items[index].start].isupper())
    indexes = (list(run) for capitals, run in runs if capitals)
    return [range(run[0], run[-1] + 1) for run in indexes]


def _within(inner: range, outer: range) -> bool:
    return inner != outer and outer.start <= inner.start and inner.stop <= outer.stop


def _likelihood(spot: Spot) -> tuple[bool, bool, int]:
    entity = spot.meaning.entities[0]
    return (entity.type != DOCUMENT, not (spot.name.islower() and entity.label.islower()), len(spot.name))
