"""An index that has followed commits is as good as one that was built afresh, and costs less."""

import math
import random
from itertools import count

import numpy as np
import pytest

from livingkb_passages.index import search, segments
from livingkb_passages.index.search import Index
from livingkb_passages.index.segments import text_order
from livingkb_runtime.excerpt_encoding import packed_words
from livingkb_store.graph.reader import Excerpt, Opened
from livingkb_store.graph.scope import Scope

WORDS = ["wool", "mill", "dye", "loom", "weir", "kiln"]
SOURCES = [f"{folder}/{number}" for folder in ("north", "south") for number in range(4)]
SCOPES = [None, Scope(("north",)), Scope(("north/1", "south/")), Scope(("west",))]
# Few enough that scores often tie.
VECTORS = [bytes(random.Random(seed).choices(range(1, 256), k=8)) for seed in range(4)]
ASKED = [{("wool",): 1, ("mill", "dye"): 0.8}, {("loom",): 1}]


def changed(before, closed, opened):
    return segments.changed(before, closed, [Opened(1, each) for each in opened])


def excerpt(chance, source_id, place, start=0):
    words = packed_words(" ".join(chance.choices(WORDS, k=chance.randint(1, 4))))
    key = f"{source_id}@{place}"
    return Excerpt(f"{key}+{start}", key, key, source_id, place, start, 9, words, chance.choice(VECTORS))


def results(index):
    """All that a caller can learn."""
    if not index:
        return None
    excerpts = list(index.nearest(VECTORS[:1], [], 0, len(index)).items())
    return (
        excerpts,
        [list(index.nearest(VECTORS[1:3], ASKED, weight, 5).items()) for weight in (0.02, 0.5, 50)],
        index.sharing(["wool", "dye", "kiln"], 2, 5, "north/0"),
        index.claims_with_all(["loom", "weir"], 4),
        list(index.having(("kiln", "wool"))),
        [index.is_in_most_sources(word) for word in WORDS],
        {each: [list(index.beside(each, step)) for step in (-1, 1)] for each, _ in excerpts},
    )


@pytest.mark.parametrize(("seed", "exact_up_to"), [(0, 1_000), (1, 1_000), (2, 0), (3, 0)])
def test_any_history_and_any_scope_give_what_a_fresh_index_of_those_excerpts_gives(
    seed, exact_up_to, monkeypatch
):
    monkeypatch.setattr(search, "EXACT_UP_TO", exact_up_to)
    monkeypatch.setattr(search, "CANDIDATES", 5)
    monkeypatch.setattr(search, "_COMMON", 20)
    monkeypatch.setattr(segments, "MOST_ROWS", 30)
    chance, live, followed, earlier = random.Random(seed), {}, [], []
    for _ in range(25):
        closed = chance.sample(sorted(live), int(len(live) * chance.choice([0, 0, 0.1, 0.1, 0.6, 1])))
        places = [
            (chance.choice(SOURCES), chance.randrange(9), chance.randrange(2))
            for _ in range(chance.choice([0, 1, 2, 5, 40]))
        ]
        opened = {each.id: each for each in (excerpt(chance, *place) for place in places)}
        closed += sorted(opened.keys() & live.keys())
        live = {key: each for key, each in live.items() if key not in closed} | opened
        followed = changed(followed, closed, opened.values())
        earlier.append((followed, list(live.values())))
    # Only now, since a later commit must not change what an earlier revision reads.
    for followed, excerpts in earlier:
        for scope in SCOPES:
            seen = [each for each in excerpts if scope is None or scope.holds(each.source_id)]
            assert results(Index(followed, scope)) == results(Index(changed([], [], seen)))


def test_neighbours_come_in_the_order_of_the_text_whichever_commit_brought_them():
    chance, followed = random.Random(0), []
    excerpts = [excerpt(chance, "north", place) for place in range(20)]
    for some in (excerpts[::2], excerpts[5::10], excerpts[7:8], [excerpt(chance, "south", 6)]):
        followed = changed(followed, [], some)
    index = Index(changed(followed, [excerpts[8].id], []))
    assert [each.place for each in index.beside(excerpts[6], 1)] == [7, 10, 12, 14, 15, 16, 18]
    assert [each.place for each in index.beside(excerpts[6], -1)] == [5, 4, 2, 0]


def test_small_commits_do_not_index_the_rest_again(monkeypatch):
    chance, places, indexed = random.Random(0), count(), []
    first = [excerpt(chance, "north", next(places)) for _ in range(2_000)]
    followed = changed([], [], first)
    monkeypatch.setattr(segments, "text_order", lambda each: indexed.append(each) or text_order(each))
    for old in first[:100]:
        followed = changed(followed, [old.id], [excerpt(chance, "south", next(places))])
    assert {each.source_id for each in indexed} == {"south"}
    assert len(indexed) < 100 * 8
    assert len(followed) < 8
    assert len(Index(followed)) == 2_000


def test_excerpts_without_a_word_are_found_by_meaning():
    wordless = [excerpt(random.Random(0), "north", place)._replace(words=b"") for place in range(2)]
    index = Index(changed(changed([], [], wordless[:1]), [], wordless[1:]))
    assert [each.place for each in index.nearest(VECTORS[:1], ASKED, 0.02, 5)] == [0, 1]


def test_the_exact_search_ranks_by_cosine_and_bm25():
    chance = random.Random(0)
    texts = [chance.choices(WORDS, k=chance.randint(1, 9)) for _ in range(200)] + [["wool"] * 300]
    vectors = np.random.default_rng(0).integers(-127, 128, (len(texts) + 1, 8), np.int8)
    excerpts = [
        excerpt(chance, "north", place)._replace(words=packed_words(" ".join(text)), vector=vector.tobytes())
        for place, (text, vector) in enumerate(zip(texts, vectors, strict=False))
    ]

    def bm25(*phrase):
        counts = np.array([min(map(text.count, phrase)) for text in texts])
        lengths, having = np.array(list(map(len, texts))), np.count_nonzero(counts)
        rarity = math.log(1 + (len(texts) - having + 0.5) / (having + 0.5))
        return rarity * counts * 2.2 / (counts + 1.2 * (0.4 + 0.6 * lengths / lengths.mean()))

    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = units[:-1] @ units[-1]
    scores = cosines + 0.3 * (np.maximum(bm25("wool"), 0.8 * bm25("mill", "dye")) + bm25("loom"))
    found = Index(changed([], [], excerpts)).nearest([vectors[-1].tobytes()], ASKED, 0.3, len(texts))
    assert [each.place for each in found] == np.argsort(-scores).tolist()
    assert list(found.values()) == pytest.approx(cosines[np.argsort(-scores)])


@pytest.fixture(scope="module")
def topical():
    """Excerpts about sixty topics, from sources that each have all of them, and a question on each."""
    chance, numbers = random.Random(0), np.random.default_rng(0)
    topics = numbers.normal(size=(60, 384))

    def about(topic):
        return (
            (20 * (topics[topic % 60] + numbers.normal(size=384))).clip(-127, 127).astype(np.int8).tobytes()
        )

    made = [excerpt(chance, chance.choice(SOURCES), n)._replace(vector=about(n)) for n in range(6_000)]
    return made, [about(topic) for topic in range(60)]


def best_ten(index, questions):
    return [list(index.nearest([each], ASKED, 0.02, 10).items()) for each in questions]


@pytest.mark.parametrize("scope", SCOPES[:3])
def test_the_vector_index_finds_the_best_and_scores_few(topical, scope, monkeypatch):
    excerpts, questions = topical
    index, scored = Index(changed(changed([], [], excerpts[:5_000]), [], excerpts[5_000:]), scope), []
    exact, cosines = best_ten(index, questions), segments.Segment.cosines
    monkeypatch.setattr(search, "EXACT_UP_TO", 1_000)
    monkeypatch.setattr(search, "CANDIDATES", 100)
    monkeypatch.setattr(
        segments.Segment, "cosines", lambda *given: scored.extend(given[2]) or cosines(*given)
    )
    found = best_ten(index, questions)
    assert sum(len({*one} & {*other}) for one, other in zip(found, exact, strict=True)) >= 0.95 * 600
    assert len(scored) < 60 * len(index) / 8


def test_even_what_the_vector_index_misses_does_not_depend_on_what_is_hidden(topical, monkeypatch):
    excerpts, questions = topical
    # More copies than a segment is first asked for, all of which tie.
    excerpts = excerpts + [excerpts[0]._replace(id=f"copy {n}", source_id=SOURCES[n % 8]) for n in range(900)]
    scope, followed = Scope(hidden=frozenset(SOURCES[::2])), []
    for first in range(0, len(excerpts), 500):
        followed = changed(followed, [], excerpts[first : first + 500])
    alone = Index(changed([], [], [each for each in excerpts if scope.holds(each.source_id)]))
    exact = best_ten(alone, questions)
    monkeypatch.setattr(search, "EXACT_UP_TO", 1_000)
    monkeypatch.setattr(search, "CANDIDATES", 10)
    assert best_ten(Index(followed, scope), questions) == best_ten(alone, questions) != exact
