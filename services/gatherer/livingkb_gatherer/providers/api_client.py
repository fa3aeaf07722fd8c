"""Calling a provider, and reading replies that may not be what its documentation promises."""

import io
import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from html import unescape
from html.entities import name2codepoint
from typing import Any, TypeVar

from livingkb_contracts.errors import FetchFailed
from livingkb_contracts.gather.search import SourceProperties
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import clean, parse_json
from livingkb_documents.blocks import raised, spaced
from livingkb_documents.encoding import Text
from livingkb_documents.readers.feed.xml_fields import Element, parsed
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.providers.ports import Hits
from livingkb_runtime.settings.model import Settings

T = TypeVar("T")
Parameters = Mapping[str, str | int]

MOST_AUTHORS = 200
_MISSHAPEN = (LookupError, TypeError, AttributeError, ValueError, OverflowError)
_ENTITY = re.compile(r"&(\w+);")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_RAISED = re.compile(r"<(?:\w+:)?sup>([^<]*)</(?:\w+:)?sup>")
_BLOCK_TAG = re.compile(r"</?(?:\w+:)?(?:p|sec|title|div|br|li|list-item|h\d)\b[^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][\w:.-]*(?:\s[^<>]*)?/?>")


@dataclass(frozen=True)
class Api:
    web: Web
    base: str
    settings: Settings

    async def get(
        self, path: str, parameters: Parameters, pause: float = 0, busy: Collection[int] = ()
    ) -> bytes:
        reply = await self.web.call(
            self.base + path, parameters, configured=self.base, pause=pause, busy=busy
        )
        return reply.body

    async def json(self, path: str, parameters: Parameters) -> Any:
        return parse_json(await self.get(path, parameters), self.settings, "the reply")

    async def mediawiki(self, parameters: Parameters) -> Any:
        """MediaWiki reports its errors with the status 200."""
        data = await self.json("/w/api.php", {**parameters, "format": "json"})
        with as_documented():
            if error := data.get("error"):
                raise MediaWikiError(str(error.get("code")), str(error.get("info")))
        return data


class MediaWikiError(FetchFailed):
    def __init__(self, reported: str, info: str) -> None:
        super().__init__(f"the API reports {reported[:80]}: {info[:300]}")
        self.reported = reported


@contextmanager
def as_documented() -> Iterator[None]:
    try:
        yield
    except _MISSHAPEN as error:
        raise FetchFailed("the reply does not have the form that the provider documents") from error


async def paged(page_at: Callable[[int, int], Awaitable[tuple[list[T], int]]], limit: int) -> list[T]:
    """`page_at` takes an offset and how many are still wanted. It gives a page, and the next offset or 0."""
    found: list[T] = []
    offset = 0
    while len(found) < limit:
        page, following = await page_at(offset, limit - len(found))
        found += page
        if not page or following <= offset:
            break
        offset = following
    return found[:limit]


def hits_from(items: Iterable[T], describe: Callable[[T], SourceProperties]) -> Hits:
    """One bad record, such as a work without a title, does not cost the others."""
    sources, total = [], 0
    for item in items:
        total += 1
        with suppress(*_MISSHAPEN):
            sources.append(describe(item))
    if total and not sources:
        return Hits([], [f"none of its {total:,} results has a title and an address"])
    return Hits(sources)


def xml_of(body: bytes, limits: Limits) -> Element:
    limits.check("max_markup_bytes", len(body), "the XML")
    # Feeds often have HTML's entities, which XML does not know.
    return parsed(_ENTITY.sub(_by_number, Text(io.BytesIO(body), None, markup=True).whole()))


def _by_number(entity: re.Match[str]) -> str:
    is_known = entity[1] in name2codepoint and entity[1] not in ("amp", "lt", "gt", "quot")
    return f"&#{name2codepoint[entity[1]]};" if is_known else entity[0]


def is_titled_retracted(title: str) -> bool:
    """Some publishers change nothing but the title."""
    return bool(re.match(r"(?:retracted|withdrawn)(?: article)?\s*:", title, re.IGNORECASE))


def without_markup(markup: str | None) -> str:
    text = _BLOCK_TAG.sub(" ", _RAISED.sub(lambda match: raised(match[1]), markup or ""))
    return spaced(clean(unescape(_TAG.sub("", text))))


def doi_in(text: str | None) -> str | None:
    match = _DOI.search(text or "")
    return match[0].lower() if match else None


def day_in(text: str | None) -> date | None:
    """From ISO 8601, or from RFC 822 as RSS has it."""
    with suppress(ValueError):
        return date.fromisoformat((text or "")[:10])
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(text or "").date()
    return None


def search_words(topic: str) -> list[str]:
    """In lower case and without signs, so that nothing in a topic is taken for a search operator."""
    return re.findall(r"\w+(?:['’.-]\w+)*(?:[+#]+(?!\w))?", topic.lower())
