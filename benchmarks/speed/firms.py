"""Made-up firms, as a table and as questions. No two have the same name."""

import csv
from pathlib import Path
from random import Random

_SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]
_TRADES = ("Works", "Mill", "Foods", "Marine", "Press", "Optics", "Timber")
_TOWNS = 500
# A prime, so that neighbouring rows have unlike names.
_STRIDE = 7_368_787
COLUMNS = ("founded", "headquarters", "industry", "website")


def name_of(number: int) -> str:
    return f"{_word(number * _STRIDE, 4)} {_TRADES[number % len(_TRADES)]}"


def year_of(number: int) -> int:
    return 1800 + number % 220


def write_table(path: Path, rows: int, facts_per_row: int) -> Path:
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", *COLUMNS[:facts_per_row]])
        for number in range(rows):
            town, trade = f"{_word(number % _TOWNS, 2)}wick", f"trade {number % 40}"
            cells = [year_of(number), town, trade, f"https://firm{number}.example"]
            table.writerow([name_of(number), *cells[:facts_per_row]])
    return path


def question_about(number: int) -> str:
    return f"When was {name_of(number)} founded?"


def shuffled(cards: int) -> list[int]:
    return Random(1).sample(range(cards), cards)


def _word(number: int, syllables: int) -> str:
    count = len(_SYLLABLES)
    return "".join(_SYLLABLES[number // count**place % count] for place in range(syllables)).capitalize()
