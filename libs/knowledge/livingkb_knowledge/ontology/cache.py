"""Remembering what follows from an ontology alone. It cannot be hashed, but one serves for a long time."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from livingkb_contracts.ontology.model import Ontology

T = TypeVar("T")


def remembered_by_ontology(work_out: Callable[[str, Ontology], T]) -> Callable[[str, Ontology], T]:
    """For a function of a property's name. Only the answer under the latest ontology is kept."""
    known: dict[str, tuple[Ontology, T]] = {}

    @wraps(work_out)
    def remembering(name: str, ontology: Ontology) -> T:
        entry = known.get(name)
        if entry is None or entry[0] is not ontology:
            entry = ontology, work_out(name, ontology)
            if name in ontology.properties:
                known[name] = entry
        return entry[1]

    return remembering
