"""Who does what: each verb and noun with the words that fill its roles.

A frame is the same whether its clause is active or passive, main or relative. A verb's roles are "subject",
"object" and its prepositions. "When" is a date with no preposition, "kept" is a passive's own object ("was
awarded a medal"), and "first" and "second" are two subjects who do it to each other.

A noun's roles are its prepositions, "self" (who is one), "of" (whose it is), "holder" (who has or gets it),
"named" (a name before it) and "itself".
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from livingkb_extractor.prose.syntax.grammar import SUBJECTS, names_after, place_holder, subjects_of
from livingkb_extractor.prose.syntax.sentence import Sentence, children, listed_with
from livingkb_extractor.prose.vocabulary import vocabulary

Roles = dict[str, list[Token]]
# The lemma of a frame that hangs on a name: "Mary Wilson of the Supremes".
NAME = "NAME"
_WITHIN_A_CLAUSE = ("aged", "raised")
_AFTER_A_CLAUSE = (";", "after", "before", "while", "whilst", "because", "since", "until", "but", "following")


@dataclass(frozen=True)
class Frame:
    word: Token
    lemma: str
    is_verb: bool
    roles: Roles
    # With the prepositions further on in the clause: "died at his home in Lelant".
    wide_roles: Roles


def frames(sentence: Sentence) -> Iterator[Frame]:
    for word in sentence.doc:
        is_verb = word.pos_ in ("VERB", "AUX") or (
            word.lower_ == "due" or (word.pos_ == "ADJ" and word.n_rights > 0)
        )
        if word.dep_ in ("aux", "auxpass"):
            continue
        if sentence.name(word):
            roles = _prepositions(word)
            # In "Ana Lerma and Piet Aldous of the band Avik", "of" hangs on either of the two.
            roles["self"] = [
                word,
                *(each for each in word.conjuncts if any(each.i < r.i for r in roles["of"])),
            ]
            yield Frame(word, NAME, False, roles, roles)
        elif is_verb or word.pos_ in ("NOUN", "PROPN"):
            roles = _verb_roles(word) if is_verb else _noun_roles(word, sentence)
            yield Frame(word, word.lemma_, is_verb, roles, _widened(word, roles, sentence))


def _verb_roles(verb: Token) -> Roles:
    roles = _prepositions(verb)
    later = [other for other in children(verb, "conj") if other.i <= verb.i + 2 and other.tag_ == verb.tag_]
    for other in later if not roles and not children(verb, "dobj") else ():
        roles = _prepositions(other)  # "born and raised in Avik"
        roles["object"] += _each(children(other, "dobj"))
    subjects = _each(subjects_of(verb))
    if _is_passive(verb):
        roles["subject"], roles["kept"] = roles.pop("by", []), _each(children(verb, "dobj", "oprd"))
        roles["object"] += subjects
    else:
        roles["subject"] = subjects
        gerunds = [word for word in children(verb, "xcomp") if word.tag_ == "VBG" and verb.lemma_ == "cause"]
        roles["object"] += _each(children(verb, "dobj") or gerunds)
        if verb.dep_ == "relcl" and not roles["object"] and _has_other_subject(verb):
            roles["object"].append(verb.head)  # "the problem the virus causes"
    if len(subjects) == 2 and not (children(verb, "dobj") or roles["to"]):
        roles["first"], roles["second"] = subjects[:1], subjects[1:]  # "Avi and Brea married."
    _add_circumstances(verb, roles)
    return roles


def _add_circumstances(verb: Token, roles: Roles) -> None:
    """The times, places and causes that the parser hangs on a verb in other ways."""
    roles["when"] = children(verb, "npadvmod", "dobj", "oprd", "nummod", "advmod", "attr")
    for where in children(verb, "advmod"):
        before = [word for word in verb.doc[: where.i] if not word.is_punct]
        if where.lower_ == "where" and before and not (roles["at"] or _names_a_place(roles["in"])):
            roles["at"].append(before[-1])  # "moved to Avik, where he died"
    if verb.lower_ == "due":
        roles["to"] += _each(children(verb, "pobj")) + [
            w for link in children(verb, "pcomp") for w in _objects(link)
        ]
        roles["subject"] = [] if verb.dep_ == "prep" and verb.head.pos_ != "NOUN" else roles["subject"]
    if verb.dep_ == "amod":
        roles["in"] += children(verb, "npadvmod")  # "a London-based firm"


def _names_a_place(words: list[Token]) -> bool:
    return any(word.pos_ == "PROPN" for word in words)


def _has_other_subject(verb: Token) -> bool:
    return any(word.tag_ not in ("WP", "WDT") for word in children(verb, *SUBJECTS))


def _is_passive(verb: Token) -> bool:
    if children(verb, "auxpass", "agent", "nsubjpass") or verb.lower_ in ("born", "based", "headquartered"):
        return True
    if children(verb, "aux", "nsubj") or verb.lemma_ == "die":
        return False
    if verb.dep_ == "conj" and verb.head.pos_ == "VERB":
        return verb.tag_ == "VBN" and _is_passive(verb.head) and not children(verb, "dobj")
    return verb.tag_ == "VBN" or (verb.tag_ == "VBD" and verb.dep_ == "acl")


def _noun_roles(noun: Token, sentence: Sentence) -> Roles:
    roles = _prepositions(noun)
    for other in noun.conjuncts if not roles and not children(noun, "poss") else ():
        if other.i > noun.i and not children(other, "det", "poss"):
            roles = _prepositions(other) or roles  # "founder and chairman of Calder Mill"
    following = noun.doc[noun.i + 1 : noun.i + 3]
    if following and following[0].lower_ == "from" and noun.dep_ != "compound":
        roles["from"] = roles["from"] or _objects(following[0])
    if following.text in ("due to", "owing to", "because of"):
        roles["from"] += [word for link in following for word in _objects(link)]
    roles["of"] += children(noun, "poss")
    modifiers = children(noun, "compound", "nmod", "amod")
    modifiers += [
        word for each in modifiers if not sentence.name(each) for word in children(each, "compound")
    ]
    roles["named"] = [word for word in modifiers if sentence.name(word)]
    roles["self"], roles["itself"] = _each(_bearers(noun, sentence)), [noun]
    first = place_holder(noun)
    if first.dep_ in ("compound", "nmod") and sentence.name(first.head):
        # In "her husband John" and "Calder Mill founder John" the parser hangs it all on the name.
        before = [word for word in first.head.lefts if word.i < first.i]
        roles["of"] += [word for word in before if word.dep_ == "poss"]
        roles["named"] += [word for word in before if sentence.name(word)]
    verb = first.head.head if first.dep_ == "pobj" and first.head.lower_ == "as" else first.head
    has_it = first.dep_ == "dobj" and verb.lemma_ in vocabulary().having_verbs
    is_said_to_be = first.dep_ == "nsubj" and verb.lemma_ == "be"  # "Its headquarters are in Avik."
    if has_it:
        roles["holder"] = _each(subjects_of(verb))
    if has_it or (first.dep_ in ("attr", "pobj", "oprd") and verb.pos_ in ("VERB", "AUX")) or is_said_to_be:
        for role, words in _prepositions(verb).items():
            roles[role] = roles[role] or words
    return roles


def _bearers(noun: Token, sentence: Sentence) -> list[Token]:
    """The words for who or what is said to be this noun."""
    words = vocabulary()
    first, named = place_holder(noun), names_after(noun, sentence)
    head = first.head
    if first.dep_ == "appos" or (first.dep_ in ("compound", "nmod") and sentence.name(head)):
        return named or [head]
    if first.dep_ == "attr" and head.lemma_ in words.becoming_verbs:
        return named or subjects_of(head)
    if first.dep_ in SUBJECTS and head.lemma_ in ("be", "include"):
        return named or children(head, "attr", "dobj")
    if first.dep_ in ("oprd", "dobj") and head.lemma_ in ("elect", "appoint", "name", "make"):
        return named or (subjects_of(head) if _is_passive(head) else [])
    if first.dep_ == "pobj" and head.lower_ == "as" and head.head.pos_ in ("VERB", "AUX"):
        verb = head.head
        is_own = _is_passive(verb) or verb.lemma_ == "join" or not children(verb, "dobj")
        is_given = verb.lemma_ in ("hire", "appoint", "name", "elect", "employ", "recruit")
        return named or (subjects_of(verb) if is_own else children(verb, "dobj") if is_given else [])
    if first.dep_ in ("npadvmod", "advcl", "dep") and first.left_edge.i == 0:
        return named or children(head, *SUBJECTS)  # "A graduate of Oxford, she…"
    return named


def _prepositions(head: Token) -> Roles:
    roles: Roles = defaultdict(list)
    links = children(head, "prep", "agent", "dative")
    for link in (each for first in links for each in listed_with(first) if each.pos_ != "VERB"):
        if not children(link, "neg"):
            inner = [word for word in children(link, "pcomp", "prep") if word.pos_ == "ADP"]
            role = " ".join(word.lower_ for word in (link, *inner[:1]))
            roles[role] += [word for each in (link, *inner[:1]) for word in _objects(each)]
    return roles


def _objects(link: Token) -> list[Token]:
    gerunds = [word for word in children(link, "pcomp") if word.tag_ == "VBG"]
    # "By cool air moving inland" is by the air.
    return _each(children(link, "pobj") or [(children(word, "nsubj") or [word])[0] for word in gerunds])


def _widened(head: Token, roles: Roles, sentence: Sentence) -> Roles:
    """The parser often misplaces prepositions, so those up to the next clause are taken by position."""
    wide: Roles = defaultdict(list, {role: list(words) for role, words in roles.items()})
    for word in sentence.doc[head.i + 1 :]:
        is_verb = word.pos_ in ("VERB", "AUX") and word.dep_ != "amod" and word.lower_ not in _WITHIN_A_CLAUSE
        is_next_clause = word.dep_ in SUBJECTS and not head.is_ancestor(word)
        if is_verb or is_next_clause or word.lower_ in _AFTER_A_CLAUSE or word.tag_ in ("WP", "WDT", "WRB"):
            break
        name = sentence.name(word)
        if word.pos_ == "ADP" or word.dep_ == "agent":
            role = "subject" if word.lower_ == "by" and head.pos_ == "VERB" else word.lower_
            wide[role] += _each(children(word, "pobj"))
        elif name and name.kind == "date" and word.nbor(-1).pos_ != "ADP" and word.dep_ != "compound":
            wide["when"] += [word] if word.nbor(-1).lower_ not in ("the", "a") else []
    return wide


def _each(words: list[Token]) -> list[Token]:
    return [each for word in words for each in listed_with(word)]
