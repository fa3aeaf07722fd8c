"""Questions that read many claims: how their time grows, and how long others wait beside them."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter, sleep
from typing import Any, NamedTuple

import httpx

import livingkb
from benchmarks import rigs
from benchmarks.speed import firms
from benchmarks.speed.measures import Workshop

_RUNS = 1
_CPU_SECONDS = re.compile(r"^process_cpu_seconds_total (.+)", re.MULTILINE)
_WEAVERS = 5
_PAUSE_SECONDS = 0.02


class Town(NamedTuple):
    """`size` people were born in it, and its firm makes as many products."""

    name: str
    size: int


class Call(NamedTuple):
    path: str
    body: dict[str, Any] | None
    # A right reply holds this.
    expected: str


def heavy(shop: Workshop) -> Iterator[str]:
    with rigs.embedded(shop.scratch()) as rig:
        yield from _measured(rig, shop.size)


def cluster_heavy(shop: Workshop) -> Iterator[str]:
    with rigs.distributed(shop.scratch()) as rig:
        yield from _measured(rig, shop.size)


def _measured(rig: rigs.Rig, size: int) -> Iterator[str]:
    small, large = Town("Brea", size // 100), Town("Avik", size // 10)
    with livingkb.open(rig.urls_of("console")[0]) as kb:
        for town in (small, large):
            if kb.ingest(facts=list(facts_of(town)), source_id=town.name, approve=True).status != "committed":
                raise RuntimeError("the facts were not imported")
    yield from compared(rig.urls_of("answer")[0], small, large)


def facts_of(town: Town) -> Iterator[dict[str, str]]:
    def fact(*parts: str) -> dict[str, str]:
        return dict(zip(("subject", "property", "object"), parts, strict=True))

    yield fact(f"{town.name} Works", "founded", "1874")
    for number in range(town.size):
        person = f"{firms.name_of(number).split()[0]} {town.name}son"
        yield fact(f"{town.name} Works", "products", f"ware {number}")
        yield fact(person, "place_of_birth", town.name)
        if number >= town.size - _WEAVERS:
            yield fact(person, "occupations", "weaver")


def calls_about(town: Town) -> dict[str, Call]:
    name, size = town
    firm, counted = f"{name} Works", f"holds {size}."
    query = {"subject": firm, "property": "products", "infer": True, "offset": size - 1}
    return {
        "lookup": _ask(f"What does {firm} make?", "ware 0"),
        "inverse lookup": _ask(f"Who was born in {name}?", f"{name}son was born"),
        "count": _ask(f"How many products does {firm} have?", counted),
        "filtered list": _ask(f"Which weavers were born in {name}?", '"complete":true'),
        "chain": _ask(f"What is the occupation of the people who were born in {name}?", '"complete":false'),
        "yes/no": _ask(f"Does {firm} make ware 7?", '"truth":"true"'),
        "everything": _ask(f"What do you know about {firm}?", "ware 0"),
        "query": Call("/v1/query", query, f"ware {size - 1}"),
        "card": Call(f"/v1/cards/{name.lower()}_works", None, f"ware {size - 1}"),
        "browse": Call(f"/v1/entities/{name.lower()}_works", None, f"ware {size - 1}"),
    }


def compared(url: str, small: Town, large: Town) -> Iterator[str]:
    others = [_ask(f"When was {small.name} Works founded?", "1874"), Call("/healthz", None, "ok")]
    with httpx.Client(base_url=url, trust_env=False, timeout=600) as http:
        for (name, few), many in zip(calls_about(small).items(), calls_about(large).values(), strict=True):
            _seconds(http, few)  # The first call imports modules and fills caches.
            short, short_cpu = _cost(http, few, 3 * _RUNS)
            long, long_cpu = _cost(http, many, _RUNS)
            beside = [_shares_waited(http, many, others) for _ in range(_RUNS)]
            question, probe = map(median, zip(*beside, strict=True))
            yield (
                f"{name}: {long:.2f} s against {short:.3f} s, {long / short:.1f}x; "
                f"the server's CPU time {long_cpu:.2f} s, {long_cpu / short_cpu:.1f}x; "
                f"beside it a question waits {question:.2f}x and /healthz {probe:.2f}x"
            )


def _cost(http: httpx.Client, call: Call, runs: int) -> tuple[float, float]:
    """The shortest time, since a busy machine can only add to it, and the server's mean CPU time."""

    def cpu_seconds() -> float:
        return float(_CPU_SECONDS.findall(http.get("/metrics").text)[0])

    before = cpu_seconds()
    shortest = min(_seconds(http, call) for _ in range(runs))
    return shortest, (cpu_seconds() - before) / runs


def _shares_waited(http: httpx.Client, call: Call, others: list[Call]) -> list[float]:
    """The longest that each of the others took while the call ran, as a share of the call's time."""
    with ThreadPoolExecutor(1 + len(others)) as threads:
        running = threads.submit(_seconds, http, call)
        waits = [threads.submit(_longest, http, other, running.done) for other in others]
        return [wait.result() / running.result() for wait in waits]


def _longest(http: httpx.Client, call: Call, is_over: Callable[[], bool]) -> float:
    longest = _seconds(http, call)
    while not is_over():
        sleep(_PAUSE_SECONDS)
        longest = max(longest, _seconds(http, call))
    return longest


def _seconds(http: httpx.Client, call: Call) -> float:
    start = perf_counter()
    reply = http.request("POST" if call.body else "GET", call.path, json=call.body)
    seconds = perf_counter() - start
    if call.expected.encode() not in reply.content:
        raise RuntimeError(f"a wrong reply to {call}: {reply.content[:500]!r}")
    return seconds


def _ask(question: str, expected: str) -> Call:
    return Call("/v1/ask", {"question": question}, expected)
