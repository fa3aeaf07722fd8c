"""Checking that each word of a question is in the plan, and that each part of the plan is in the question.

The LLM says which operator each word belongs to. It is taken at its word only for one word that means
nothing to the KB or the grammar, in the place of a column, a kind or a stored text that is not named.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from livingkb_answer.compose.vocabulary import key_of, keys_of, kindred, said_for, vocabulary
from livingkb_answer.llm_plans.reply import Part
from livingkb_answer.llm_plans.senses import MARKED, linking_words, phrases, senses_of
from livingkb_answer.llm_plans.stored import names_of, property_of, texts_in
from livingkb_answer.schema.kinds import Kind, Schema
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.queries import plan as p
from livingkb_english.dates import month_numbers, read_date
from livingkb_english.numbers import cardinals, quantity_readings
from livingkb_english.tokens import bare_tokens, without_possessives
from livingkb_english.word_lists import word_set, word_table
from livingkb_knowledge.names.normalize import loose_key

_LONGEST_PHRASE, _LONGEST_VALUE = 4, 12
_ORDINAL = re.compile(r"(\d{1,9})(?:st|nd|rd|th)")


@dataclass
class _Account:
    part: Part
    senses: set[str]
    # The words that the LLM gave it, and that have not been met yet.
    claimed: Counter[str]
    # The places of the words that spell its names or its value, and of those that say how many it takes.
    spelled: set[int]
    counted: set[int]
    is_named: bool = False
    is_asked_for: bool = False
    trusted: bool = False


def check_words(question: str, parts: Sequence[Part], kinds: Sequence[Kind], schema: Schema) -> None:
    written = _words(question)
    words = [each.lower() for each in written]
    accounts = [
        _Account(
            part,
            senses_of(part.node, schema.ontology),
            Counter(word.lower() for text in part.words for word in _words(text)),
            _spelled(part, written),
            {at for at, word in enumerate(words) if _whole_number(word) in _counts(part.node)},
        )
        for part in parts
    ]
    if stray := next((word for each in accounts for word in each.claimed if word not in words), None):
        raise InvalidInput(f'"{stray[:80]}" is not in the question')
    senses, fixed = _senses(words), _names_and_numbers(written) | _known(written, kinds, schema)
    for at, word in enumerate(words):
        owners = [each for each in accounts if each.claimed[word]]
        if owner := _owner(at, word, owners, senses.get(at), is_fixed=at in fixed):
            owner.claimed[word] -= 1
        elif not _is_idle(word) or (at in fixed and at not in senses):
            raise InvalidInput(f'the plan does not account for "{written[at][:80]}"')
    for each in accounts:
        _check_asked(each, written)


def _owner(
    at: int, word: str, owners: Sequence[_Account], senses: frozenset[str] | None, *, is_fixed: bool
) -> _Account | None:
    """Of the operators that claim a word, one that can stand for it."""
    if owner := next((each for each in owners if at in each.spelled | each.counted), None):
        return owner
    if senses:
        if owner := next((each for each in owners if each.senses & senses), None):
            owner.is_asked_for = True
        return owner
    if is_fixed or (_is_idle(word) and word not in ("when", "where")):
        return None
    return next((each for each in owners if _takes(each, word)), None)


def _takes(account: _Account, word: str) -> bool:
    """Whether a word that is neither a name, a number nor a known operator may belong to it."""
    part, own = account.part, vocabulary()
    has_a_column = bool(property_of(part.node))
    weak = keys_of((*own.getting, *own.happening, *own.naming, *own.completions, "when", "where"))
    if has_a_column and key_of(word) in weak:
        account.is_named = True
        return True
    if word in linking_words():
        return True
    if not (part.kind or part.is_stored or has_a_column) or account.spelled or account.trusted:
        return False
    account.trusted = account.is_named = True
    return True


def _check_asked(account: _Account, written: Sequence[str]) -> None:
    node = account.part.node
    is_ranked = isinstance(node, p.Top) and account.trusted
    # "For each team" asks for a count without saying so.
    is_implied = isinstance(node, p.Group) and node.function == "count"
    if account.senses & MARKED and not (account.is_asked_for or is_ranked or is_implied):
        raise InvalidInput(f'nothing in the question asks for the plan\'s "{node.op}"')
    needs_a_word = isinstance(node, p.Constant | p.Named) or (
        property_of(node) and (isinstance(node, p.Follow | p.Group) or getattr(node, "test", "") == "any")
    )
    if needs_a_word and not (account.is_named or account.spelled):
        raise InvalidInput(f'nothing in the question stands for "{account.part.names[0][:80]}"')
    if not _counts(node) <= {_whole_number(word.lower()) for word in written}:
        raise InvalidInput("the plan takes a number of rows that the question does not give")


def _counts(node: p.Plan) -> set[int]:
    return {node.take, node.skip + 1} - {1} if isinstance(node, p.Top) else set()


def _words(text: str) -> list[str]:
    tokens = (token.text.strip("':") for token in bare_tokens(without_possessives(text).replace("’", "'")))
    return [each for each in tokens if each]


def _spans(written: Sequence[str], longest: int) -> Iterator[tuple[range, str]]:
    for start in range(len(written)):
        for end in range(start + 1, min(start + longest, len(written)) + 1):
            yield range(start, end), " ".join(written[start:end])


def _is_idle(word: str) -> bool:
    own = vocabulary()
    listed = (own.fillers, own.light_words, own.table_nouns, own.commands)
    return word in word_set("$question_words and than me") or any(word in each for each in listed)


def _senses(words: Sequence[str]) -> dict[int, frozenset[str]]:
    """The longest phrase counts: "no more than" holds no negation."""
    found: dict[int, frozenset[str]] = {}
    for span, _ in sorted(_spans(words, _LONGEST_PHRASE), key=lambda each: -len(each[0])):
        senses = phrases().get(tuple(words[span.start : span.stop]))
        if senses and found.keys().isdisjoint(span):
            found |= dict.fromkeys(span, senses)
    denials = (at for at, word in enumerate(words) if word.startswith("non-") or word.endswith("n't"))
    return found | dict.fromkeys(denials, frozenset({"not"}))


def _names_and_numbers(written: Sequence[str]) -> set[int]:
    return {
        at
        for at, word in enumerate(written)
        if any(map(str.isdigit, word))
        or (word.lower() != "one" and _whole_number(word.lower()))
        or word.lower() in word_table("scales")
        or (len(word) > 1 and (word.isupper() or (at and word[0].isupper())))
    }


def _known(written: Sequence[str], kinds: Sequence[Kind], schema: Schema) -> set[int]:
    """The words that name a column, a row or a value of those kinds, or deny one: "unpaid"."""
    columns = [column for kind in kinds for column in kind.columns.values()]
    texts = {text for column in columns for text in (*names_of(column), *texts_in(column, schema))}
    texts.update(name for kind in kinds for each in kind.entities for name in schema.names.get(each, ()))
    keys = set(map(loose_key, texts))
    keys |= {f"{prefix}{key}" for key in keys for prefix in ("un", "non")} | {f"{key}s" for key in keys}
    spans = (span for span, text in _spans(written, _LONGEST_VALUE) if loose_key(text) in keys)
    return {at for span in spans for at in span if not _is_idle(written[at].lower())}


def _spelled(part: Part, written: Sequence[str]) -> set[int]:
    node = part.node
    if isinstance(node, p.Constant | p.Named):
        spans = (span for span, text in _spans(written, _LONGEST_VALUE) if _is_written_as(part, text))
        return {at for span in spans for at in span}
    own = {word for name in part.names for word in loose_key(name).split() if not _is_idle(word)}
    keys = {key for word in own for key in said_for(word)}
    return {
        at
        for at, word in enumerate(written)
        if (said := loose_key(word).split()) and all(kindred(each) & keys for each in said)
    }


def _is_written_as(part: Part, text: str) -> bool:
    node = part.node
    if isinstance(node, p.Constant):
        value = str(node.value)
        if (day := read_date(text)) and day == read_date(value):
            return not node.unit
        if own := quantity_readings(f"{value} {node.unit or ''}").get("point"):
            number, unit = Decimal(own.value), own.unit
            if said := quantity_readings(text).get("point"):
                return (Decimal(said.value), said.unit) == (number, unit)
            return not unit and number in (_whole_number(text.lower()), month_numbers().get(text.lower()))
    key = loose_key(text)
    return any(key in (own, f"{own}s") for own in map(loose_key, part.names) if own)


def _whole_number(word: str) -> int | None:
    if word in vocabulary().ordinals:
        return vocabulary().ordinals.index(word) + 1
    if ordinal := _ORDINAL.fullmatch(word):
        return int(ordinal[1])
    return int(word) if word.isdecimal() else cardinals().get(word)
