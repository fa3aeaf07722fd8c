"""The settings for reaching out: providers, fetching and discovery."""

import re
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    Field,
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
    providers: Annotated[tuple[ProviderName | Literal["hacker_news"], ...], NoDecode, Listed] = Field(
        default=(
            *PROVIDERS,
            "hacker_news",
        ),
        description="The providers that may be called, separated by commas or spaces. They are sent the "
        "topic that is searched for.",
    )
    wikipedia_url: BaseUrl = Field(
        default="https://en.wikipedia.org", description="Wikipedia's base address, before `/w/api.php`."
    )
    wikidata_url: BaseUrl = Field(
        default="https://www.wikidata.org", description="Wikidata's base address, before `/w/api.php`."
    )
    openalex_url: BaseUrl = Field(
        default="https://api.openalex.org", description="OpenAlex's base address, before `/works`."
    )
    openalex_api_key: SecretStr | None = Field(
        default=None, description="Your key for OpenAlex, which allows only a few searches a day without one."
    )
    crossref_url: BaseUrl = Field(
        default="https://api.crossref.org", description="Crossref's base address, before `/works`."
    )
    arxiv_url: BaseUrl = Field(
        default="https://export.arxiv.org", description="arXiv's base address, before `/api/query`."
    )
    hacker_news_url: BaseUrl = Field(
        default="https://hn.algolia.com",
        description="The base address of Hacker News search, before `/api/v1/search`.",
    )
    feeds: Annotated[tuple[Address, ...], NoDecode, Listed] = Field(
        default=(), description="Addresses of feeds to search, separated by commas or spaces."
    )
    sitemaps: Annotated[tuple[Address, ...], NoDecode, Listed] = Field(
        default=(), description="Addresses of sitemaps to search, separated by commas or spaces."
    )
    fetch_allow_hosts: Hosts = Field(
        default=(),
        description="Hosts on a private network that may be fetched from, as `HOST` or `HOST:PORT`, "
        "separated by commas. Anyone who can call the API can then read from them.",
    )
    fetch_contact: Annotated[str, StringConstraints(pattern=r"^[!-'*-~]{1,200}$")] | None = Field(
        default=None,
        description="An email address or URL at which sites can reach you. It is sent in a header; "
        "Crossref asks for it, and Wikimedia allows only 10 requests a minute without it.",
    )
    fetch_trust_proxy: bool = Field(
        default=False,
        description="Give `HTTPS_PROXY` and `HTTP_PROXY` a page's name, and not the address that was "
        "checked. Set it only if the proxy itself refuses private addresses.",
    )
    fetch_delay: NonNegativeFloat = Field(default=1, description="Seconds between two requests to one site.")
    discovery: bool = Field(
        default=False,
        description="Search the web when the KB cannot answer a question that is asked in `reasoning` mode "
        "and without `as_of`.",
    )
    discovery_max_iterations: PositiveInt = Field(
        default=3, description="The most rounds of searching that discovery makes for one question."
    )
