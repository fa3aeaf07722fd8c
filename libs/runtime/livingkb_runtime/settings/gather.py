"""The settings for reaching out: providers, fetching and discovery."""

import re
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    NonNegativeFloat,
    PositiveInt,
    SecretStr,
    StringConstraints,
)
from pydantic_settings import NoDecode

from livingkb_contracts.base import Model
from livingkb_contracts.gather.search import PROVIDERS, ProviderName


def _items(given: object) -> object:
    """Apart by spaces or commas, though an address may have a comma of its own."""
    if not isinstance(given, str):
        return given
    between = r"[\s,]+(?=https?://)|[\s,]+$" if "://" in given else r"[\s,]+"
    return tuple(dict.fromkeys(filter(None, re.split(between, given.strip()))))


def _address(text: str) -> str:
    if AnyHttpUrl(text).username:
        raise ValueError("an address cannot have a user or a password")
    return text


def _host(text: str) -> str:
    if not re.fullmatch(r"(?:[\w.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?", text.lower()):
        raise ValueError(f'"{text[:80]}" is not of the form HOST or HOST:PORT')
    return text.lower()


Listed = BeforeValidator(_items)
Address = Annotated[str, AfterValidator(_address)]
Hosts = Annotated[tuple[Annotated[str, AfterValidator(_host)], ...], NoDecode, Listed]
BaseUrl = Annotated[Address, AfterValidator(lambda text: text.rstrip("/"))]


class WebSettings(Model):
    providers: Annotated[tuple[ProviderName | Literal["hacker_news"], ...], NoDecode, Listed] = (
        *PROVIDERS,
        "hacker_news",
    )
    wikipedia_url: BaseUrl = "https://en.wikipedia.org"
    wikidata_url: BaseUrl = "https://www.wikidata.org"
    openalex_url: BaseUrl = "https://api.openalex.org"
    openalex_api_key: SecretStr | None = None
    crossref_url: BaseUrl = "https://api.crossref.org"
    arxiv_url: BaseUrl = "https://export.arxiv.org"
    hacker_news_url: BaseUrl = "https://hn.algolia.com"
    feeds: Annotated[tuple[Address, ...], NoDecode, Listed] = ()
    sitemaps: Annotated[tuple[Address, ...], NoDecode, Listed] = ()
    fetch_allow_hosts: Hosts = ()
    # An email address or a URL at which sites can reach the operator. It goes into a header.
    fetch_contact: Annotated[str, StringConstraints(pattern=r"^[!-'*-~]{1,200}$")] | None = None
    fetch_delay: NonNegativeFloat = 1
    discovery: bool = False
    discovery_max_iterations: PositiveInt = 3
