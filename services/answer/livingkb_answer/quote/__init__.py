"""Finding the approved statement that answers a question.

`retrieval` takes a few `passages` from the index, with the help of other `wording`. In `rerank` the local
models read those, `scoring` adds up what they find, and the `guards` refuse some. A close call gets a
`second_look`. `quoting` marks the key sentences of the best, and adds the `context` that it would mislead
without.
"""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from livingkb_answer.quote.findings import Finding, Quotation
from livingkb_contracts.knowledge.claims import Claim, Evidence
from livingkb_contracts.queries.retrieval import RetrievedPassage
from livingkb_knowledge.text.search_terms import terms
from livingkb_passages.index.follower import Follower
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Snapshot

if TYPE_CHECKING:
    from livingkb_answer.quote.passages import CandidatePassage

__all__ = ["Finding", "Quotation", "Statements"]

# The threads are shared with the embedded store's writes, which a crowd of questions must not hold up.
_QUESTIONS_AT_ONCE = 2
# The reranker is shown this many excerpts more than are wanted.
_SPARE = 10


class Statements:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._follower = Follower()
        self._turn = asyncio.Semaphore(_QUESTIONS_AT_ONCE)

    async def find(
        self, question: str, snapshot: Snapshot, *, quote: bool = True, focus: str = ""
    ) -> Finding:
        """Without `quote`, only the related statements. A quote must have the words of `focus`."""
        index = await self._follower.index_at(snapshot)
        if index is None:
            return Finding([], [])
        # Only now, so that a KB without statements loads no model, nor numpy.
        from livingkb_answer.quote import llm, quoting, rerank, retrieval, second_look
        from livingkb_answer.quote.context.surroundings import Surroundings
        from livingkb_answer.quote.questions import PassageQuery, without_courtesies
        from livingkb_answer.quote.wording.own_terms import own_terms

        question, judge = without_courtesies(question), rerank.Judge(self._settings)
        async with self._turn:
            query = await asyncio.to_thread(judge.query, question, index) if quote else PassageQuery(question)
            learned = await own_terms(query, index, snapshot)
            query = replace(query, learned=learned, required=frozenset(terms(focus)))
            passages = await retrieval.passages_for(query, index, snapshot, self._settings)
            ranked = await asyncio.to_thread(judge.rank, query, passages)
            verdicts = await asyncio.to_thread(judge.read, query, ranked) if quote else []
            verdicts = await asyncio.to_thread(second_look.reconsidered, query, verdicts, self._settings)
            quoter = quoting.Quoter(query, [each.passage for each in ranked], self._settings)
            quotations = await quoter.quotations(verdicts, Surroundings(index, snapshot))
        if quote and not quotations and (pick := await llm.picked(query, quoter.passages, self._settings)):
            quotations = await quoter.picked(*pick, Surroundings(index, snapshot))
        return Finding(quotations, quoting.related(rerank.near(query, ranked), quotations))

    async def around(self, evidence: Evidence, snapshot: Snapshot) -> Quotation | None:
        """The statement that holds the evidence's words, with those as its key. This needs no model."""
        index = await self._follower.index_at(snapshot)
        if index is None:
            return None
        from livingkb_answer.quote.context.surroundings import Surroundings

        found = await Surroundings(index, snapshot).holding(evidence)
        if found is None or (start := found.text.find(evidence.quote)) < 0:
            return None
        return Quotation(found.statement, [(start, start + len(evidence.quote))])

    async def retrieve(self, text: str, snapshot: Snapshot, limit: int) -> list[RetrievedPassage]:
        """The passages that bear most on the text, whether or not they answer it."""
        index = await self._follower.index_at(snapshot)
        if index is None:
            return []
        from livingkb_answer.quote import rerank, retrieval
        from livingkb_answer.quote.questions import PassageQuery
        from livingkb_answer.quote.ranked_passages import ranked_passages

        query = PassageQuery(text)
        async with self._turn:
            passages = await retrieval.passages_for(query, index, snapshot, self._settings, limit + _SPARE)
            ranked = await asyncio.to_thread(rerank.Judge(self._settings).rank, query, passages)
        return ranked_passages(ranked, await snapshot.sources(each.statement for each in passages))[:limit]

    async def passages(self, text: str, snapshot: Snapshot, count: int) -> list["CandidatePassage"]:
        """The excerpts that are nearest to the text by words and by meaning. No reranker reads them."""
        index = await self._follower.index_at(snapshot)
        if index is None:
            return []
        from livingkb_answer.quote import retrieval
        from livingkb_answer.quote.questions import PassageQuery

        return await retrieval.passages_for(PassageQuery(text), index, snapshot, self._settings, count)

    async def with_words(self, text: str, snapshot: Snapshot, limit: int) -> list[Claim]:
        """For a search box: the statements that have all the words. This needs no model."""
        index, words = await self._follower.index_at(snapshot), set(terms(text))
        if index is None or not words:
            return []
        ids = await asyncio.to_thread(index.claims_with_all, words, limit)
        found = {claim.id: claim for claim in await snapshot.claims(ids)}
        return [found[key] for key in ids if key in found]
