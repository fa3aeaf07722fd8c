"""Merging the providers' results by DOI and URL, scoring them, and choosing the best."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, zip_longest
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode

from livingkb_contracts.gather.search import (
    DiscoveredSource,
    GatherPlan,
    ProviderName,
    Scores,
    SourceKind,
    SourceProperties,
)
from livingkb_gatherer.search.relevance import relevance
from livingkb_knowledge.names.normalize import loose_key

# In the order in which their descriptions of one work are trusted.
_AUTHORITY: dict[SourceKind, float] = {
    "own": 0.9,
    "database": 0.75,
    "encyclopedia": 0.7,
    "article": 0.6,
    "book": 0.6,
    "preprint": 0.35,
    "other": 0.3,
}
_CITATIONS_FOR_FULL_AUTHORITY = 10_000
_HALF_LIFE_DAYS = 3_650
_UNDATED = 0.5
_TRACKING = re.compile(r"utm_\w+|fbclid|gclid")
_ARXIV = re.compile(r"(?:arxiv\.org/(?:abs|pdf)/|doi\.org/10\.48550/arxiv\.)(.+?)(?:v\d+)?(?:\.pdf)?")


@dataclass(frozen=True)
class _Hit:
    provider: ProviderName
    source: SourceProperties
    # What its place in the provider's own order leaves of its relevance.
    standing: float


def ranked(
    topic: str, found: Mapping[ProviderName, Sequence[SourceProperties]], today: date
) -> list[DiscoveredSource]:
    hits = [hit for provider, sources in found.items() for hit in _placed(provider, sources)]
    return _by_priority(_scored(topic, same, today) for same in _grouped(hits))


def chosen(by_topic: Iterable[Sequence[DiscoveredSource]], plan: GatherPlan) -> list[DiscoveredSource]:
    """The topics take turns, so that a well-covered one does not crowd out the rest."""
    picked: list[DiscoveredSource] = []
    seen: list[set[str]] = []
    for each in filter(None, chain(*zip_longest(*by_topic))):
        keys = _keys(each.properties)
        if each.scores.priority >= plan.min_priority and not any(_are_one(keys, other) for other in seen):
            picked.append(each)
            seen.append(keys)
        if len(picked) == plan.max_sources:
            break
    return _by_priority(picked)


def _by_priority(sources: Iterable[DiscoveredSource]) -> list[DiscoveredSource]:
    return sorted(sources, key=lambda each: (-each.scores.priority, each.properties.url))


def _placed(provider: ProviderName, sources: Sequence[SourceProperties]) -> Iterable[_Hit]:
    titles: set[str] = set()
    for place, source in enumerate(sources):
        # Wikidata's second "Marie Curie" is a film, and its third a ship.
        is_namesake = source.kind == "database" and loose_key(source.title) in titles
        titles.add(loose_key(source.title))
        yield _Hit(provider, source, (0.7 + 0.3 / (1 + place)) * (0.4 if is_namesake else 1))


def _grouped(hits: Iterable[_Hit]) -> list[list[_Hit]]:
    groups: list[tuple[set[str], list[_Hit]]] = []
    for hit in hits:
        keys = _keys(hit.source)
        same = [group for group in groups if _are_one(keys, group[0])]
        groups = [group for group in groups if not _are_one(keys, group[0])]
        members = [*(member for _, others in same for member in others), hit]
        groups.append((keys.union(*(others for others, _ in same)), members))
    return [members for _, members in groups]


def _are_one(keys: set[str], others: set[str]) -> bool:
    """Two chapters may share a page, but not a DOI."""
    dois, other_dois = ({key for key in each if key.startswith("doi.org/")} for each in (keys, others))
    return bool(dois & other_dois if dois and other_dois else keys & others)


def _keys(source: SourceProperties) -> set[str]:
    addresses = [source.url, *source.also_at, *([f"doi.org/{source.doi}"] if source.doi else [])]
    return set(map(_address_key, addresses))


def _address_key(url: str) -> str:
    address, _, query = re.sub(r"^https?://(?:www\.|dx\.)?|#.*", "", url, flags=re.IGNORECASE).partition("?")
    host, _, path = unquote(address).rstrip("/").partition("/")
    key = f"{host.lower()}/{path.lower() if host.lower() == 'doi.org' else path}"
    if preprint := _ARXIV.fullmatch(key):
        return f"arxiv:{preprint[1]}"
    pairs = parse_qsl(query, keep_blank_values=True)
    return f"{key}?{urlencode([pair for pair in pairs if not _TRACKING.fullmatch(pair[0])])}"


def _merged(sources: list[SourceProperties]) -> SourceProperties:
    first, *others = sorted(sources, key=lambda source: list(_AUTHORITY).index(source.kind))
    fields: dict[str, Any] = {
        name: next((getattr(each, name) for each in (first, *others) if getattr(each, name)), value)
        for name, value in first
    }
    addresses = {url for source in sources for url in (source.url, *source.also_at)} - {first.url}
    counts = [source.citations for source in sources if source.citations is not None]
    fields |= {"also_at": tuple(sorted(addresses)), "citations": max(counts, default=None)}
    return first.model_copy(update=fields)


def _scored(topic: str, same: list[_Hit], today: date) -> DiscoveredSource:
    source = _merged([hit.source for hit in same])
    fit = max(relevance(topic, hit.source) * hit.standing for hit in same)
    citations = min(source.citations or 0, _CITATIONS_FOR_FULL_AUTHORITY)
    renown = math.log1p(citations) / math.log1p(_CITATIONS_FOR_FULL_AUTHORITY)
    authority = 0 if source.retracted else _AUTHORITY[source.kind] + (1 - _AUTHORITY[source.kind]) * renown
    recency = 0.5 ** (max(0, (today - source.dated).days) / _HALF_LIFE_DAYS) if source.dated else _UNDATED
    # A product, because no authority makes up for being about something else.
    priority = fit * (0.5 + 0.35 * authority + 0.15 * recency)
    scores = {"priority": priority, "relevance": fit, "authority": authority, "recency": recency}
    return DiscoveredSource(
        domain=topic,
        providers=list(dict.fromkeys(hit.provider for hit in same)),
        properties=source,
        scores=Scores(**{name: round(score, 3) for name, score in scores.items()}),
    )
