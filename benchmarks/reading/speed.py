"""Prose from submission to pending diff on one core, against spaCy's parse of the same text."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.reading.scoring import Part, proposed, rows, scratch_kb
from livingkb_contracts.base import batched
from livingkb_models.spacy_pipeline import load_english

_TEXTS_PER_TURN = 20


def speed(data: Path, part: Part) -> Iterator[str]:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.environ["LIVINGKB_MODEL_THREADS"] = "1"
    english, sentences, parsing, reading = load_english(), 0, 0.0, 0.0
    with scratch_kb() as kb:
        proposed(kb, "Calder Mill was founded in 1874.")  # Loads the models.
        # Turn about, so that a busy machine slows both alike.
        for batch in batched(rows(data, "redocred", part), _TEXTS_PER_TURN):
            start = perf_counter()
            sentences += sum(len(list(english(row.text).sents)) for row in batch)
            middle = perf_counter()
            for diff in [kb.ingest(text=row.text, title=row.title, wait=False) for row in batch]:
                if kb.wait(diff.diff_id).status != "pending":
                    raise RuntimeError(f"{diff.title} was not read")
            parsing, reading = parsing + middle - start, reading + perf_counter() - middle
    ours, theirs = sentences / reading, sentences / parsing
    yield f"all: {ours:.1f} sentences/s against {theirs:.1f}, {ours / theirs:.3f}x"
