import httpx

from tests.support import growing
from tests.support.commands import as_json, livingkb, served
from tests.support.providers import openalex_work
from tests.support.sites import environment_for
from tests.support.sites import served as reply


def test_a_gap_is_gathered_for_answered_and_kept_up_to_date(tmp_path, site, providers):
    settings = growing.environment(site)
    with served(tmp_path, **settings):
        growing.grow(site, providers, "--kb", tmp_path, **settings)


def test_gather_shows_scores_retractions_and_what_failed(tmp_path, site, providers):
    providers.openalex = [openalex_work("10.1234/a", "Fulling \x1b[2J", is_retracted=True)]
    del site.pages["/crossref/works"]
    done = livingkb("gather", "two papers on fulling", "--kb", tmp_path, **environment_for(site))
    assert all(part in done.stdout for part in ("relevance", "0.00", "RETRACTED", "skipped"))
    assert "\x1b" not in done.stdout
    assert all(part in done.stderr for part in ("up to 2 sources on “fulling”", "crossref", "partial"))


def test_a_server_fetches_only_what_its_own_settings_allow(tmp_path, site):
    site.pages["/firms"] = reply("name,founded\nCalder Mill,1874\n", "text/csv")
    page = f"{site.url}/firms"
    with served(tmp_path) as (_, url):
        refused = livingkb("ingest", page, "--url", url, expect=1, **environment_for(site))
        assert "LIVINGKB_FETCH_ALLOW_HOSTS" in refused.stderr and site.visits == []
        assert httpx.post(f"{url}/v1/gather", json={"domains": ["a"], "max_sources": 999}).status_code == 422
    with served(tmp_path, **environment_for(site)) as (_, url):
        diff = as_json("ingest", page, "--type", "Organization", "--approve", "--url", url)
        assert (diff["status"], diff["source_id"], diff["reason"]) == ("committed", page, "Fetched")
        assert httpx.post(f"{url}/v1/fetches", json={"url": f"{site.url}/lost"}).status_code == 404
    assert "30m, 12h" in livingkb("ingest", page, "--watch", "often", "--kb", tmp_path, expect=2).stderr
