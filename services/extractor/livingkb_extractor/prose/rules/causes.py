"""Causes and effects, with whatever narrows them: "may cause tremor in mice"."""

from collections.abc import Iterator

from spacy.tokens import Token

from livingkb_english.word_lists import INDEFINITE_ARTICLES
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.modality.sentence import Stance, conditions, stance_of
from livingkb_extractor.prose.rules.phrasings import CAUSES, filling, phrasings_of
from livingkb_extractor.prose.rules.relation import ExtractedRelation
from livingkb_extractor.prose.syntax.frames import Frame
from livingkb_extractor.prose.syntax.grammar import antecedent, objects_of
from livingkb_extractor.prose.syntax.sentence import Sentence, children, is_alternative
from livingkb_extractor.prose.vocabulary import vocabulary


def causal(frame: Frame, references: References) -> Iterator[ExtractedRelation]:
    # "He" is not the cause in "he dived, resulting in bubbles", nor the effect in "it caused him to fall".
    is_clausal = frame.word.tag_ == "VBG" and frame.word.dep_ == "advcl"
    if is_clausal or any(children(verb, "aux") for verb in children(frame.word, "ccomp", "xcomp")):
        return
    if _is_about_a_clause(frame.word) or _is_owed(frame):
        return
    for phrasing in phrasings_of(frame):
        if references.sentence.directive and (phrasing.among or not _is_main_verb(frame)):
            continue
        if phrasing.property == CAUSES and (stance := stance_of(frame.word, references.sentence)):
            for cause in map(_spelled_out, filling(phrasing.subject, frame.roles)):
                for effect in filling(phrasing.value, frame.roles):
                    effect = _true_effect(_spelled_out(effect), frame.word)
                    if not phrasing.among or effect.lemma_ in vocabulary().effects:
                        yield from _relation(cause, effect, frame, stance, references)


def _is_main_verb(frame: Frame) -> bool:
    """Elsewhere in a rule, a cause only picks out cases: "Report any damage caused by an accident"."""
    return frame.is_verb and frame.word.dep_ == "ROOT"


def _is_about_a_clause(verb: Token) -> bool:
    """In "questioning old habits, which leads to progress", it is the questioning that leads there."""
    which = next((word for word in children(verb, "nsubj") if word.lower_ == "which" and word.i), None)
    if which is None or verb.dep_ != "relcl":
        return False
    noun, finite = verb.head, (*children(verb, "aux", "auxpass"), verb)[0]
    if noun.tag_ in ("NNS", "NNPS") and finite.tag_ == "VBZ":
        return True
    is_acted_on = noun.dep_ == "dobj" and noun.head.lemma_ not in ("cause", "produce", "have", "contain")
    return which.nbor(-1).text == "," and is_acted_on and verb.lemma_ in ("lead", "result", "contribute")


def _is_owed(frame: Frame) -> bool:
    """ "Timesheets are due to your manager on Monday" names no cause."""
    if frame.lemma != "due":
        return False
    words = vocabulary()
    if any(word.lemma_ in words.owed_nouns for each in frame.roles["subject"] for word in each.subtree):
        return True
    is_timed = any(
        word.lower_ in words.times or word.lower_ in ("by", "within", "before")
        for word in frame.word.doc[frame.word.i :]
    )
    is_effect = any(word.lemma_ in words.effects for word in frame.roles["subject"])
    return not is_effect and (is_timed or any(words.is_role(word.lemma_) for word in frame.roles["to"]))


def _is_whole(word: Token, term: Term, sentence: Sentence) -> bool:
    """Its label leaves out nothing that the sentence says of it, and is true of no one's in particular."""
    written = sentence.phrase(word) if not word.conjuncts else term.written
    words, rest = vocabulary(), written.replace(term.written, "", 1).split()
    limits = children(word, "poss", "relcl", "acl", "nummod") or word.lemma_ in words.vague_nouns
    is_appraised = any(
        each.tag_ == "JJR" or each.lower_ in words.appraising_adjectives for each in word.lefts
    )
    return not (limits or is_appraised) and all(each.lower() in INDEFINITE_ARTICLES for each in rest)


def _relation(
    cause: Token, effect: Token, frame: Frame, stance: Stance, references: References
) -> Iterator[ExtractedRelation]:
    sentence = references.sentence
    words = [cause, effect]
    first, second = (references.term(word) for word in words)
    if not first or not second or first.label == second.label or "date" in (first.kind, second.kind):
        return
    # "The road leads to Kelby", "the report is due to Peter Voss".
    if second.kind in ("place", "person", "organization") or (frame.lemma, first.kind) == ("due", "person"):
        return
    if any(
        word.lemma_ in vocabulary().vague_nouns and not children(word, "prep", "compound", "amod")
        for word in words
    ):
        return
    # "It may result in your request getting rejected" does not cause a request.
    if frame.word.i < effect.i and (effect.dep_ == "nsubj" or _is_doing(effect)):
        return
    is_general = _is_general(frame.word, words, stance, sentence)
    is_whole = _is_whole(cause, first, sentence) and _is_whole(effect, second, sentence)
    # "Changes trigger a review" and "donations contribute to charity" describe a procedure.
    is_causal = frame.lemma == "cause" or effect.lemma_ in vocabulary().effects
    if sentence.directive and not (is_general and is_whole and is_causal):
        return
    if is_general:
        qualifier = stance.qualifier(sentence, conditions(frame.word, words))
    else:
        # One storm's damage is no law about storms, so the claim keeps the words that tie it down.
        listed = [each for word in words for each in (word, *word.conjuncts)]
        edges = [*(word.left_edge for word in listed), *listed, frame.word, *stance.hedges]
        edges += [word.right_edge for word in conditions(frame.word, words) if word.dep_ == "prep"]
        qualifier = sentence.written(min(edges, key=lambda word: word.i), max(edges, key=lambda word: word.i))
    verb = "caused" if stance.past or frame.word.tag_ == "VBN" else "can cause" if qualifier else "causes"
    the = ["the " if children(word, "det", "poss") and not sentence.name(word) else "" for word in words]
    wording = f"{the[0]}{{subject}} {verb} {the[1]}{{object}}."
    yield ExtractedRelation(first, CAUSES, second, stance.negated, qualifier, wording=wording)


def _is_doing(noun: Token) -> bool:
    return noun.dep_ == "pobj" and any(w.tag_ == "VBG" and w.i == noun.i + 1 for w in children(noun, "acl"))


def _spelled_out(word: Token) -> Token:
    noun = antecedent(word) if word.tag_ in ("WDT", "WP") else None
    word = word if noun is None else noun
    if noun is not None and noun.dep_ == "attr":  # "Germs are organisms that cause disease."
        word = next((each for each in children(noun.head, "nsubj") if each.pos_ != "PRON"), word)
    if word.lemma_ in vocabulary().measure_nouns or word.like_num or word.text == "%":
        inner = objects_of(word, "of")
        return _spelled_out(inner[0]) if inner else word
    return word


def _true_effect(noun: Token, verb: Token) -> Token:
    """In "a rise in the acidity of the seas caused by rain" the parser hangs the verb on the nearest noun."""
    chain = [noun]
    while verb.dep_ in ("acl", "relcl") and chain[-1].dep_ == "pobj" and chain[-1].head.head.pos_ == "NOUN":
        chain.append(chain[-1].head.head)
    likely = [word for word in chain if word.lemma_ in vocabulary().effects]
    return likely[0] if likely else chain[1] if len(chain) > 1 and noun.head.lower_ == "of" else noun


def _is_general(anchor: Token, ends: list[Token], stance: Stance, sentence: Sentence) -> bool:
    if any(map(is_alternative, ends)) or any(word.lower_ in ("together", "combined") for word in anchor.doc):
        return False
    if all(sentence.name(word) for word in ends):
        return True
    clause = anchor if anchor.pos_ == "VERB" else anchor.head
    limits = [
        child
        for word in ends
        if not sentence.name(word)
        for child in word.children
        if (child.dep_ == "det" and child.lower_ not in (*INDEFINITE_ARTICLES, "all", "every"))
        or child.dep_ in ("poss", "nummod", "relcl")
        or child.tag_ == "JJR"
        or child.lower_ in ("many", "most", "several", "few", "other", "such", "certain")
    ]
    return not (stance.past or limits) and clause.dep_ in ("ROOT", "conj", "ccomp")
