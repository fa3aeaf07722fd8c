"""From a sentence's asserted clauses to relations between its names."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Span, Token

from livingkb_contracts.ontology import Ontology
from livingkb_extractor.prose.clauses import Clause, asserted_clauses
from livingkb_extractor.prose.patterns import Pattern, patterns
from livingkb_extractor.prose.phrases import children, date_after, joined_by_and, name_at, noun_at


@dataclass(frozen=True)
class Relation:
    subject: str
    property: str
    object: str
    negated: bool = False
    qualifier: str | None = None
    # For "is a": the sentence said "was", and its subject and noun look like a person and a calling.
    past: bool = False
    personal: bool = False


def relations(sentence: Span, ontology: Ontology) -> list[Relation]:
    found = (
        relation
        for clause in asserted_clauses(sentence)
        for relation in (*_from_verb(clause, ontology), *_from_copula(clause, ontology))
    )
    return list(dict.fromkeys(found))


def _from_verb(clause: Clause, ontology: Ontology) -> Iterator[Relation]:
    lemma = {"founded": "found", "born": "bear"}.get(clause.verb.lower_, clause.verb.lemma_)
    for pattern in patterns().verbs:
        if lemma in pattern.lemmas and pattern.passive == clause.passive:
            yield from _apply(pattern, clause, clause.verb, ontology)


def _apply(pattern: Pattern, clause: Clause, anchor: Token, ontology: Ontology) -> Iterator[Relation]:
    read = noun_at if pattern.noun else name_at
    subject = read(clause.subject)
    if subject is None or (pattern.present and clause.past):
        return
    links = [link for link in _prepositions(anchor) if link.lower_ in pattern.via]
    if pattern.date:
        dates = (date_after(link) for link in ([anchor] if "object" in pattern.via else []) + links)
        for date in filter(None, dates):
            yield Relation(subject, pattern.date, date, clause.negated, _qualifier(clause))
        return
    name = pattern.name or pattern.noun or ""
    heads = [head for link in links for head in children(link, "pobj")]
    heads += children(anchor, "dobj") if "object" in pattern.via else []
    for head in heads:
        for each in joined_by_and(head)[: 1 if ontology.properties[name].one else None]:
            if target := noun_at(each) if pattern.noun else name_at(each):
                conditions = _conditions(clause, each, links) if pattern.noun else []
                ends = (target, subject) if pattern.inverse else (subject, target)
                yield Relation(ends[0], name, ends[1], clause.negated, _qualifier(clause, conditions))


def _from_copula(clause: Clause, ontology: Ontology) -> Iterator[Relation]:
    subject = noun_at(clause.subject)
    if clause.verb.lemma_ != "be" or subject is None:
        return
    named = name_at(clause.subject) is not None
    if not named and children(clause.subject, "prep", "acl"):
        return  # "Birds in cages are pets" is not about birds.
    for first in children(clause.verb, "attr"):
        for noun in joined_by_and(first):
            if any(word.lower_ in patterns().disowning_adjectives for word in children(noun, "amod")):
                continue
            if role := patterns().roles.get(noun.lower_):
                yield from _apply(role, clause, noun, ontology)
            elif kind := _kind(noun, first, clause):
                personal = _is_personal_name(clause.subject) and kind.endswith(patterns().calling_endings)
                yield Relation(
                    subject, "is_a", kind, clause.negated, _qualifier(clause), clause.past, personal
                )
        if (
            children(first, "det")
            and not (clause.negated or clause.hedges)
            and clause.verb == clause.verb.sent.root
        ):
            yield Relation(subject, "short_answer", clause.verb.sent.text.strip())


def _kind(noun: Token, first: Token, clause: Clause) -> str | None:
    """The class in "is a harpist", "are animals" or "is a kind of pump"."""
    if not (noun.tag_ == "NNS" or any(det.lower_ in ("a", "an") for det in children(first, "det"))):
        return None
    if noun.lemma_ in patterns().kind_nouns:
        inner = [
            head for link in children(noun, "prep") if link.lower_ == "of" for head in children(link, "pobj")
        ]
        return noun_at(inner[0]) if inner else None
    if noun.lemma_ in patterns().vague_nouns or noun.pos_ != "NOUN":
        return None
    # "Not a good harpist" does not deny being a harpist.
    return None if clause.negated and len(list(noun.subtree)) > 2 else noun_at(noun, adjectives=False)


def _is_personal_name(head: Token) -> bool:
    return head.ent_type_ == "PERSON" and bool(children(head, "compound")) and not children(head, "det")


def _prepositions(anchor: Token) -> list[Token]:
    """The parser often hangs "in Warsaw" on the date in "born on 7 November 1867 in Warsaw"."""
    direct = children(anchor, "prep", "agent")
    dates = [head for link in direct if date_after(link) for head in children(link, "pobj")]
    return direct + [link for head in dates for link in children(head, "prep")]


def _conditions(clause: Clause, target: Token, used: list[Token]) -> list[Token]:
    """The phrases that narrow a general claim: "in mice", "at high doses", "when heated"."""
    owners = (clause.subject, clause.verb, target)
    return [word for owner in owners for word in children(owner, "prep", "advcl", "acl") if word not in used]


def _qualifier(clause: Clause, conditions: list[Token] | None = None) -> str | None:
    phrases = [word.doc[word.left_edge.i : word.right_edge.i + 1] for word in conditions or ()]
    phrases += [word.doc[word.i : word.i + 1] for word in clause.hedges]
    return "; ".join(phrase.text for phrase in sorted(phrases, key=lambda phrase: phrase.start)) or None
