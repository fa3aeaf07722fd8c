"""Reading and changing the ontology."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from livingkb.api.session import Location, Session
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.ontology.model import Ontology


class Declaring(Session):
    async def ontology(self) -> Ontology:
        return await self._backend.answerer.ontology()

    async def apply_ontology(
        self, change: Location | Ontology | Mapping[str, Any], *, approve: bool = False
    ) -> Diff:
        """Propose the declarations of an ontology, or of a YAML or JSON file."""
        if isinstance(change, Mapping):
            change = self._checked(Ontology, dict(change))
        elif not isinstance(change, Ontology):
            from livingkb_documents.encoding import Text
            from livingkb_documents.readers.ontology import read_ontology

            with self._opened(change) as file:
                text = Text(file).whole()
            change = read_ontology(text, self._limits, as_json=Path(change).suffix.lower() == ".json")
        return await self._follow(await self._backend.desk.change_ontology(change), approve=approve)

    async def pin(self, question: str, statement_id: str | None, *, approve: bool = False) -> Diff:
        """Propose that an approved statement answers the question. None removes the pin."""
        return await self.apply_ontology({"pins": {question: statement_id}}, approve=approve)

    async def synonym(self, word: str, meaning: str | None, *, approve: bool = False) -> Diff:
        """Propose that a word or phrase in a question is read as another. None removes the synonym."""
        return await self.apply_ontology({"synonyms": {word: meaning}}, approve=approve)
