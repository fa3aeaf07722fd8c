"""The few passages that are worth a model's reading."""

import asyncio
from collections.abc import Mapping

from livingkb_answer.quote.context.surroundings import evidence_of
from livingkb_answer.quote.passages import CandidatePassage, Neighbour, readable_lines
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.vocabulary import Phrase, place_of
from livingkb_answer.quote.wording.word_forms import forms_of
from livingkb_contracts.knowledge.claims import Claim
from livingkb_knowledge.text.statement_units import heading_of
from livingkb_passages.index.search import Index, Wordings
from livingkb_runtime.excerpt_encoding import packed_vector
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.reader import Excerpt
from livingkb_store.graph.snapshot import Snapshot

_PASSAGES = 10
# What a point of BM25 is worth in cosine, and a synonym against the word itself.
_WORDS_WEIGHT, _SYNONYM_WEIGHT = 0.02, 0.8


async def passages_for(
    query: PassageQuery, index: Index, snapshot: Snapshot, settings: Settings, count: int = _PASSAGES
) -> list[CandidatePassage]:
    if not any(word.is_content for word in query.words):
        return []
    nearest = await asyncio.to_thread(_nearest, query, index, settings, count)
    trios = [
        (next(index.beside(each, -1), None), each, next(index.beside(each, 1), None)) for each in nearest
    ]
    found = await snapshot.claims({excerpt.claim for trio in trios for excerpt in trio if excerpt})
    claims, sources = {claim.id: claim for claim in found}, await snapshot.sources(found)
    passages = []
    for (before, excerpt, after), closeness in zip(trios, nearest.values(), strict=True):
        # A purge takes statements out of every revision.
        if statement := claims.get(excerpt.claim):
            evidence = evidence_of(excerpt, statement)
            headings = evidence.headings
            lines = readable_lines(statement.object.value)
            passage = CandidatePassage(
                statement,
                evidence,
                heading_of(sources[excerpt.source_id].title, headings),
                [line for line in lines if excerpt.start <= line.start < excerpt.end],
                closeness,
                before=_neighbour(before, headings, claims),
                after=_neighbour(after, headings, claims),
                title=sources[excerpt.source_id].title,
            )
            passages.append(passage)
    return [passage for passage in passages if passage.lines]


def _nearest(query: PassageQuery, index: Index, settings: Settings, count: int) -> dict[Excerpt, float]:
    """The best excerpts, with their cosines."""

    def is_another_way(phrase: Phrase) -> bool:
        return place_of(phrase, query.terms) is None and index.has(phrase)

    wordings = {query.text, query.reworded(is_another_way).text}
    vectors = [packed_vector(text, settings) for text in wordings]
    return index.nearest(vectors, _words_of(query), _WORDS_WEIGHT, count)


def _words_of(query: PassageQuery) -> list[Wordings]:
    """A word, its forms and its synonyms count once."""
    words: dict[str, Wordings] = {
        word.term: {(form,): 1.0 for form in forms_of(word.term)} for word in query.words if word.is_content
    }
    for each in query.rewordings:
        term = query.terms[each.first]
        words[term] = {**dict.fromkeys(each.others, _SYNONYM_WEIGHT), **words.get(term, {})}
    return list(words.values())


def _neighbour(
    excerpt: Excerpt | None, headings: tuple[str, ...], claims: Mapping[str, Claim]
) -> Neighbour | None:
    statement = claims.get(excerpt.claim) if excerpt else None
    if excerpt and statement and evidence_of(excerpt, statement).headings == headings:
        lines = readable_lines(statement.object.value)
        return Neighbour(statement, lines) if lines else None
    return None
