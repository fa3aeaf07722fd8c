"""Prose as the claims that its sentences assert."""

import re
from dataclasses import dataclass

from livingkb_contracts.claims import Evidence
from livingkb_contracts.sources import Passage, Prose
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.checking import Checker
from livingkb_extractor.prose.document import Document
from livingkb_extractor.prose.markup import PlainText, plain_texts, without_markup
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.noting import note_relations
from livingkb_extractor.prose.rules.relation import Relation
from livingkb_extractor.prose.splitting import Range, sentences

_RETRACTION = re.compile(
    r"(?:\w+,? )?(?:this|that|it)(?:,? \w+,?)?(?: is| was| proved| turned out to be|['’]s) "
    r"(?:\w+ )?(?:false|untrue|wrong|incorrect|not (?:true|so|the case|correct)"
    r"|a (?:myth|lie|hoax|mistake|rumou?r))",
    re.IGNORECASE,
)


@dataclass
class Paragraph:
    """A paragraph or a list's item."""

    passage: Passage
    plain: PlainText
    sentences: list[Range]
    # A rule read each of its sentences word for word, so an LLM has nothing to add.
    exhausted: bool = True

    @property
    def text(self) -> str:
        return self.plain.text

    @property
    def headings(self) -> tuple[str, ...]:
        return self.passage.headings


class Reading:
    """One part of a document, read by the rules when it is made. More can be added before `write`."""

    def __init__(self, prose: Prose, notebook: Notebook, models: Models) -> None:
        self._prose, self.notebook, self.models = prose, notebook, models
        self._checker = Checker(notebook.ontology, models)
        self._found: list[tuple[Relation, Evidence]] = []
        self.paragraphs = [
            Paragraph(passage, plain, list(sentences(plain.text)))
            for passage in prose.passages
            for plain in plain_texts(prose, passage)
        ]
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
        read = zip(paragraph.sentences, texts, document.read(texts), strict=True)
        for (first, last), sentence, (relations, word_for_word) in read:
            paragraph.exhausted &= word_for_word
            if _RETRACTION.match(paragraph.text[last : last + 100].lstrip()):
                continue
            vetoed = self._checker.vetoed(sentence, relations)
            for relation in relations:
                if relation in vetoed:
                    reason = f'its sentence does not bear it out: "{sentence}"'
                    self.notebook.quarantine(str(relation), paragraph.passage.locator, reason)
                else:
                    self.add(relation, paragraph, first, last)
