"""Properties that a user declared, read by their `says` sentences alone.

A sentence gives one if it follows a `says` word for word, if it has the same frame ("Payments owns billing"
for "{subject} is owned by {object}"), or if the entailment model is sure that it says the same.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice

from spacy.tokens import Token

from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_english.tokens import without_article
from livingkb_extractor.prose.entailment_filter import hypothesis
from livingkb_extractor.prose.mentions.coreference import References, Term
from livingkb_extractor.prose.modality.sentence import Stance, conditions, is_doubted, roughly, stance_of
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.rules.arguments import read_declared_end
from livingkb_extractor.prose.rules.generics import is_bare
from livingkb_extractor.prose.rules.periods import Period, period_of
from livingkb_extractor.prose.rules.phrasings import is_narrowed
from livingkb_extractor.prose.rules.relation import ExtractedRelation, one_qualifier, text_term
from livingkb_extractor.prose.rules.says_patterns import Saying, declared_sayings, places
from livingkb_extractor.prose.syntax.frames import NAME, Frame
from livingkb_extractor.prose.syntax.sentence import Sentence
from livingkb_knowledge.values.literals import read_value

# Asked blindly, the entailment model agrees to much, so a paraphrase needs it to be sure, and sure one way.
# It finds it likely that "A surpasses B" says "A replaces B".
_SURE = 0.97
_LIKELY = 0.9
_PAIRS_PER_FRAME = 3
_SAYINGS_PER_PAIR = 4
_LONGEST_BARE_WORDS = 4
_NO_VALUE = ("unknown", "unclear", "undecided", "missing", "hand", "mistake", "default", "design")
_LIMITING = ("in", "for", "at", "under", "during", "on", "among")
_LISTED = re.compile(r",? and |, ")


@dataclass(frozen=True)
class DeclaredProperties:
    ontology: Ontology
    models: Models
    sayings: list[Saying]

    @classmethod
    def of(cls, ontology: Ontology, models: Models) -> "DeclaredProperties":
        return cls(ontology, models, list(declared_sayings(ontology, models)))

    def word_for_word(self, references: References) -> Iterator[ExtractedRelation]:
        text = references.sentence.text
        for saying in self.sayings if not is_doubted(text) else ():
            if match := saying.pattern.fullmatch(text):
                declared = self.ontology.properties[saying.property]
                subject = _bare_term(match["subject"], "Thing", references)
                is_one = declared.one or any(
                    name.text == match["object"] for name in references.sentence.names
                )
                listed = [match["object"]] if is_one else _LISTED.split(match["object"])
                values = [_bare_term(each, declared.value, references) for each in listed]
                if subject and all(values):
                    yield from (
                        ExtractedRelation(subject, saying.property, each, literal=True)
                        for each in values
                        if each
                    )

    def in_frame(self, frame: Frame, references: References, *, known: bool) -> Iterator[ExtractedRelation]:
        """`known` says that a bundled phrasing has read this frame, so it is no paraphrase of another."""
        stance = stance_of(frame.word, references.sentence) if self.sayings else None
        if stance is None or (stance.negated and is_narrowed(frame)) or frame.lemma == NAME:
            return
        found = list(self._same_frame(frame, references))
        is_own_word = any(word.lemma_ == frame.lemma for saying in self.sayings for word in saying.words)
        if not (found or (known and not is_own_word) or stance.negated):
            found = list(self._paraphrases(frame, references))
        for relation in found:
            period = self._period(relation, frame, stance, references.sentence)
            is_history = any(saying.template == relation.wording and saying.past for saying in self.sayings)
            own = period.settling(replace(stance, past=stance.past and not is_history))
            remarks = (_qualifier(frame, own, references), relation.qualifier)
            yield replace(
                relation,
                negated=stance.negated,
                qualifier=one_qualifier(*dict.fromkeys(remarks)),
                valid_from=period.start,
                valid_to=period.end,
            )

    def _period(
        self, relation: ExtractedRelation, frame: Frame, stance: Stance, sentence: Sentence
    ) -> Period:
        """A start alone is kept only where values change, since no rule builds on a claim with a period."""
        declared = self.ontology.properties[relation.property]
        written = (relation.subject.written, relation.object.written)
        ends = [word for _, word in places(frame) if any(w.endswith(sentence.written(word)) for w in written)]
        if declared.value == "date" or any(word.conjuncts for word in ends):
            return Period()
        period = period_of(frame, ends, stance, sentence)
        return period if period.end or declared.changes_over_time else Period()

    def _same_frame(self, frame: Frame, references: References) -> Iterator[ExtractedRelation]:
        lemmas = {word.lemma_ for word in references.sentence.doc}
        for saying in self.sayings:
            for shape in saying.shapes:
                if shape.lemma == frame.lemma and shape.beside <= lemmas:
                    filled = list(places(frame))
                    subjects = [word for place, word in filled if place == shape.subject]
                    values = [word for place, word in filled if place == shape.value]
                    for pair in ((subject, value) for subject in subjects for value in values):
                        yield from self._relation(saying, *pair, references, loosely=True)

    def _paraphrases(self, frame: Frame, references: References) -> Iterator[ExtractedRelation]:
        filled = {
            word.i: (place, word) for place, word in reversed(list(places(frame))) if " > " not in place
        }
        things = [pair for pair in filled.values() if read_declared_end(pair[1], "Thing", references)]
        pairs = ((a, b) for (one, a), (other, b) in combinations(things, 2) if one != other)
        likeliest = sorted(self.sayings, key=lambda saying: -saying.likeness(frame.word))[:_SAYINGS_PER_PAIR]
        for first, second in islice(pairs, _PAIRS_PER_FRAME):
            scored = [
                (self._support(relation, references), relation)
                for saying in likeliest
                for ends in ((first, second), (second, first))
                for relation in self._relation(saying, *ends, references)
            ]
            support, best = max(scored, key=lambda item: item[0], default=(0, None))
            likely = [relation.property for score, relation in scored if score >= _LIKELY]
            if best and support >= _SURE and likely.count(best.property) == 1:
                yield replace(best, literal=True)

    def _support(self, relation: ExtractedRelation, references: References) -> float:
        return self.models.support(references.sentence.text, hypothesis(relation, self.ontology)) or 0

    def _relation(
        self, saying: Saying, first: Token, second: Token, references: References, *, loosely: bool = False
    ) -> Iterator[ExtractedRelation]:
        declared = self.ontology.properties[saying.property]
        subject = read_declared_end(
            first, self._bundled(declared.of[0]), references, declared.of[0], loosely=loosely
        )
        value = read_declared_end(
            second, self._bundled(declared.value), references, declared.value, loosely=loosely
        )
        if subject and value and value.label.lower() not in _NO_VALUE and subject.label != value.label:
            sentence = references.sentence
            # "80 hours in newborns" is not "80 hours".
            verb = next((word for word in second.ancestors if word.pos_ in ("VERB", "AUX")), second)
            limits = [
                word
                for word in conditions(verb, (first, second))
                if word.dep_ == "prep" and word.lower_ in _LIMITING
            ]
            limit = None if saying.past else Stance().qualifier(sentence, limits)
            qualifier = one_qualifier(roughly(value.written, sentence), limit)
            yield ExtractedRelation(
                subject, saying.property, value, qualifier=qualifier, wording=saying.template
            )

    def _bundled(self, type_name: str) -> str:
        """The nearest type that the name finder can tell."""
        if type_name in LITERAL_KINDS:
            return type_name
        told = (
            name for name in self.ontology.lineage(type_name) if name in ("Person", "Place", "Organization")
        )
        return next(told, "Thing" if type_name == "Thing" else "Concept")


def _qualifier(frame: Frame, stance: Stance, references: References) -> str | None:
    """The past tense is kept, so that nothing says that it is still so."""
    sentence = references.sentence
    tenses = [word for word in frame.word.lefts if word.lower_ in ("was", "were")]
    past = sentence.written(tenses[0] if tenses else frame.word) if stance.past else None
    return one_qualifier(past, stance.qualifier(sentence))


def _bare_term(text: str, kind: str, references: References) -> Term | None:
    label = without_article(text, any_case=True)
    name = next((name for name in references.sentence.names if name.text == label), None)
    if name and name.kind != "date" and kind not in LITERAL_KINDS:
        return references.of_name(name)
    words = label.lower().split()
    has_more = re.search(r",(?!\d)|[;:()\"]", label) or len(words) > _LONGEST_BARE_WORDS
    # "Type 2 diabetes" and "4 g a day" are one value each.
    is_plain = is_bare(" ".join(word for word in words if word not in ("a", "per", "type")))
    if kind == "date":
        return text_term(text) if read_value(text, kind).kind == kind else None
    if (
        (not name and (has_more or not is_plain))
        or label.lower() in _NO_VALUE
        or (name and name.kind == "date" and kind == "text")
    ):
        return None
    if kind in LITERAL_KINDS:
        return text_term(label) if read_value(label, kind).kind == kind else None
    is_anaphor = label != text and label.islower() and label.isalpha()  # "the service"
    return None if is_anaphor or label.isdigit() else references.introduce(label)
