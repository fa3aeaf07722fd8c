"""The parts of a name such as "Austin, Texas" or "Mara Quist (NOR)", as loose keys."""

import re

from livingkb_knowledge.names.normalize import loose_key

_BETWEEN_PARTS = re.compile(r",(?!\d)|[;()\[\]\n]| / ")


def parts_of(name: str) -> list[str]:
    return [loose_key(part) for part in _BETWEEN_PARTS.split(name) if any(map(str.isalnum, part))]


def later_parts(name: str) -> list[str]:
    """Those that say where or which the first is."""
    return parts_of(name)[1:]
