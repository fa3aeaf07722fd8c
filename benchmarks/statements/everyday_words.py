"""Questions about both handbooks that avoid the pages' own words."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.reading.scoring import Part, scratch_kb
from benchmarks.statements.scoring import Tally, every_second, load_pages, own_file


def everyday_words(data: Path, part: Part) -> Iterator[tuple[str, Tally]]:
    tally = Tally()
    for folder, questions in own_file("everyday_words").items():
        with scratch_kb() as kb:
            load_pages(kb, data / folder)
            for number, (question, phrases) in enumerate(questions.items()):
                if every_second(part, number):
                    tally.ask(kb, question, phrases)
    yield "everyday words", tally
