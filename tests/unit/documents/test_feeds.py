"""An item's own fields, among those of a feed's extensions."""

import pytest

from livingkb_contracts.errors import InvalidInput
from livingkb_documents.readers.feed.entries import parse_feed
from livingkb_documents.readers.feed.xml_fields import parsed
from tests.support.files import Read

SPACES = (
    'xmlns:media="http://search.yahoo.com/mrss/" xmlns:dc="http://purl.org/dc/elements/1.1/" '
    'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:atom="http://www.w3.org/2005/Atom" '
    'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
)
RSS = "<title>Mill opens</title><link>https://example.org/1</link><description>It spins wool.</description>"
ATOM = '<title>Mill opens</title><link href="https://example.org/1"/><summary>It spins wool.</summary>'


def rss(item):
    channel = f"<itunes:title>Wrong</itunes:title><title>News</title><item>{item}</item>"
    return f'<rss version="2.0" {SPACES}><channel>{channel}</channel></rss>'


def rdf(item):
    spaces = (
        f'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" {SPACES}'
    )
    return f"<rdf:RDF {spaces}><channel><title>News</title></channel><item>{item}</item></rdf:RDF>"


def atom(entry):
    spaces = f'xmlns="http://www.w3.org/2005/Atom" {SPACES}'
    return f"<feed {spaces}><title>News</title><entry>{entry}</entry></feed>"


def entry_of(xml):
    (entry,) = parse_feed(parsed(xml)).entries
    return entry


@pytest.mark.parametrize(("feed", "own"), [(rss, RSS), (rdf, RSS), (atom, ATOM)], ids=["rss", "rdf", "atom"])
@pytest.mark.parametrize(
    "other",
    [
        "<media:title>A picture</media:title>",
        "<media:description>A caption.</media:description>",
        '<media:content url="a.jpg"><media:title>A picture</media:title>'
        "<media:description>A caption.</media:description></media:content>",
        "<itunes:title>Episode 1</itunes:title><itunes:summary>Listen.</itunes:summary>",
        "<dc:title>Other</dc:title><dc:description>Other.</dc:description>",
        '<title xmlns="urn:other">Other</title><link xmlns="urn:other">https://example.org/2</link>',
    ],
)
def test_an_extension_replaces_none_of_an_items_fields(feed, own, other):
    for item in (other + own, own + other):
        document = Read("a.xml", feed(item))
        assert document.texts == ["It spins wool.", "Link: https://example.org/1"]
        assert {each.headings for each in document.passages} == {("News", "Mill opens")}


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (rss("<description>Short.</description><content:encoded>&lt;p>Whole.</content:encoded>"), "Whole."),
        (rss("<itunes:summary>Listen.</itunes:summary>"), "Listen."),
        (rdf("<dc:description>An abstract.</dc:description>"), "An abstract."),
        (rss('<description><![CDATA[Seen.<span style="display:none">Not.</span>]]></description>'), "Seen."),
        (rss("<description>It is 10<sup>8</sup> m.</description>"), "It is 10⁸ m."),
        (atom("<summary>Use &lt;b&gt; &amp;amp; go.</summary>"), "Use <b> &amp; go."),
        (atom('<summary>Short.</summary><content type="image/png">aGk=</content>'), "Short."),
        (atom('<summary>Short.</summary><content src="https://example.org/a"/>'), "Short."),
        (
            atom(
                '<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">Å <b>b</b>.</div></content>'
            ),
            "Å b.",
        ),
    ],
)
def test_an_items_text_is_its_content_or_else_its_summary(xml, text):
    assert Read("a.xml", xml).texts == [text]


def test_a_title_is_plain_text():
    assert entry_of(atom('<title type="html">R&amp;amp;D &lt;i>now&lt;/i></title>')).title == "R&D now"
    assert entry_of(rss("<title>R&amp;D: a &lt; b</title>")).title == "R&D: a < b"


def test_a_link_follows_its_base_and_is_never_an_id_or_an_enclosure():
    based = atom('<link rel="enclosure" href="a.mp3"/><link xml:base="https://example.org/a/" href="1"/>')
    assert entry_of(based).link == "https://example.org/a/1"
    assert entry_of(atom("<id>urn:uuid:1</id>")).link == entry_of(rss("<guid>17</guid>")).link == ""


def test_dates_and_tags_come_from_dublin_core_too():
    entry = entry_of(rdf("<dc:date>2024-05-01</dc:date><dc:subject>wool</dc:subject>"))
    assert (entry.updated, entry.tags) == ("2024-05-01", ("wool",))


def test_a_feed_that_is_cut_off_is_refused():
    with pytest.raises(InvalidInput, match="not valid XML"):
        Read("a.xml", rss(RSS)[:-40])
