"""Retrieving passages from a large KB, turn about with one of 10,000 excerpts, and beside the exact search.

A retrieval is all that a quoted answer does before its rerankers: following commits, looking up the KB's own
terms, embedding the question, searching by words and by meaning, and reading the ten passages.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from time import perf_counter, process_time
from typing import Any, TypeVar
from unittest.mock import patch

from benchmarks import rigs
from benchmarks.speed.excerpts import PER_SOURCE, Corpus, Made, corpus_of
from benchmarks.speed.measures import Workshop
from deploy import servers
from deploy.processes import LOOPBACK, free_ports, stop_all
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.retrieval import passages_for
from livingkb_answer.quote.wording.own_terms import own_terms
from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import STATEMENT, Claim, Evidence, Source, Value, document_id
from livingkb_passages.index import search
from livingkb_passages.index.follower import Follower
from livingkb_runtime.excerpt_encoding import packed_vector
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.changes import Entries
from livingkb_store.graph.reader import Excerpt, Revision
from livingkb_store.graph.reassign_ids import excerpt_id
from livingkb_store.graph.snapshot import Graph, Snapshot
from livingkb_store.graph.writer import GraphChange
from livingkb_store.neo4j import open_neo4j
from livingkb_store.sqlite import open_sqlite
from livingkb_store.stores import Store

T = TypeVar("T")
Opener = Callable[[], AbstractAsyncContextManager[Store]]
Found = set[tuple[str, int | None]]

_SMALL, _MOST_SENTENCES, _SOURCES_PER_COMMIT = 10_000, 20_000, 40
# The exact search is slow, so in all but the first case it gets only one question in so many.
_CHECK_EVERY, _COMMITS = 5, 60
_AFTER_A_COMMIT = "right after a commit"


class _Kb:
    """Its sources are in ten folders, and every fourth has an audience."""

    def __init__(self, store: Store) -> None:
        self.store, self.graph, self.follower = store, Graph(store.reader), Follower()
        self.settings = Settings.from_environment()

    async def commit(self, first: int, made: Iterable[Made], ending: Sequence[Claim] = ()) -> None:
        """It is written through the store's port, since embedding so many texts would take hours."""
        sources, claims, excerpts = [], [], []
        for number, own in enumerate(batched(made, PER_SOURCE), start=first):
            key = _source_id(number)
            sources.append(Source(id=key, version=1, audience="staff" if number % 4 == 3 else None))
            for line, (text, words, vector) in enumerate(own):
                place = 2_000 * line
                said = Evidence(source_id=key, version=1, quote=text, start=place, locator=f"line {line}")
                claim = Claim(
                    subject=document_id(key), property=STATEMENT, object=Value(value=text), evidence=(said,)
                )
                evidence = said.id_for(claim.id)
                claims.append(claim)
                ids = excerpt_id(evidence, 0), evidence, claim.id, key
                excerpts.append(Excerpt(*ids, place, 0, len(text), words, vector))
        at = (await self.store.reader.head()).revision + 1
        revision = Revision(number=at, diff_id=f"d{at}", attempt=1, step=0, steps=1, time=f"{at:012}")
        opening, closing = Entries(claims=claims, sources=sources), Entries(claims=[*ending]).endings()
        await self.store.writer.apply(GraphChange(revision, opening, closing, excerpts))

    async def replace_a_source(self, number: int, made: Iterable[Made]) -> Snapshot:
        old = await (await self.graph.snapshot()).claims_about([document_id(_source_id(number))])
        await self.commit(-1 - number, made, old)
        return await self.graph.snapshot()

    async def halfway(self) -> Snapshot:
        return await self.graph.snapshot((await self.store.reader.head()).revision // 2)

    async def retrieve(self, question: str, snapshot: Snapshot) -> tuple[Found, float]:
        """With the CPU time of all this process's threads, in milliseconds."""
        start, query = process_time(), PassageQuery(question)
        index = await self.follower.index_at(snapshot)
        assert index
        everywhere = frozenset(word.text for word in query.asked if index.is_in_most_sources(word.term))
        query = replace(query, everywhere=everywhere, learned=await own_terms(query, index, snapshot))
        passages = await passages_for(query, index, snapshot, self.settings)
        found = {(each.evidence.source_id, each.evidence.start) for each in passages}
        return found, 1_000 * (process_time() - start)

    async def exactly(self, question: str, snapshot: Snapshot) -> tuple[Found, float]:
        with patch.object(search, "EXACT_UP_TO", 2**62):
            return await self.retrieve(question, snapshot)


_CASES: dict[str, Callable[[_Kb], Awaitable[Snapshot]]] = {
    "every source": lambda kb: kb.graph.snapshot(),
    "a quarter hidden": lambda kb: kb.graph.snapshot_within(()),
    "a tenth of the sources": lambda kb: kb.graph.snapshot(sources=["1/"]),
    "three sources": lambda kb: kb.graph.snapshot(sources=map(_source_id, (70, 81, 92))),
    # Last, so that it comes after the commits, and some of what it sees has ended since.
    "as of halfway": _Kb.halfway,
}


def retrieval(shop: Workshop) -> Iterator[str]:
    corpus, size = corpus_of(shop.data, _MOST_SENTENCES, Settings.from_environment()), 10 * shop.size
    small, real, alike = (partial(open_sqlite, shop.scratch()) for _ in range(3))
    large, count = partial(open_sqlite, folder := shop.scratch()), len(corpus.sentences)
    for opener, made in ((real, corpus.real()), (alike, corpus.made(count)), (small, corpus.made(_SMALL))):
        asyncio.run(_fill(opener, made))
    # As large a share of them as at the full size.
    few = max(10, search.CANDIDATES * count // size)
    on_real, on_made, in_full = (
        asyncio.run(_recall(opener, corpus.questions, number))
        for opener, number in ((real, few), (alike, few), (real, search.CANDIDATES))
    )
    yield f"{count:,} real sentences and {len(corpus.questions)} questions, with the exact search turned off"
    yield f"recall {in_full:.3f}; with {few} candidates {on_real:.3f}, and on as many made ones {on_made:.3f}"
    asyncio.run(_fill(large, corpus.made(size)))
    yield from _opening(large, corpus, size)
    yield f"its files take {sum(each.stat().st_size for each in folder.rglob('*.index')) / 2**20:,.0f} MiB"
    added = list(islice(corpus.made(_SMALL + _COMMITS * PER_SOURCE), _SMALL, None))
    yield from _apart(_turns, small, large, corpus.questions, added)


def cluster_retrieval(shop: Workshop) -> Iterator[str]:
    """The search is the same on both stores, so this is only of what a new process pays."""
    corpus = corpus_of(shop.data, _MOST_SENTENCES, Settings.from_environment())
    (port,) = free_ports(1)
    server, opener = (
        servers.neo4j(shop.scratch(), port),
        partial(open_neo4j, f"bolt://{LOOPBACK}:{port}", None),
    )
    try:
        rigs.start([server])
        asyncio.run(_fill(opener, corpus.made(shop.size)))
        yield from _opening(opener, corpus, shop.size)
    finally:
        stop_all([server])


def _source_id(number: int) -> str:
    return f"{number % 10}/{number:07}.md"


async def _fill(opener: Opener, made: Iterable[Made]) -> None:
    async with opener() as store:
        for number, some in enumerate(batched(made, _SOURCES_PER_COMMIT * PER_SOURCE)):
            await _Kb(store).commit(number * _SOURCES_PER_COMMIT, some)


async def _recall(opener: Opener, questions: Sequence[str], candidates: int) -> float:
    async with opener() as store:
        snapshot = await (kb := _Kb(store)).graph.snapshot()
        with patch.multiple(search, EXACT_UP_TO=0, CANDIDATES=candidates):
            found = [(await kb.retrieve(each, snapshot))[0] for each in questions]
        return _share(found, [(await kb.exactly(each, snapshot))[0] for each in questions])


def _opening(opener: Opener, corpus: Corpus, size: int) -> Iterator[str]:
    for process in ("the first process builds the index", "a later one opens it"):
        yield f"{size:,} excerpts: {process} and retrieves in {_apart(_first, opener, corpus.questions[0])}"


async def _first(opener: Opener, question: str) -> str:
    packed_vector(question, Settings.from_environment())
    start, cpu = perf_counter(), process_time()
    async with opener() as store:
        await (kb := _Kb(store)).retrieve(question, await kb.graph.snapshot())
        return f"{perf_counter() - start:.1f} s ({process_time() - cpu:.1f} s of CPU); {_memory()}"


async def _turns(small: Opener, large: Opener, questions: Sequence[str], added: Sequence[Made]) -> list[str]:
    async with small() as one, large() as other:
        kbs = _Kb(one), _Kb(other)
        for kb in kbs:
            await kb.retrieve(questions[-1], await kb.graph.snapshot())
        times: dict[str, list[list[float]]] = {}
        asked: dict[str, list[tuple[str, Snapshot, Found]]] = {}
        cases = list(_CASES)
        for case in (*cases[:-1], _AFTER_A_COMMIT, cases[-1]):
            some = questions[:: -(-len(questions) // _COMMITS)] if case == _AFTER_A_COMMIT else questions
            times[case], asked[case] = [[], []], []
            for number, question in enumerate(some):
                made = added[number * PER_SOURCE :][:PER_SOURCE]
                for kb, own in zip(kbs, times[case], strict=True):
                    snapshot = await (
                        _CASES[case](kb) if case in _CASES else kb.replace_a_source(number, made)
                    )
                    found, milliseconds = await kb.retrieve(question, snapshot)
                    own.append(milliseconds)
                asked[case].append((question, snapshot, found))
        lines = [f"after all the turns, {_memory()}"]
        for case, (few, many) in times.items():
            checked = asked[case][:: _CHECK_EVERY if case in cases[1:] else 1]
            exact = [await kbs[1].exactly(question, snapshot) for question, snapshot, _ in checked]
            recall = _share([found for _, _, found in checked], [found for found, _ in exact])
            lines.append(
                f"{case}: {mean(many):.1f} ms (at most {max(many):.0f}) against {mean(few):.1f} ms, "
                f"{mean(many) / mean(few):.2f}x; the exact search {mean(ms for _, ms in exact):.0f} ms; "
                f"recall {recall:.3f} over {len(checked)} questions"
            )
        return lines


def _share(found: Sequence[Found], exact: Sequence[Found]) -> float:
    return sum(len(one & other) for one, other in zip(found, exact, strict=True)) / sum(map(len, exact))


def _memory() -> str:
    status = Path("/proc/self/status").read_text()
    peak, private = (int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1024 for name in ("VmHWM", "RssAnon"))
    return f"peak {peak:,.0f} MiB with mapped files, and now {private:,.0f} MiB without"


def _apart(work: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    """In a new process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_run, work, *arguments).result()


def _run(work: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    return asyncio.run(work(*arguments))
