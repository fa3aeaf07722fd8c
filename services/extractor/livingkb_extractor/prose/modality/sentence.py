"""Whether a sentence asserts what one of its words says, denies it, hedges it, or only mentions it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from spacy.tokens import Token

from livingkb_english.word_lists import word_set
from livingkb_extractor.prose.syntax.grammar import SUBJECTS, place_holder
from livingkb_extractor.prose.syntax.sentence import Sentence, children, is_alternative
from livingkb_extractor.prose.vocabulary import vocabulary

_QUOTED = re.compile(r"""“[^”]*(?:”|$)|"[^"]*(?:"|$)|(?<!\w)['‘].*?['’](?!\w)|^[^“]*”""")
_OPENING = re.compile(
    r"(?P<label>Claim|Hypothesis|Assumption|Proposal|Example|Question):|(?:In|Under) (?P<setting>[^,]{3,40}),"
)
_APPROXIMATE = re.compile(
    r"\b(c\.|ca\.|circa|about|around|approximately|roughly|over|nearly|almost|more than|less than|at least"
    r"|at most|up to|under)\s*$",
    re.IGNORECASE,
)
_LIMITING = ("only", "just", "merely", "simply", "longer", "yet", "always", "necessarily", "alone")
_DENIALS = word_set("$negations -neither -nor -cannot n't hardly")
_SUPPOSING = ("if", "unless", "whether", "until", "provided", "lest", "so", "once")
_INVERTING = ("had", "were", "should")
_MODIFYING = ("relcl", "acl", "appos", "amod", "compound", "nmod", "poss")


@dataclass(frozen=True)
class Stance:
    negated: bool = False
    past: bool = False
    hedges: tuple[Token, ...] = ()

    def qualifier(self, sentence: Sentence, conditions: Sequence[Token] = ()) -> str | None:
        words = sorted({word.i: word for word in (*self.hedges, *conditions)}.values(), key=lambda w: w.i)
        phrases = (
            sentence.written(word)
            if word.dep_ not in ("prep", "advcl", "ccomp", "acl") or word.lower_ in ("was", "were")
            else sentence.phrase(word)
            for word in words
        )
        return "; ".join(phrases) or None


@lru_cache(maxsize=1)  # Each of a sentence's frames asks in turn.
def is_doubted(text: str) -> bool:
    words = re.findall(r"\w+", text.lower())
    pairs = (" ".join(pair) for pair in pairwise(words))
    opening = _OPENING.match(text)
    if opening and (
        opening["label"] or not vocabulary().fiction_nouns.isdisjoint(opening["setting"].split())
    ):
        return True
    return text.rstrip("\"”’' ").endswith("?") or not vocabulary().doubts.isdisjoint((*words, *pairs))


def stance_of(word: Token, sentence: Sentence) -> Stance | None:
    """None if the sentence does not vouch for it either way."""
    position = sentence.ranges[word.i][0]
    if any(quoted.start() <= position < quoted.end() for quoted in _QUOTED.finditer(sentence.text)):
        return None
    if word.pos_ in ("VERB", "AUX"):
        return _of_verb(word, sentence)
    return _of_noun(word, sentence)


def conditions(anchor: Token, ends: Sequence[Token]) -> list[Token]:
    """The phrases that narrow a general claim: "in mice", "at high doses", "when heated"."""
    phrases = [word for owner in (anchor, *ends) for word in children(owner, "prep", "advcl", "acl")]
    return [
        word for word in phrases if word.lower_ != "of" and not any(word.is_ancestor(end) for end in ends)
    ]


def roughly(value: str, sentence: Sentence) -> str | None:
    """The word before a date or an amount that makes it inexact."""
    match = _APPROXIMATE.search(sentence.text, 0, max(0, sentence.text.find(value)))
    return match[1] if match else None


def _of_noun(noun: Token, sentence: Sentence) -> Stance | None:
    """A predicate shares its verb's stance. Any other noun is taken for granted: "her husband John"."""
    words = vocabulary()
    first = place_holder(noun)
    modifiers = {
        sentence.written(child).lower()
        for each in (noun, first)
        for child in each.children
        if child.i < each.i
    }
    if is_alternative(noun) and first.dep_ == "attr":
        return None
    if modifiers & words.disowning_adjectives or modifiers.intersection(_DENIALS):
        return None
    is_role = first.dep_ == "pobj" and first.head.lower_ == "as"
    head = first.head.head if is_role else first.head
    is_predicate = (
        is_role
        or first.dep_ in ("attr", "acomp", "oprd")
        or (first.dep_ in (*SUBJECTS, "dobj") and head.lemma_ in words.having_verbs | {"be", "include"})
    )
    if (
        is_predicate
        and head.pos_ in ("VERB", "AUX")
        and not (children(noun, "appos") and first.dep_ != "attr")
    ):
        stance = _of_verb(head, sentence)
    else:
        is_title = first.dep_ == "compound" or any(word.i == noun.i + 1 for word in children(noun, "appos"))
        stance = None if is_doubted(sentence.text) and not is_title else _granted(first, sentence)
    return stance and replace(stance, past=stance.past or bool(modifiers & words.past_adjectives))


def _granted(noun: Token, sentence: Sentence) -> Stance | None:
    """What describes a named thing stands by itself; "a firm based in Avik" only if its clause does."""
    whole = noun.head if noun.dep_ in _MODIFYING else noun
    first = place_holder(whole)
    if sentence.name(whole) or sentence.name(noun) or first.dep_ != "attr":
        return None if any(word.lower_ in _DENIALS for word in whole.lefts) else Stance()
    stance = _of_verb(first.head, sentence)
    return None if stance is None or stance.negated else stance


def _of_verb(verb: Token, sentence: Sentence) -> Stance | None:
    own = _own_stance(verb)
    if own is None or is_doubted(sentence.text) or _is_reported(verb):
        return None
    outer = _outer_stance(verb, sentence)
    if outer is None or outer.negated:
        return None
    has_tense = any(word.tag_ in ("VBD", "VBZ", "VBP") for word in (verb, *children(verb, "aux", "auxpass")))
    past = own.past if has_tense and verb.dep_ != "acl" else outer.past
    return Stance(own.negated, past, (*own.hedges, *outer.hedges))


def _own_stance(verb: Token) -> Stance | None:
    words = vocabulary()
    auxiliaries, adverbs = children(verb, "aux", "auxpass"), children(verb, "advmod")
    hedges = [word for word in (*auxiliaries, *adverbs) if word.lower_ in words.hedges or word.lower_ == "ca"]
    if any(word.tag_ == "MD" and word not in hedges for word in auxiliaries):
        return None
    for clause in children(verb, "advcl", "prep", "ccomp"):
        opener = clause.left_edge.lower_
        is_timeless = verb.tag_ != "VBD" and not any(word.tag_ == "VBD" for word in auxiliaries)
        if opener in words.attributions | {"if", "unless", "until"} or (
            opener in words.conditions and is_timeless
        ):
            hedges.append(clause)
    negations = children(verb, "neg")
    arguments = children(verb, *SUBJECTS, "dobj", "attr", "advmod")
    limiting = any(word.lower_ in _LIMITING for word in verb.subtree)
    denied = any(word.lower_ in _DENIALS for each in arguments for word in (each, *each.lefts))
    if denied or len(negations) > 1 or (negations and (limiting or children(verb, "preconj"))):
        return None
    past = any(word.tag_ == "VBD" for word in (verb, *auxiliaries))
    return Stance(bool(negations), past, tuple(hedges))


def _is_reported(verb: Token) -> bool:
    """ "Ilka, people say, was born in Brea"."""
    asides = children(verb, "parataxis", "advcl")
    return any(
        aside.lemma_ in vocabulary().reporting_verbs
        and (aside.dep_ == "parataxis" or aside.left_edge.lower_ in ("as", "so", "or"))
        for aside in asides
    )


def _outer_stance(verb: Token, sentence: Sentence) -> Stance | None:
    """What the clause that a verb depends on makes of it."""
    words, head, marks = vocabulary(), verb.head, children(verb, "mark")
    is_infinitive = any(word.tag_ == "TO" for word in children(verb, "aux"))
    if marks and marks[0].i == 0 and marks[0].lower_ == "that":
        return None
    if verb.dep_ == "ROOT":
        is_command = verb.tag_ == "VB" and not children(verb, *SUBJECTS, "aux")
        return None if is_infinitive or is_command or verb.doc[0].lower_ in _INVERTING else Stance()
    if verb.dep_ == "conj":
        return _joined(verb, sentence)
    if verb.dep_ in _MODIFYING:
        reports = marks and head.lemma_ not in ("fact", "proof")  # "the claim that…"
        return None if reports or is_infinitive else _granted(head, sentence)
    if verb.dep_ == "xcomp" or is_infinitive:
        stance = _of_verb(head, sentence) if head.lemma_ in words.implicative_verbs else None
        return stance if stance and (stance.past or head.lemma_ not in ("go", "move", "travel")) else None
    if any(word.lower_ in _SUPPOSING + _INVERTING for word in (*marks, verb.left_edge)):
        return None
    if verb.dep_ in ("ccomp", "csubj", "csubjpass"):
        if not marks and verb.i < head.i and head.lemma_ not in words.reporting_verbs:
            return Stance()  # Two sentences, parted by a semicolon.
        is_fact = head.lemma_ == "be" and any(
            w.lemma_ in ("fact", "truth") for w in children(head, *SUBJECTS)
        )
        return _of_verb(head, sentence) if is_fact or head.lemma_ in words.factive_verbs else None
    return _adverbial(verb, sentence)


def _joined(verb: Token, sentence: Sentence) -> Stance | None:
    head = verb.head
    if any(word.lower_ == "or" for word in children(head, "cc")):
        return None
    if head.pos_ not in ("VERB", "AUX"):
        return _of_noun(head, sentence)
    # In "was not born in Avik and raised in Brea", how far "not" reaches is unclear.
    stands_alone = children(verb, *SUBJECTS, "aux", "auxpass") or verb.tag_ == "VBZ"
    stance = _of_verb(head, sentence)
    return stance and (replace(stance, negated=False) if stands_alone else stance)


def _adverbial(verb: Token, sentence: Sentence) -> Stance | None:
    """ "After studying at Avik, she…" happened if the rest did, or did not."""
    if verb.dep_ == "pcomp" and verb.head.lower_ not in (
        "after",
        "before",
        "while",
        "upon",
        "by",
        "since",
        "to",
    ):
        return None
    main = next((word for word in verb.ancestors if word.pos_ in ("VERB", "AUX")), None)
    stance = Stance() if main is None else _of_verb(main, sentence)
    return stance and (Stance() if verb.lemma_ == "bear" else replace(stance, negated=False))
