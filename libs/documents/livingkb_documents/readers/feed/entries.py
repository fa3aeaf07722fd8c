"""An RSS or Atom feed's entries, through feedparser."""

import io
from dataclasses import dataclass
from html import escape
from typing import Any

from lxml import etree

from livingkb_documents.blocks import spaced
from livingkb_documents.readers.feed.xml_fields import Element, name_of
from livingkb_documents.readers.html.elements import parsed, text_of

FEED_ROOTS = ("rss", "RDF", "feed")

_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"
_EXTENSIONS = (
    "{http://purl.org/rss/1.0/modules/content/}encoded",
    "{http://www.w3.org/2005/Atom}updated",
    "{http://www.w3.org/2005/Atom}published",
    f"{_DUBLIN_CORE}date",
    f"{_DUBLIN_CORE}subject",
)
_SPARE_SUMMARIES = (f"{_DUBLIN_CORE}description", "{http://www.itunes.com/dtds/podcast-1.0.dtd}summary")


@dataclass(frozen=True)
class FeedEntry:
    """`summary` and `content` are HTML, the dates are as the feed spells them, and any may be empty."""

    title: str
    link: str
    id: str
    summary: str
    content: str
    published: str
    updated: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Feed:
    title: str
    description: str
    entries: list[FeedEntry]


def parse_feed(root: Element) -> Feed:
    """Takes well-formed XML, since feedparser would read half of a feed that is cut off."""
    import feedparser

    _drop_extensions(root)
    # As a stream, for it takes a string as an address to fetch. Its sanitiser would reveal hidden text.
    xml = io.BytesIO(etree.tostring(root, encoding="utf-8"))
    found = feedparser.parse(xml, sanitize_html=False, resolve_relative_uris=False)
    description = _html(found.feed.get("subtitle_detail"))
    return Feed(_title(found.feed), description, list(map(_entry, found.entries)))


def _drop_extensions(root: Element) -> None:
    """feedparser takes a picture's `media:description` for the item's text, and so on for other modules."""
    for parent in list(root.iter("{*}channel", "{*}feed", "{*}item", "{*}entry")):
        children = list(parent.iterchildren(etree.Element))
        namespace = etree.QName(parent).namespace
        own = [each for each in children if etree.QName(each).namespace == namespace]
        summaries = (each for each in own if name_of(each) in ("description", "summary"))
        has_summary = any("".join(each.itertext()).strip() for each in summaries)
        kept = _EXTENSIONS if has_summary else _EXTENSIONS + _SPARE_SUMMARIES
        for child in children:
            if etree.QName(child).namespace != namespace and child.tag not in kept:
                parent.remove(child)


def _entry(item: Any) -> FeedEntry:
    # Not `item.link`, which may be an id that is no address.
    pages = (each.get("href") for each in item.get("links", ()) if each.get("rel") == "alternate")
    fields = dict(item)
    return FeedEntry(
        title=_title(item),
        link=next(filter(None, pages), ""),
        id=fields.get("id", ""),
        summary=_html(fields.get("summary_detail")),
        content=next(filter(None, map(_html, fields.get("content", ()))), ""),
        published=spaced(fields.get("published", "")),
        updated=spaced(fields.get("updated", "")),
        tags=tuple(spaced(tag["term"]) for tag in fields.get("tags", ()) if tag["term"]),
    )


def _title(item: Any) -> str:
    return text_of(parsed(f"<body>{_html(item.get('title_detail'))}</body>"))


def _html(text: Any) -> str:
    """Atom's content may also be a picture or a file, which says nothing."""
    kind = text["type"] if text else ""
    if "html" in kind:
        return str(text["value"])
    return escape(text["value"]) if kind.startswith("text/") else ""
