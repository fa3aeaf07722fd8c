"""Prose as statements, and as the claims that its sentences plainly assert."""

import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Span

from livingkb_contracts.base import digest
from livingkb_contracts.claims import ALIAS, DOCUMENT, STATEMENT, THING, Evidence, Value
from livingkb_contracts.guardrails import submission_evidence
from livingkb_contracts.ontology import LITERAL_KINDS
from livingkb_contracts.sources import Passage, Prose
from livingkb_extractor.facts import implied_owner
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.markup import PlainText, plain_texts
from livingkb_extractor.prose.phrases import acronyms
from livingkb_extractor.prose.relations import Relation, relations
from livingkb_knowledge.names import exact_key, words

_POSSESSIVE = re.compile(r"['’]s\b")


def read_prose(prose: Prose, notebook: Notebook, english: Language) -> None:
    passages = [] if prose.statements_only else prose.passages
    texts = [(passage, text) for passage in passages for text in plain_texts(prose, passage)]
    parsed = english.pipe(text.text for _, text in texts)
    sentences = [
        (passage, text, sentence)
        for (passage, text), document in zip(texts, parsed, strict=True)
        for sentence in document.sents
    ]
    reader = _Reader(prose, notebook)
    for passage, text, sentence in sentences:
        reader.learn_acronyms(sentence, reader.quote(passage, text, sentence))
    found = [
        (relation, reader.quote(passage, text, sentence))
        for passage, text, sentence in sentences
        for relation in relations(sentence, notebook.ontology)
    ]
    for relation, _ in found:
        reader.learn_types(relation)
    for relation, evidence in found:
        reader.note(relation, evidence)
    reader.note_statements()


class _Reader:
    def __init__(self, prose: Prose, notebook: Notebook) -> None:
        self._prose, self._notebook = prose, notebook
        # By each spelling of a name that has two: the one to use, the other, and where they stand together.
        self._twins: dict[str, tuple[str, str, Evidence]] = {}
        self._types: dict[str, str] = {}
        self._refs: dict[str, str] = {}
        self._summarised: set[str] = set()

    def quote(self, passage: Passage, text: PlainText, sentence: Span) -> Evidence:
        start, end = text.source_span(sentence.start_char, sentence.end_char)
        return self._notebook.evidence(
            self._prose.between(start, end), passage.locator, start=start, end=end
        )

    def learn_acronyms(self, sentence: Span, evidence: Evidence) -> None:
        for long, short in acronyms(sentence):
            pair = (short, long) if short == self._notebook.source.title else (long, short)
            for name in pair:
                self._twins.setdefault(exact_key(name), (*pair, evidence))

    def learn_types(self, relation: Relation) -> None:
        """In one text a name means one thing, of the type that its first telling relation implies."""
        ontology = self._notebook.ontology
        owner, value = (
            implied_owner(relation.property, ontology),
            ontology.properties[relation.property].value,
        )
        for name, type_name in ((relation.subject, owner), (relation.object, value)):
            if type_name in ontology.types and type_name != THING:
                self._types.setdefault(self._key(name), type_name)

    def note(self, relation: Relation, evidence: Evidence) -> None:
        name, key = relation.property, self._key(relation.subject)
        if name == "short_answer":
            if key in self._summarised:
                return
            self._summarised.add(key)
        if name == "is_a" and self._types.get(key, "Person" if relation.personal else THING) == "Person":
            name = "occupations"
        elif name == "is_a" and relation.past:
            return
        subject = self._entity(relation.subject, evidence)
        if self._notebook.ontology.properties[name].value in LITERAL_KINDS:
            target = self._notebook.value(relation.object, name, evidence)
        else:
            target = Value(kind="entity", value=self._entity(relation.object, evidence))
        details = {
            "subject_mention": relation.subject,
            "object_mention": relation.object,
            "qualifier": relation.qualifier,
        }
        self._notebook.claim(
            subject, name, target, evidence.model_copy(update=details), negated=relation.negated
        )

    def note_statements(self) -> None:
        source = self._notebook.source
        document = self._notebook.mention(
            source.title or "Untitled document",
            submission_evidence(source),
            DOCUMENT,
            stated=True,
            wanted_id=f"document_{digest(source.id)[:12]}",
        )
        for passage in self._prose.passages:
            text = self._prose.between(passage.start, passage.end)
            evidence = self._notebook.evidence(
                text,
                passage.locator,
                start=passage.start,
                end=passage.end,
                headings=passage.headings,
                mentions=tuple(dict.fromkeys(self._mentioned_in(text))),
            )
            self._notebook.claim(document, STATEMENT, Value(value=text), evidence)

    def _label(self, name: str) -> str:
        twin = self._twins.get(exact_key(name))
        return twin[0] if twin else name

    def _key(self, name: str) -> str:
        return exact_key(self._label(name))

    def _entity(self, name: str, evidence: Evidence) -> str:
        label = self._label(name)
        ref = self._notebook.mention(label, evidence, self._types.get(self._key(name), THING))
        twin = self._twins.get(exact_key(name))
        if twin and label not in self._refs:
            self._notebook.claim(ref, ALIAS, Value(value=twin[1]), twin[2])
            self._refs[twin[1]] = ref
        self._refs.setdefault(label, ref)
        return ref

    def _mentioned_in(self, text: str) -> Iterator[str]:
        spaced = _spaced(text)
        return (ref for name, ref in self._refs.items() if _spaced(name) in spaced)


def _spaced(text: str) -> str:
    """Words between spaces, so that a name is only ever found whole."""
    return " ".join(["", *words(_POSSESSIVE.sub("", text)), ""])
