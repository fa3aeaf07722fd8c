"""Which sources speak for themselves, and which only repeat another or share its makers."""

from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import urlsplit

from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_knowledge.names.normalize import loose_key, words

# What people type in says what they believe, and not what is published.
BY_HAND = ("added:", "edit:")
_REGISTRIES = frozenset({"ac", "co", "com", "edu", "go", "gov", "ne", "net", "or", "org"})


def independent_groups(claims: Iterable[Claim], sources: Mapping[str, Source]) -> list[list[str]]:
    """The ids of the claims' sources. Those that share a sentence, an author or a site are in one group."""
    traits: dict[str, set[object]] = {}
    for item in (item for claim in claims for item in claim.evidence):
        if item.source_id in sources and not item.source_id.startswith(BY_HAND):
            if item.source_id not in traits:
                traits[item.source_id] = set(_makers(sources[item.source_id]))
            # Tables that agree have the same cells, so only prose shows copying.
            if item.start is not None:
                traits[item.source_id].add(("quote", loose_key(item.quote)))
    groups: list[tuple[list[str], set[object]]] = []
    for source_id, own in traits.items():
        joined = [group for group in groups if not own.isdisjoint(group[1])]
        groups = [group for group in groups if own.isdisjoint(group[1])]
        ids = [source_id, *(member for members, _ in joined for member in members)]
        groups.append((ids, own.union(*(shared for _, shared in joined))))
    return sorted(sorted(ids) for ids, _ in groups)


def _makers(source: Source) -> Iterator[object]:
    yield from (("author", frozenset(words(author))) for author in source.authors if author.strip())
    yield from (("site", site) for address in (source.url, source.id) if (site := _site(address or "")))


def _site(address: str) -> str | None:
    """Any host under example.org, or under example.co.uk, is that one site."""
    try:
        labels = (urlsplit(address).hostname or "").rstrip(".").split(".")
    except ValueError:
        return None
    under_country = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _REGISTRIES
    return ".".join(labels[-3:] if under_country else labels[-2:]) or None
