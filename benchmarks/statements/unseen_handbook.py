"""An employee's questions, keywords and follow-ups about a second handbook."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.reading.scoring import Part, scratch_kb
from benchmarks.statements.scoring import (
    Tally,
    all_in_text,
    every_second,
    load_pages,
    one_in_text,
    one_in_values,
    own_file,
)

_RULES = {"how_tos": all_in_text, "tables": one_in_values(2)}


def unseen_handbook(data: Path, part: Part) -> Iterator[tuple[str, Tally]]:
    tallies = {}
    with scratch_kb() as kb:
        load_pages(kb, data / "handbook_tts")
        for kind, questions in own_file("unseen_handbook").items():
            tally = tallies[kind] = Tally()
            for number, question in enumerate(questions):
                if every_second(part, number):
                    phrases = [] if kind == "no_answer" else questions[question]
                    tally.ask(kb, question, phrases, _RULES.get(kind, one_in_text))
    yield from ((f"unseen handbook, {kind}", tally) for kind, tally in tallies.items())
    yield "unseen handbook", sum(tallies.values(), Tally())
