"""What a new name costs as the KB grows: python -m benchmarks.linking_cost [SIZE ...]

The names are made of few syllables and a few very common words, so that every one has many near neighbours.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from itertools import islice
from statistics import median
from time import perf_counter

import livingkb

SYLLABLES = [consonant + vowel for consonant in "bdklmnrstv" for vowel in "aeiou"]
GIVEN_NAMES = ("Ann", "John", "Maria", "Wei", "Oren", "Ilka", "Joss", "Neva")
FORMS = ("{word} University", "National Institute of {word}", "{word} {other} Ltd", "Bank of {word}")
MENTIONS = 2_000
RUNS = 5


def generated_facts() -> Iterator[livingkb.Fact]:
    """One fact each about people and organizations, no two of the same name."""
    chance = random.Random(0)
    seen = set()
    while True:
        word, other = ("".join(chance.choices(SYLLABLES, k=chance.randint(3, 4))).title() for _ in range(2))
        if chance.random() < 0.5:
            name, predicate = f"{chance.choice(GIVEN_NAMES)} {word}", "occupations"
        else:
            name, predicate = chance.choice(FORMS).format(word=word, other=other), "industry"
        if name not in seen:
            seen.add(name)
            yield livingkb.Fact(subject=name, property=predicate, object="weaving")


def proposal_cost(kb: livingkb.KB, facts: list[livingkb.Fact]) -> tuple[float, int]:
    """Microseconds for each mention from submission to a pending diff, and the diff's link questions."""
    started = perf_counter()
    diff = kb.ingest(facts=facts)
    seconds = perf_counter() - started
    kb.reject(diff.diff_id)
    return 1e6 * seconds / len(facts), len(diff.link_questions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000, 100_000], help="entities in the KB")
    parser.add_argument("--url", help="a server with an empty KB, in place of a temporary folder")
    arguments = parser.parse_args()
    facts, stored = generated_facts(), 0
    trials = [list(islice(facts, MENTIONS)) for _ in range(RUNS)]
    with tempfile.TemporaryDirectory() as folder, livingkb.open(arguments.url or folder) as kb:
        for size in sorted(arguments.sizes):
            kb.ingest(facts=islice(facts, size - stored), approve=True)
            stored = size
            costs, questions = zip(*(proposal_cost(kb, trial) for trial in trials), strict=True)
            print(
                f"{size:>9,} entities: {median(costs):,.0f} µs a mention, "
                f"{median(questions)} link questions for {MENTIONS:,} new names",
                flush=True,
            )


if __name__ == "__main__":
    main()
