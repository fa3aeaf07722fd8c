"""Peak memory as one document grows tenfold."""

import resource
from collections.abc import Iterator
from pathlib import Path

from benchmarks.reading.scoring import Part, proposed, rows, scratch_kb


def memory(data: Path, _: Part) -> Iterator[str]:
    texts = [row.text for row in rows(data, "redocred", "all")]
    with scratch_kb() as kb:
        for count in (len(texts) // 10, len(texts)):
            text = "\n\n".join(texts[:count])
            proposed(kb, text)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            yield f"{len(text) / 1000:.0f} KB of text: {peak / 1024:.0f} MB"
