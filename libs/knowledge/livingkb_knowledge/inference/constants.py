"""Which entity a name in a rule or a query means."""

import re
from collections.abc import Collection

from livingkb_contracts.knowledge.claims import Entity
from livingkb_contracts.knowledge.proofs import UNSTORED
from livingkb_knowledge.inference.knowledge import Knowledge
from livingkb_knowledge.names.normalize import slug

_ARTICLE = re.compile(r"^the\s+", re.IGNORECASE)


async def entities_called(names: Collection[str], knowledge: Knowledge) -> dict[str, list[Entity]]:
    """For each name, the entity with that id, or else those with that label or external id."""
    by_id = await knowledge.entities(names)
    spellings = {name: (name, _ARTICLE.sub("", name)) for name in names if name not in by_id}
    wanted = {spelling for pair in spellings.values() for spelling in pair}
    named = await knowledge.named(wanted) if wanted else {}
    found = {name: named.get(whole) or named.get(bare, []) for name, (whole, bare) in spellings.items()}
    return found | {name: [entity] for name, entity in by_id.items()}


def unstored_id(name: str) -> str:
    """The id that stands for a name which is no stored entity, the same in every rule and query."""
    return UNSTORED + slug(_ARTICLE.sub("", name.removeprefix(UNSTORED)))
