"""Asking the LLM for the claims in some passages. Replies are kept, so no text is paid for twice."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.findings import Suggestion, Suggestions
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import Source
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.validation import clean_tree, validated
from livingkb_extractor.prose.paragraphs import Paragraph
from livingkb_models.llm import LLM, LLMFailure
from livingkb_runtime.settings.model import Settings
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.tombstones import Tombstones

_CHARS_PER_REQUEST = 3_000
_PARAGRAPHS_PER_REQUEST = 4


@dataclass(frozen=True)
class Asker:
    llm: LLM
    diff_repo: DiffRepository
    settings: Settings

    def terms(self, ontology: Ontology) -> str:
        """A digest of all that a reply depends on, besides the text."""
        return digest(self.llm.url, self.llm.model, _instructions(ontology))

    async def suggestions(
        self, source: Source, paragraphs: Sequence[Paragraph], ontology: Ontology
    ) -> tuple[list[Suggestion], int]:
        """With the tokens that they cost, which are none if they were kept."""
        instructions, schema = _instructions(ontology), _schema(ontology)
        passages = [{"headings": each.headings, "text": each.text} for each in paragraphs]
        text = json.dumps({"title": source.title, "passages": passages}, ensure_ascii=False)
        request = digest(self.llm.url, self.llm.model, instructions, text)
        shelf = self.diff_repo.suggestions(request)
        if await shelf.has(0):
            return (await shelf.get(0)).claims, 0
        complete = self.llm.complete_unless_down if self.settings.llm_wait_out_outages else self.llm.complete
        reply = await complete(instructions, text, schema)
        try:
            found = validated(Suggestions, clean_tree(reply.data, self.settings, "it"), "it", "ignore")
        except InvalidInput as error:
            raise LLMFailure(f"the LLM's reply does not follow the schema: {error}") from error
        await Tombstones(self.diff_repo).keep_reply(source, request, found)
        return found.claims, reply.tokens


def requests(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """A paragraph's hash ends a group, so that an edit to one leaves the other groups as they were."""
    group: list[Paragraph] = []
    for paragraph in paragraphs:
        if group and sum(len(each.text) for each in (*group, paragraph)) > _CHARS_PER_REQUEST:
            yield group
            group = []
        group.append(paragraph)
        if zlib.crc32(paragraph.text.encode()) % _PARAGRAPHS_PER_REQUEST == 0:
            yield group
            group = []
    if group:
        yield group


def askable(ontology: Ontology) -> list[str]:
    """Summaries and assessments are for people to set."""
    return [name for name, declared in ontology.properties.items() if declared.field in (None, "labels")]


def _instructions(ontology: Ontology) -> str:
    lines = [files(__package__).joinpath("extract_claims.txt").read_text(encoding="utf-8").rstrip()]
    for name in askable(ontology):
        declared = ontology.properties[name]
        lines.append(
            f"{name} ({' or '.join(declared.of)} -> {declared.value}) {''.join(declared.says[:1])}".strip()
        )
    return "\n".join(lines)


def _schema(ontology: Ontology) -> dict[str, Any]:
    fields = {
        "subject": {"type": "string"},
        "property": {"type": "string", "enum": askable(ontology)},
        "object": {"type": "string"},
        "negated": {"type": "boolean"},
        "qualifier": {"type": ["string", "null"]},
        "quote": {"type": "string"},
    }
    return _closed({"claims": {"type": "array", "items": _closed(fields)}})


def _closed(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
