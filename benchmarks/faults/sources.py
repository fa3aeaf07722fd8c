"""Made-up submissions that overlap, contradict, revise and retract one another."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import Any

Body = dict[str, Any]

_SOURCES = 40
_FIRMS = 300
# Each version of the catalogue gives every depot new wares, some in each of its parts.
DEPOTS, WARES_PER_DEPOT = 50, 92


def submissions(chance: Random, *, prose: bool) -> Iterator[Body]:
    """Each is the body of `POST /v1/sources`, or a retraction. No two say the same."""
    used: list[str] = []
    for number in itertools.count():
        source_id, draw = f"source-{chance.randrange(_SOURCES)}", chance.random()
        if number % 25 == 3:
            yield catalogue(number)
        elif draw < 0.1 and used:
            yield {"source_id": used.pop(chance.randrange(len(used))), "retract": True}
        elif draw < 0.25:
            text = f"Note {number} is filed.\n\nCalder Mill was founded in {1800 + number % 200}."
            yield {"source_id": source_id, "text": text, "statements_only": not prose}
        else:
            used.append(source_id)
            size = chance.choice([3, 3, 3, 30, 600])
            yield {
                "source_id": source_id,
                "facts": [_fact("Ledger", "products", f"entry {number}"), *_facts(chance, size)],
            }


def catalogue(version: int) -> Body:
    """Ten parts: more than may be on the bus at once."""
    wares = range(DEPOTS * WARES_PER_DEPOT)
    facts = [_fact(f"Depot {n % DEPOTS}", "products", f"ware {version} {n}") for n in wares]
    return {"source_id": "catalogue", "facts": facts}


def archive() -> Body:
    """What the first release stored."""
    facts = [_fact(f"Guild {n}", "founded", str(1200 + n % 700)) for n in range(10_000)]
    return {"source_id": "archive", "facts": facts}


def _facts(chance: Random, size: int) -> Iterator[Body]:
    for _ in range(size):
        number = chance.randrange(_FIRMS)
        yield chance.choice(
            [
                _fact(f"Firm {number}", "headquarters", f"Town {number % 30}"),
                # One source in ten has another year.
                _fact(f"Firm {number}", "founded", str(1500 + number + (chance.random() < 0.1))),
                _fact(f"Firm {number}", "products", f"ware {chance.randrange(50)}"),
            ]
        )


def _fact(subject: str, name: str, value: str) -> Body:
    return {"subject": subject, "property": name, "object": value}
