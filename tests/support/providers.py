"""The providers' APIs on a loopback site, with the paging, limits and errors that their manuals give."""

import re
from xml.sax.saxutils import escape

from tests.support.sites import served

GREGORIAN, JULIAN = (f"http://www.wikidata.org/entity/{key}" for key in ("Q1985727", "Q1985786"))


class Providers:
    """Each search gives all that it holds, in order, except Wikipedia's and Wikidata's, which match names."""

    def __init__(self, site):
        self.site = site
        self.articles, self.items = {}, {}
        self.openalex, self.crossref, self.arxiv, self.stories = [], [], [], []
        site.pages |= {
            "/wikipedia/w/api.php": self._wikipedia,
            "/wikidata/w/api.php": self._wikidata,
            "/openalex/works": self._openalex,
            "/crossref/works": self._crossref,
            "/arxiv/api/query": self._arxiv,
            "/hacker_news/api/v1/search": lambda _: served({"hits": self.stories}),
        }

    def item(self, key, label, aliases=(), **claims):
        """Returns its address."""
        self.items[key] = {
            "id": key,
            "labels": {"en": {"value": label}} if label else [],
            "aliases": {"en": [{"value": name} for name in aliases]} if aliases else [],
            "claims": {name: each if isinstance(each, list) else [each] for name, each in claims.items()}
            or [],
        }
        return f"{self.site.url}/wikidata/wiki/{key}"

    def _wikipedia(self, visit):
        if title := visit.query.get("titles"):
            html = self.articles.get(title, "")
            flat = "explaintext" in visit.query
            known = {"title": title, "extract": re.sub("<[^>]*>", "", html) if flat else html}
            return served({"query": {"pages": {"1": known} if known["extract"] else {"-1": {"missing": ""}}}})
        titles = [title for title in self.articles if visit.query["srsearch"] in title.lower()]
        start = int(visit.query["sroffset"])
        end = start + min(int(visit.query["srlimit"]), 50)
        hits = [{"title": title, "timestamp": "2024-05-01T10:00:00Z"} for title in titles[start:end]]
        return served({"query": {"search": hits}} | ({"continue": {"sroffset": end}} if titles[end:] else {}))

    def _wikidata(self, visit):
        if visit.query["action"] == "wbgetentities":
            keys = visit.query["ids"].split("|")
            if len(keys) > 50:
                return served({"error": {"code": "toomanyvalues", "info": "The limit is 50."}})
            return served(
                {"entities": {key: self.items.get(key, {"id": key, "missing": ""}) for key in keys}}
            )
        labels = {key: item["labels"]["en"]["value"] for key, item in self.items.items() if item["labels"]}
        wanted = visit.query["search"].lower()
        hits = [
            {"id": key, "label": label} for key, label in labels.items() if label.lower().startswith(wanted)
        ]
        start = int(visit.query["continue"])
        end = start + min(int(visit.query["limit"]), 50)
        return served({"search": hits[start:end]} | ({"search-continue": end} if hits[end:] else {}))

    def _openalex(self, visit):
        size, page = int(visit.query["per_page"]), int(visit.query["page"])
        if size > 100:
            return served({"error": "Invalid query parameters error."}, status=400)
        return served(
            {"meta": {"count": len(self.openalex)}, "results": self.openalex[size * (page - 1) :][:size]}
        )

    def _crossref(self, visit):
        items = self.crossref[int(visit.query["offset"]) :][: int(visit.query["rows"])]
        return served({"status": "ok", "message": {"items": items}})

    def _arxiv(self, visit):
        if "Accept" not in visit.headers:
            return served("", status=406)
        return atom(*self.arxiv[int(visit.query["start"]) :][: int(visit.query["max_results"])])


def atom(*entries):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
    return served(f"<feed {spaces}><title>Results</title>{''.join(entries)}</feed>", "application/atom+xml")


def rss(title, *items):
    """Each item is its title, its link and more of its XML."""
    listed = (
        f"<item><title>{escape(name)}</title><link>{link}</link>{''.join(more)}</item>"
        for name, link, *more in items
    )
    return served(
        f"<rss><channel><title>{title}</title>{''.join(listed)}</channel></rss>", "application/rss+xml"
    )


def preprint(key, title, abstract="It is studied.", more=""):
    return (
        f"<entry><id>http://arxiv.org/abs/{key}v2</id><title>{title}</title><summary>{abstract}</summary>"
        f'<link href="https://arxiv.org/abs/{key}v2" rel="alternate"/>'
        "<published>2021-03-04T00:00:00Z</published>"
        f"<author><name>Mara Quist</name></author>{more}</entry>"
    )


def openalex_work(doi, title, abstract="It is studied.", **more):
    index = {}
    for position, word in enumerate(abstract.split()):
        index.setdefault(word, []).append(position)
    return {
        "id": "https://openalex.org/W1",
        "doi": f"https://doi.org/{doi}",
        "title": title,
        "type": "article",
        "publication_year": 2020,
        "publication_date": "2020-02-03",
        "authorships": [{"author": {"display_name": "Mara Quist"}}],
        "abstract_inverted_index": index or None,
        "primary_location": None,
    } | more


def crossref_work(doi, title, **more):
    return {
        "DOI": doi,
        "title": [title],
        "type": "journal-article",
        "issued": {"date-parts": [[2020]]},
    } | more


def snak(kind, value):
    return {"snaktype": "value", "datavalue": {"type": kind, "value": value}}


def entity(key):
    return snak("wikibase-entityid", {"id": key})


def time(text, precision=11, calendar=GREGORIAN):
    return snak("time", {"time": f"{text}T00:00:00Z", "precision": precision, "calendarmodel": calendar})


def amount(number, unit=None):
    return snak(
        "quantity", {"amount": number, "unit": f"http://www.wikidata.org/entity/{unit}" if unit else "1"}
    )


def statement(value, rank="normal", **qualifiers):
    return {"mainsnak": value, "rank": rank, "qualifiers": {key: [each] for key, each in qualifiers.items()}}
