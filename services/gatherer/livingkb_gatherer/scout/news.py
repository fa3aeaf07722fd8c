"""Leads from headlines: the names and tags in them that the KB has no facts on."""

import asyncio
from collections.abc import Mapping

from livingkb_contracts.errors import LivingKBError
from livingkb_contracts.gather.scout import Reason
from livingkb_contracts.gather.search import Shortfall
from livingkb_english.keyphrases import names_in
from livingkb_gatherer.providers.ports import Headline, HeadlineSource
from livingkb_gatherer.scout.leads import Lead, growing, with_facts
from livingkb_knowledge.names.normalize import loose_key
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Snapshot

_HEADLINE_CHARS = 300
_IN_A_FEED = 0.2


async def from_news(
    stands: Mapping[str, HeadlineSource], snapshot: Snapshot, settings: Settings
) -> tuple[list[Lead], list[Shortfall]]:
    async def read(name: str) -> tuple[list[Lead], list[str]]:
        try:
            headlines, problems = await stands[name].headlines()
            return await asyncio.to_thread(_leads, name, headlines, settings), problems
        except LivingKBError as error:
            return [], [str(error)]

    results = dict(zip(stands, await asyncio.gather(*map(read, stands)), strict=True))
    leads = [lead for found, _ in results.values() for lead in found]
    named = await snapshot.named({lead.topic for lead in leads}) if leads else {}
    covered = await with_facts({entity.id for entities in named.values() for entity in entities}, snapshot)
    lacking = [lead for lead in leads if not any(each.id in covered for each in named.get(lead.topic, ()))]
    return lacking, [Shortfall(provider=name, reason=text) for name in results for text in results[name][1]]


def _leads(stand: str, headlines: list[Headline], settings: Settings) -> list[Lead]:
    leads = []
    for headline in {each.text: each for each in headlines}.values():
        text, is_feed = headline.text[:_HEADLINE_CHARS], stand == "feeds"
        points = "" if is_feed else f", with {headline.points:,} points"
        reason = Reason(
            signal="feeds" if is_feed else "hacker_news",
            text=f"In {headline.outlet}{points}: “{text}”",
            url=headline.url,
        )
        weight = _IN_A_FEED if is_feed else growing(headline.points + 1, 0.03, 0.2, 300)
        topics = {loose_key(topic): topic for topic in (*headline.tags, *_names(text, settings))}
        fitting = (topic for topic in topics.values() if 1 < len(topic) <= settings.max_label_chars)
        leads += [Lead(topic, weight, reason) for topic in fitting]
    return leads


def _names(headline: str, settings: Settings) -> list[str]:
    """Capitals say little in a headline, so the name finder is asked if it may be."""
    if not settings.name_finder:
        return names_in(headline)
    from livingkb_models.ner import load_name_finder

    spans: list[tuple[int, int]] = []
    for word in load_name_finder(settings.models_dir, settings.model_threads).tag(headline):
        # The model takes "GPT-4" for three names.
        between = headline[spans[-1][1] : word.start] if spans else None
        goes_on = between in ("", "-") or (between == " " and not word.opens)
        spans.append((spans.pop()[0] if goes_on else word.start, word.end))
    return [headline[start:end].removesuffix("'s").strip(" -–:'’") for start, end in spans]
