"""Remembering what follows from an ontology alone. It cannot be hashed, but one serves for a long time."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar

from livingkb_contracts.ontology.model import Ontology

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

_REMEMBERED = 4_096


def remembered_by_ontology(work_out: Callable[[K, Ontology], T]) -> Callable[[K, Ontology], T]:
    """For each key, such as a property's name, only the answer under the latest ontology is kept."""
    known: dict[K, tuple[Ontology, T]] = {}

    @wraps(work_out)
    def remembering(key: K, ontology: Ontology) -> T:
        entry = known.get(key)
        if entry is None or entry[0] is not ontology:
            if len(known) >= _REMEMBERED:
                known.clear()
            entry = known[key] = ontology, work_out(key, ontology)
        return entry[1]

    return remembering
