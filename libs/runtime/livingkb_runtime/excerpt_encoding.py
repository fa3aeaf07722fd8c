"""How statements are indexed: commit packs their words and meaning, and answer packs a question alike.

This is done at commit, so vectors are in no message and no digest, and nothing rejected is ever embedded.
"""

import asyncio
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping

from livingkb_contracts.knowledge.claims import STATEMENT, Claim, Source
from livingkb_knowledge.text.search_terms import terms
from livingkb_knowledge.text.statement_units import heading_of, lines_of, runs_of
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.reader import Excerpt
from livingkb_store.graph.reassign_ids import excerpt_id

# What the largest part of a packed vector is scaled to.
_BYTE = 127


async def excerpts_of(
    claims: Iterable[Claim], sources: Mapping[str, Source], settings: Settings
) -> list[Excerpt]:
    """`sources` has, by id, the source of each statement's evidence."""
    statements = [claim for claim in claims if claim.property == STATEMENT and claim.asserted]
    if not statements:
        return []
    titles = {source_id: source.title for source_id, source in sources.items()}
    found = (
        excerpt._replace(vector=packed_vector(text, settings))
        for claim in statements
        for excerpt, text in unembedded_excerpts(claim, titles)
    )
    return await asyncio.to_thread(lambda: list({excerpt.id: excerpt for excerpt in found}.values()))


def word_code(term: str) -> int:
    return zlib.crc32(term.encode())


def packed_words(text: str) -> bytes:
    """Four bytes for each word, little-endian and sorted."""
    codes = sorted(map(word_code, terms(text)))
    return struct.pack(f"<{len(codes)}I", *codes)


def packed_vector(text: str, settings: Settings) -> bytes:
    """A signed byte for each dimension."""
    from livingkb_models.embedder import load_embedder

    vector = load_embedder(settings.models_dir, settings.model_threads).embed(text)
    return bytes((vector * (_BYTE / abs(vector).max())).round().astype("int8").tobytes())


def unembedded_excerpts(claim: Claim, titles: Mapping[str, str | None]) -> Iterator[tuple[Excerpt, str]]:
    """A statement's excerpts, each with the text of which its vector is to be made. This needs no model."""
    runs = list(runs_of(lines_of(claim.object.value)))
    for evidence in claim.evidence:
        evidence_id = evidence.id_for(claim.id)
        heading = heading_of(titles[evidence.source_id], evidence.headings)
        for run in runs:
            text = f"{heading}: {' '.join(line.text for line in run)}"
            excerpt = Excerpt(
                id=excerpt_id(evidence_id, run[0].start),
                evidence=evidence_id,
                claim=claim.id,
                source_id=evidence.source_id,
                place=evidence.start or 0,
                start=run[0].start,
                end=run[-1].end,
                words=packed_words(text),
                vector=b"",
            )
            yield excerpt, text
