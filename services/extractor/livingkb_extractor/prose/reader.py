"""Prose as the claims that its sentences assert."""

from collections.abc import Iterator
from dataclasses import dataclass

from livingkb_contracts.claims import Evidence
from livingkb_contracts.sources import Passage, Prose
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.checking import Checker
from livingkb_extractor.prose.context import asserted, is_suspended
from livingkb_extractor.prose.document import Document
from livingkb_extractor.prose.markup import PlainText, plain_texts, without_markup
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.noting import note_relations
from livingkb_extractor.prose.rules.relation import Relation
from livingkb_knowledge.splitting import Range, sentences

# A sentence that gives more is a list that was misread, and checking each would take long.
_MOST_RELATIONS = 40


@dataclass
class Paragraph:
    """A paragraph or a list's item."""

    passage: Passage
    plain: PlainText
    sentences: list[Range]
    # For each sentence, whether the text round it lets it stand.
    asserted: list[bool]
    # A rule read each of its sentences word for word, so an LLM has nothing to add.
    exhausted: bool = True

    @property
    def text(self) -> str:
        return self.plain.text

    @property
    def headings(self) -> tuple[str, ...]:
        return self.passage.headings


def _paragraphs(prose: Prose) -> Iterator[Paragraph]:
    lead_in = prose.earlier[-1] if prose.earlier else ""
    for passage in prose.passages:
        suspended, last_sentence = is_suspended(passage.headings, lead_in), ""
        for plain in plain_texts(prose, passage):
            ranges = list(sentences(plain.text))
            standing = [stands and not suspended for stands in asserted(plain.text, ranges)]
            yield Paragraph(passage, plain, ranges, standing)
            last_sentence = plain.text[ranges[-1][0] :].strip() if ranges else ""
        lead_in = last_sentence


class Reading:
    """One part of a document, read by the rules when it is made. More can be added before `write`."""

    def __init__(self, prose: Prose, notebook: Notebook, models: Models) -> None:
        self._prose, self.notebook, self.models = prose, notebook, models
        self._checker = Checker(notebook.ontology, models)
        self._found: list[tuple[Relation, Evidence]] = []
        self.paragraphs = list(_paragraphs(prose))
        with models.parsing():
            document = Document(notebook.source.title, notebook.ontology, models)
            self._recall(document)
            for paragraph in self.paragraphs:
                self._read(paragraph, document)
        self.cast = document.cast

    def has(self, relation: Relation) -> bool:
        return any(str(known).casefold() == str(relation).casefold() for known, _ in self._found)

    def add(self, relation: Relation, paragraph: Paragraph, first: int, last: int) -> None:
        start, end = paragraph.plain.source_span(first, last)
        quote, locator = self._prose.between(start, end), paragraph.passage.locator
        self._found.append((relation, self.notebook.evidence(quote, locator, start=start, end=end)))

    def write(self) -> None:
        note_relations(self._found, self.notebook)

    def _recall(self, document: Document) -> None:
        """Read what came in earlier parts for its names alone."""
        document.enter(self._prose.passages[0].headings)
        for text in map(without_markup, self._prose.earlier):
            for first, last in sentences(text):
                document.recall(text[first:last])

    def _read(self, paragraph: Paragraph, document: Document) -> None:
        document.enter(paragraph.headings)
        texts = [paragraph.text[first:last] for first, last in paragraph.sentences]
        read = zip(paragraph.sentences, paragraph.asserted, document.read(texts), strict=True)
        for (first, last), stands, (relations, word_for_word) in read:
            paragraph.exhausted &= word_for_word
            if stands and len(relations) <= _MOST_RELATIONS:
                self._keep(relations, paragraph, first, last)

    def _keep(self, relations: list[Relation], paragraph: Paragraph, first: int, last: int) -> None:
        sentence, locator = paragraph.text[first:last], paragraph.passage.locator
        vetoed = self._checker.vetoed(sentence, relations)
        for relation in relations:
            names = [
                relation.subject.label,
                "" if relation.property == "short_answer" else relation.object.label,
            ]
            if max(map(len, names)) > self.models.settings.max_label_chars:
                reason = "a name in it is too long (LIVINGKB_MAX_LABEL_CHARS)"
                self.notebook.quarantine(sentence, locator, reason)
            elif relation in vetoed:
                self.notebook.quarantine(
                    str(relation), locator, f'its sentence does not bear it out: "{sentence}"'
                )
            else:
                self.add(relation, paragraph, first, last)
