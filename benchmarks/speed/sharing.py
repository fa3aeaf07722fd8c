"""How work is shared: between replicas, and between a bulk import and small requests."""

import time
from collections.abc import Iterator
from statistics import median
from time import perf_counter

import httpx

import livingkb
from benchmarks import rigs
from benchmarks.speed import firms
from benchmarks.speed.measures import Workshop

_TEXTS, _SENTENCES = 48, 25
_REBALANCE_SECONDS = 10


def replicas(shop: Workshop) -> Iterator[str]:
    with (
        rigs.distributed(shop.scratch(), given={"model_threads": "1"}) as rig,
        livingkb.open(rig.urls_of("console")[0]) as kb,
    ):
        one = _sentences_per_second(kb, 0)
        rigs.start([rig.add("extractor", 2)])
        time.sleep(_REBALANCE_SECONDS)
        two = _sentences_per_second(kb, 2 * _TEXTS)
    yield f"{one:.1f} sentences/s with one extractor and {two:.1f} with two, {two / one:.2f}x"


def _sentences_per_second(kb: livingkb.KB, first: int) -> float:
    def read(numbers: range) -> None:
        for diff in [kb.ingest(text=_text(number), wait=False) for number in numbers]:
            if kb.wait(diff.diff_id).status != "pending":
                raise RuntimeError(f"{diff.diff_id} was not read")

    read(range(first, first + _TEXTS // 4))  # Loads the models.
    start = perf_counter()
    read(range(first + _TEXTS, first + 2 * _TEXTS))
    return _TEXTS * _SENTENCES / (perf_counter() - start)


def _text(number: int) -> str:
    own = range(number * _SENTENCES, (number + 1) * _SENTENCES)
    return " ".join(f"{firms.name_of(each)} was founded in {firms.year_of(each)}." for each in own)


def fairness(shop: Workshop) -> Iterator[str]:
    for mode in (rigs.embedded, rigs.distributed):
        with mode(shop.scratch()) as rig, livingkb.open(rig.urls_of("console")[0]) as kb:
            kb.ingest(shop.table(100, 1), source_id="small", approve=True)
            bulk = kb.ingest(shop.table(shop.size, len(firms.COLUMNS)), wait=False)
            yield f"{mode.__name__}, while it is read: {_meanwhile(kb, rig, bulk.diff_id)}"
            decision = {"decision": "approve", "digest": kb.diff(bulk.diff_id).digest}
            address = f"{rig.urls_of('console')[0]}/v1/diffs/{bulk.diff_id}/decision"
            httpx.post(address, json=decision, trust_env=False).raise_for_status()
            yield f"{mode.__name__}, while it is applied: {_meanwhile(kb, rig, bulk.diff_id)}"


def _meanwhile(kb: livingkb.KB, rig: rigs.Rig, diff_id: str) -> str:
    began, submissions, questions = perf_counter(), [], []
    with livingkb.open(rig.urls_of("answer")[0]) as gateway:
        while kb.diff(diff_id).status in ("received", "approved"):
            start = perf_counter()
            kb.ingest(facts=[{"subject": "Ledger", "property": "products", "object": f"entry {start}"}])
            submissions.append(perf_counter() - start)
            start = perf_counter()
            gateway.ask(firms.question_about(0))
            questions.append(perf_counter() - start)
            time.sleep(0.5)
    waits = (f"median {median(each):.2f} s, at most {max(each):.2f} s" for each in (submissions, questions))
    return "{:.0f} s; a small submission {}; an answer {}".format(perf_counter() - began, *waits)
