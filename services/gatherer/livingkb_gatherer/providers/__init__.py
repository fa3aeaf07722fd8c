"""The providers that the settings name."""

from livingkb_contracts.gather.search import ProviderName
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.providers.api_client import Api
from livingkb_gatherer.providers.arxiv import Arxiv
from livingkb_gatherer.providers.crossref import Crossref
from livingkb_gatherer.providers.feeds import Feeds
from livingkb_gatherer.providers.hacker_news import HackerNews
from livingkb_gatherer.providers.openalex import OpenAlex
from livingkb_gatherer.providers.ports import HeadlineSource, Searcher, SourceReader
from livingkb_gatherer.providers.sitemaps import Sitemaps
from livingkb_gatherer.providers.wikidata import Wikidata
from livingkb_gatherer.providers.wikipedia import Wikipedia
from livingkb_runtime.settings.model import Settings


def searchers(web: Web, settings: Settings) -> dict[ProviderName, Searcher]:
    """For one request: feeds and sitemaps are read once, and remembered for its other topics."""
    every: dict[ProviderName, Searcher] = {
        "wikipedia": Wikipedia(Api(web, settings.wikipedia_url, settings)),
        "wikidata": Wikidata(Api(web, settings.wikidata_url, settings)),
        "openalex": OpenAlex(Api(web, settings.openalex_url, settings)),
        "crossref": Crossref(Api(web, settings.crossref_url, settings)),
        "arxiv": Arxiv(Api(web, settings.arxiv_url, settings)),
    }
    if settings.feeds:
        every["feeds"] = Feeds(web, settings)
    if settings.sitemaps:
        every["sitemaps"] = Sitemaps(web, settings)
    return {name: searcher for name, searcher in every.items() if name in settings.providers}


def readers(web: Web, settings: Settings) -> list[SourceReader]:
    return [
        Wikipedia(Api(web, settings.wikipedia_url, settings)),
        Wikidata(Api(web, settings.wikidata_url, settings)),
    ]


def newsstands(web: Web, settings: Settings) -> dict[str, HeadlineSource]:
    every: dict[str, HeadlineSource] = {
        "feeds": Feeds(web, settings),
        "hacker_news": HackerNews(Api(web, settings.hacker_news_url, settings)),
    }
    return {name: stand for name, stand in every.items() if name in settings.providers}
