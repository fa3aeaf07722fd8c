"""The clauses that a sentence asserts, as against those that it reports, asks or supposes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy.tokens import Span, Token

from livingkb_extractor.prose.patterns import patterns
from livingkb_extractor.prose.phrases import children, joined_by_and

_QUOTATION_MARKS = ('"', "“", "‘")
_SINGULAR = ("is", "was", "has")
_DENIALS = ("no", "not", "n't", "never", "nobody", "none", "nothing", "hardly")


@dataclass(frozen=True)
class Clause:
    subject: Token
    verb: Token
    passive: bool
    past: bool
    negated: bool = False
    hedges: tuple[Token, ...] = ()


def asserted_clauses(sentence: Span) -> Iterator[Clause]:
    doubted = any(token.lower_ in patterns().doubts for token in sentence)
    if doubted or sentence.text.rstrip().endswith("?") or sentence[0].text in _QUOTATION_MARKS:
        return
    root = sentence.root
    previous: Clause | None = None
    for verb in joined_by_and(root) if root.conjuncts and _only_and(root) else [root]:
        clause = _main_clause(verb, previous)
        if clause is None:
            return
        subjects = joined_by_and(clause.subject)
        if len(subjects) > 1 and any(word.lower_ in _SINGULAR for word in (verb, *verb.lefts)):
            return  # "Marks and Spencer is…" has one name, which the parser took for two.
        yield from (replace(clause, subject=subject) for subject in subjects)
        yield from _reduced_clauses(clause)
        previous = clause


def _only_and(root: Token) -> bool:
    return all(joiner.lower_ == "and" for verb in (root, *root.conjuncts) for joiner in children(verb, "cc"))


def _main_clause(verb: Token, previous: Clause | None) -> Clause | None:
    subjects = children(verb, "nsubj", "nsubjpass")
    auxiliaries = children(verb, "aux", "auxpass")
    negated = bool(children(verb, "neg"))
    if previous and not subjects and not auxiliaries and (previous.negated or previous.hedges):
        return None  # "was not born in Avik and raised in Brea": how far "not" reaches is unclear.
    subject = subjects[0] if subjects else previous.subject if previous else None
    modifiers = (*auxiliaries, *children(verb, "advmod"))
    hedges = tuple(word for word in modifiers if word.lower_ in patterns().hedges)
    foretold = any(word.tag_ in ("MD", "TO") and word not in hedges for word in auxiliaries)
    # A denial anywhere but on the verb ("no longer", "not in Avik but…") is beyond these rules.
    denials = [word for word in verb.sent if word.lower_ in _DENIALS and verb.is_ancestor(word)]
    unclear = any(word.dep_ != "neg" or word.head not in (verb, *verb.conjuncts) for word in denials)
    if subject is None or foretold or unclear or (negated and _limited(verb)):
        return None
    return Clause(
        subject=subject,
        verb=verb,
        passive=bool(children(verb, "auxpass", "agent")) or (verb.tag_ == "VBN" and not auxiliaries),
        past=any(word.tag_ == "VBD" for word in (verb, *auxiliaries))
        or bool(previous and previous.past and not auxiliaries),
        negated=negated,
        hedges=hedges,
    )


def _limited(verb: Token) -> bool:
    """In "not born in Avik in 1950" or "not only a harpist", no single fact is denied."""
    return len(children(verb, "prep", "agent", "dobj", "attr", "advmod", "advcl", "preconj")) != 1


def _reduced_clauses(clause: Clause) -> Iterator[Clause]:
    """ "Oren (born 1951) is…" and "IBM is a company headquartered in Armonk"."""
    described = [clause.subject]
    if clause.verb.lemma_ == "be" and not clause.negated and not clause.hedges:
        described += [noun for noun in children(clause.verb, "attr") if _is_indefinite(noun)]
    for noun in described:
        for participle in children(noun, "acl", "appos"):
            for verb in joined_by_and(participle):
                own = children(verb, "nsubj", "nsubjpass", "neg", "aux", "mark")
                if verb.tag_ in ("VBN", "VBD") and not own:
                    hedges = tuple(
                        word for word in children(verb, "advmod") if word.lower_ in patterns().hedges
                    )
                    yield Clause(clause.subject, verb, verb.lemma_ != "die", clause.past, hedges=hedges)


def _is_indefinite(noun: Token) -> bool:
    return any(det.lower_ in ("a", "an") for det in children(noun, "det"))
