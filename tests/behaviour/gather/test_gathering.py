import gzip

import pytest

from livingkb_contracts.errors import FetchFailed, InvalidInput
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, clean
from tests.support.providers import atom, crossref_work, openalex_work, preprint, rss
from tests.support.sites import page, served, settings_for


def listed(found):
    return {each.properties.url: each for each in found.discovered_sources.all_sources}


@pytest.mark.models
async def test_one_work_from_three_providers_is_one_source_and_its_abstract_is_cited(online_kb, providers):
    text = "Fulling thickens woollen cloth by matting its fibres."
    providers.openalex = [openalex_work("10.1234/Full", "Fulling <i>in situ</i>", "", cited_by_count=40)]
    providers.crossref = [
        crossref_work(
            "10.1234/full",
            "Fulling in situ",
            abstract=f"<jats:title>Abstract</jats:title><jats:p>{text}</jats:p>",
        )
    ]
    providers.arxiv = [preprint("2103.1", "Fulling in situ", more="<arxiv:doi>10.1234/FULL</arxiv:doi>")]
    found = await online_kb.gather("fulling", approve=True)
    (source,) = found.discovered_sources.all_sources
    assert source.providers == ["openalex", "crossref", "arxiv"]
    assert (source.properties.title, source.properties.abstract) == ("Fulling in situ", text)
    assert found.discovered_sources.sources_by_domain == {"fulling": ["https://doi.org/10.1234/full"]}
    reply = await online_kb.ask("How does fulling thicken woollen cloth?")
    citation = reply.citations[0]
    assert (citation.url, citation.authors, citation.year) == (
        "https://doi.org/10.1234/full",
        ["Mara Quist"],
        2020,
    )
    assert not found.partial
    await clean(online_kb)


async def test_a_preprint_is_merged_by_its_address(online_kb, providers):
    places = [{"landing_page_url": "http://arxiv.org/abs/2103.1v1"}]
    providers.openalex = [
        openalex_work("10.1234/a", "Fulling", locations=places),
        openalex_work("10.48550/arXiv.2103.2", "Fulling II"),
    ]
    providers.arxiv = [
        preprint("2103.1", "Fulling"),
        preprint("2103.2", "Fulling II"),
        preprint("2103.3", "Fulling III"),
    ]
    found = await online_kb.gather("fulling", fetch=False)
    assert [len(each.providers) for each in found.discovered_sources.all_sources] == [2, 2, 1]


@pytest.mark.parametrize(
    ("better", "score"),
    [
        ({"title": "Fulling"}, "relevance"),
        ({"cited_by_count": 900}, "authority"),
        ({"publication_date": "2025-01-01"}, "recency"),
    ],
)
async def test_each_score_raises_the_priority(online_kb, providers, better, score):
    providers.openalex = [
        openalex_work("10.1234/a", "Fulling in northern mills"),
        openalex_work("10.1234/z", "Moon rocks"),
    ]
    plain = listed(await online_kb.gather("fulling", fetch=False))
    providers.openalex[0] |= better
    raised = listed(await online_kb.gather("fulling", fetch=False))
    (before,), (after,) = ([each.scores for each in found.values()] for found in (plain, raised))
    assert getattr(after, score) > getattr(before, score) and after.priority > before.priority


@pytest.mark.models
async def test_retracted_papers_are_flagged_and_not_fetched(online_kb, providers):
    providers.openalex = [
        openalex_work("10.1234/a", "Fulling", is_retracted=True),
        openalex_work("10.1234/b", "Fulling"),
    ]
    providers.crossref = [
        crossref_work("10.1234/b", "Fulling", **{"updated-by": [{"type": "retraction"}]}),
        crossref_work(
            "10.1234/c", "Fulling", abstract="It holds.", **{"updated-by": [{"type": "correction"}]}
        ),
    ]
    providers.arxiv = [
        preprint("2103.1", "Fulling", more="<arxiv:comment>This paper has been withdrawn</arxiv:comment>")
    ]
    found = await online_kb.gather("fulling")
    sound = [url for url, each in listed(found).items() if not each.properties.retracted]
    assert (len(listed(found)), sound) == (4, ["https://doi.org/10.1234/c"])
    assert [diff.source_id for diff in await online_kb.diffs()] == sound
    assert len((await online_kb.gather("fulling", max_sources=1, fetch=False)).notes) == 3


async def test_a_conference_paper_is_an_article_and_a_notice_of_retraction_is_flagged(online_kb, providers):
    kinds = ("conference-paper", "retraction")
    providers.openalex = [openalex_work(f"10.1234/{kind}", "Fulling", type=kind) for kind in kinds]
    found = await online_kb.gather("fulling", min_priority=0, fetch=False)
    paper, notice = (each.properties for each in listed(found).values())
    assert (paper.kind, paper.retracted, notice.retracted) == ("article", False, True)


async def test_a_spent_budget_at_openalex_names_the_key_and_is_not_tried_again(online_kb, site):
    site.pages["/openalex/works"] = served("", status=429, Retry_After="54000")
    for _ in range(2):
        with pytest.raises(FetchFailed, match=r"another 15 hours.*until you set LIVINGKB_OPENALEX_API_KEY"):
            await online_kb.gather("fulling", providers="openalex")
    assert len(site.visits) == 1


async def test_a_406_is_tried_again_at_arxiv_and_nowhere_else(online_kb, providers, site):
    replies = [served("", status=406), atom(preprint("2103.1", "Fulling"))]
    site.pages |= {"/arxiv/api/query": lambda _: replies.pop(0), "/crossref/works": served("", status=406)}
    found = await online_kb.gather("fulling", fetch=False)
    assert list(listed(found)) == ["https://arxiv.org/abs/2103.1"]
    assert site.paths().count("/crossref/works") == 1


async def test_every_provider_is_paged_within_its_limits(online_kb, providers):
    numbers = range(130)
    providers.articles = {f"Mill {number}": "A mill." for number in numbers}
    providers.openalex = [openalex_work(f"10.1234/a{number}", "Mill") for number in numbers]
    providers.crossref = [crossref_work(f"10.1234/c{number}", "Mill") for number in numbers]
    providers.arxiv = [preprint(f"2103.{number}", "Mill") for number in numbers]
    for number in numbers:
        providers.item(f"Q{number}", f"Mill {number}")
    for name in ("wikipedia", "wikidata", "openalex", "crossref", "arxiv"):
        for most, expected in ((120, 120), (200, 130)):
            found = await online_kb.gather(
                "mill", providers=name, max_sources=most, min_priority=0, fetch=False
            )
            assert (len(listed(found)), found.partial) == (expected, False), name


@pytest.mark.parametrize(
    ("path", "reply", "reason"),
    [
        (
            "/wikidata/w/api.php",
            served({"error": {"code": "ratelimited", "info": "Slow down."}}),
            "ratelimited",
        ),
        ("/wikidata/w/api.php", served({"search": None}), "form that the provider documents"),
        ("/openalex/works", served("", status=403), "LIVINGKB_OPENALEX_API_KEY"),
        ("/openalex/works", served({"results": [{"title": None}, 7]}), "none of its 2 results"),
        ("/crossref/works", served("<html>Down</html>"), "not valid JSON"),
        ("/crossref/works", served("", status=500), "500"),
        ("/arxiv/api/query", served("Rate exceeded."), "not valid XML"),
        (
            "/arxiv/api/query",
            atom("<entry><id>http://arxiv.org/api/errors#x</id><summary>bad start</summary></entry>"),
            "bad start",
        ),
    ],
)
async def test_one_provider_failing_gives_a_partial_result_that_says_so(
    online_kb, providers, path, reply, reason
):
    providers.articles["Fulling"], providers.site.pages[path] = "Fulling thickens cloth.", reply
    found = await online_kb.gather("fulling", fetch=False)
    (shortfall,) = found.shortfalls
    assert (found.partial, shortfall.provider, len(listed(found))) == (True, path.split("/")[1], 1)
    assert reason in shortfall.reason and "partial" in found.final_response


async def test_finding_nothing_is_no_failure_but_reaching_nobody_is(online_kb, providers):
    found = await online_kb.gather("fulling")
    assert (listed(found), found.partial, found.notes) == ({}, False, ["Nothing was found on “fulling”."])
    with pytest.raises(InvalidInput, match="LIVINGKB_FEEDS"):
        await online_kb.gather("fulling", providers=["feeds"])
    providers.site.pages.clear()
    with pytest.raises(FetchFailed, match="every provider failed"):
        await online_kb.gather("fulling")


async def test_topics_share_the_places_and_are_never_search_syntax(online_kb, providers):
    providers.articles = {f"Wool {number}": "Wool." for number in range(9)} | {
        "Flax in the far north": "Flax."
    }
    found = await online_kb.gather("2 sources on wool and flax", fetch=False)
    assert list(map(len, found.discovered_sources.sources_by_domain.values())) == [1, 1]
    await online_kb.gather('insource:/x/ OR "y&z=1', fetch=False)
    asked = {name: value for visit in providers.site.visits for name, value in visit.query.items()}
    assert (asked["srsearch"], asked["query"]) == ("insource x or y z 1", 'insource:/x/ OR "y&z=1')
    assert asked["search_query"] == 'all:"insource" AND all:"x" AND all:"y" AND all:"z" AND all:"1"'


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("3<span>×</span>10<sup>8</sup>", "3×10⁸"),
        ("10<sup>−9</sup>", "10⁻⁹"),
        ("10<sup>–9</sup>", "10⁻⁹"),
        ("10<sup>1.5</sup>", "10^1.5"),
        ("2<sup><i>n</i></sup>", "2^n"),
        ("2<sup><i>n</i>+1</sup>", "2^(n+1)"),
        ("the 4<sup>th</sup><sup>[a]</sup>", "the 4th"),
        (r'<math alttext="{\displaystyle 10^{8}}"><msup><mn>10</mn><mn>8</mn></msup></math>', "10^{8}"),
    ],
)
async def test_an_articles_powers_stay_powers(online_kb, providers, site, html, text):
    providers.articles["Light"] = f"<p>Its measure is {html} units.</p>"
    diff = await online_kb.ingest(f"{site.url}/wikipedia/wiki/Light", statements_only=True)
    (statement,) = await online_kb.items(diff.diff_id, "statements")
    assert statement.text == f"Its measure is {text} units."


@pytest.mark.models
async def test_an_article_is_read_without_its_appendices_and_a_rejected_one_stays_away(online_kb, providers):
    providers.articles["Calder Mill"] = (
        '<p class="mw-empty-elt">\n</p><p>It is a <b>mill</b>.\n</p><h2><span>History</span></h2>'
        "<p>It burned down.</p><h2>See also</h2><h3>Boats</h3><ul><li>Lorne Ferry</li></ul>"
    )
    (first,) = (await online_kb.gather("Calder Mill")).fetched_content
    statements = await online_kb.items(first.diff_id, "statements")
    assert [each.text for each in statements] == ["It is a mill.", "It burned down."]
    assert (await online_kb.reject(first.diff_id)).submitted_by == "gatherer"
    (again,) = (await online_kb.gather("Calder Mill")).fetched_content
    assert (first.outcome, again.outcome, again.diff_id) == ("proposed", "unchanged", first.diff_id)
    assert (await online_kb.ingest(first.url)).status == "pending"


@pytest.mark.models
async def test_an_open_copy_is_read_when_asked_for_and_the_abstract_if_that_fails(online_kb, providers, site):
    site.pages["/copy"] = page("Fulling", "The whole paper.")
    providers.openalex = [
        openalex_work("10.1234/a", "Fulling", best_oa_location={"landing_page_url": f"{site.url}/copy"}),
        openalex_work("10.1234/b", "Fulling", best_oa_location={"landing_page_url": f"{site.url}/lost"}),
        openalex_work("10.1234/c", "Fulling", ""),
    ]
    whole, short, bare = (await online_kb.gather("fulling", full_text=True)).fetched_content
    texts = [(await online_kb.items(each.diff_id, "statements"))[0].text for each in (whole, short)]
    assert (texts, bare.outcome) == (["The whole paper.", "It is studied."], "skipped")
    assert any("404" in note for note in (await online_kb.diff(short.diff_id)).notes)


@pytest.mark.models
async def test_own_feeds_and_sitemaps_are_merged_and_fetched_in_order(tmp_path, site, providers):
    pages = ("/docs/leave-policy.html", "/docs/leave-policy-for-interns", "/docs/parking")
    urls = "".join(f"<url><loc>{site.url}{path}</loc></url>" for path in reversed(pages))
    site.pages |= {path: page("Leave", "Staff get 30 days.") for path in pages[1:]} | {
        "/feed": rss(
            "Handbook",
            ("Leave policy", f"{pages[0]}?utm_source=rss"),
            ("Lunch", "/lunch", "<description>Soup&nbsp;daily</description>"),
        ),
        "/sitemap": served(f"<sitemapindex><sitemap><loc>{site.url}/part.gz</loc></sitemap></sitemapindex>"),
        "/part.gz": served(gzip.compress(f"<urlset>{urls}</urlset>".encode()), "application/gzip"),
    }
    own = settings_for(
        site, feeds=f"{site.url}/feed {site.url}/broken?key=s3cret", sitemaps=f"{site.url}/sitemap"
    )
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, **own) as kb:
        found = await kb.gather("leave policy")
    assert [each.providers for each in listed(found).values()] == [["feeds", "sitemaps"], ["sitemaps"]]
    assert [path for path in site.paths() if path.startswith("/docs")] == list(pages[:2])
    assert [each.outcome for each in found.fetched_content] == ["failed", "proposed"]
    assert "/broken" in found.shortfalls[0].reason and "s3cret" not in found.model_dump_json()


@pytest.mark.models
async def test_gathering_again_keeps_a_whole_paper_and_tells_of_its_retraction(online_kb, providers, site):
    site.pages["/copy"] = page("Fulling", "The whole paper.")
    copy = {"landing_page_url": f"{site.url}/copy"}
    providers.openalex = [openalex_work("10.1234/a", "Fulling", best_oa_location=copy)]
    await online_kb.gather("fulling", full_text=True, approve=True)
    assert (await online_kb.gather("fulling")).fetched_content[0].outcome == "unchanged"
    del site.pages["/copy"]
    assert (await online_kb.gather("fulling")).fetched_content[0].outcome == "failed"
    assert len(await online_kb.diffs()) == 1
    providers.openalex[0]["title"] = "RETRACTED: Fulling"
    assert "retracted since it was ingested" in (await online_kb.gather("fulling", min_priority=1)).notes[0]


async def test_a_page_is_gathered_with_the_options_that_a_person_gave_it(online_kb, providers, site):
    providers.articles["Calder Mill"] = "Calder Mill was founded in 1874."
    await online_kb.ingest(f"{site.url}/wikipedia/wiki/Calder_Mill", title="Ours", statements_only=True)
    assert (await online_kb.gather("Calder Mill")).fetched_content[0].outcome == "unchanged"


async def test_chapters_on_one_page_stay_apart_and_a_letter_tells_vitamins_apart(online_kb, providers):
    shared = [{"landing_page_url": "https://example.org/book"}]
    providers.openalex = [openalex_work(f"10.1234/{key}", f"Vitamin {key}", locations=shared) for key in "DA"]
    found = await online_kb.gather("Vitamin A", min_priority=0, fetch=False)
    assert [each.properties.title for each in listed(found).values()] == ["Vitamin A", "Vitamin D"]
