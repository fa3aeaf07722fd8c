"""Prose as the claims that its sentences assert."""

from collections.abc import Iterator

from livingkb_contracts.claims import Evidence
from livingkb_contracts.sources import Prose
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.checking import Checker
from livingkb_extractor.prose.document import Document
from livingkb_extractor.prose.markup import plain_texts
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.noting import note_relations
from livingkb_extractor.prose.rules.relation import Relation
from livingkb_extractor.prose.splitting import sentences


def read_prose(prose: Prose, notebook: Notebook, models: Models) -> None:
    checker = Checker(notebook.ontology, models)
    kept = []
    for relation, sentence, evidence in _relations(prose, notebook, models):
        if checker.bears_out(sentence, relation):
            kept.append((relation, evidence))
        else:
            notebook.quarantine(
                str(relation), evidence.locator, f'its sentence does not bear it out: "{sentence}"'
            )
    note_relations(kept, notebook)


def _relations(prose: Prose, notebook: Notebook, models: Models) -> Iterator[tuple[Relation, str, Evidence]]:
    document = Document(notebook.source.title, notebook.ontology, models)
    for passage in prose.passages:
        document.enter(passage.headings)
        for plain in plain_texts(prose, passage):
            for first, last in sentences(plain.text):
                sentence, (start, end) = plain.text[first:last], plain.source_span(first, last)
                evidence = notebook.evidence(prose.between(start, end), passage.locator, start=start, end=end)
                yield from ((relation, sentence, evidence) for relation in document.read(sentence))
