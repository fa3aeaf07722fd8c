"""Fetching through a real proxy on loopback, to sites on loopback.

Only 127.0.0.1 counts as public here, so that a tunnel has somewhere to go. Names are looked up in a table,
and the one that the proxy is left to find needs no DNS.
"""

import re
import ssl

import pytest
import trustme

from deploy.processes import LOOPBACK, Process, accepts, free_ports
from deploy.programs import program
from livingkb_contracts.errors import FetchFailed
from livingkb_gatherer.http import addresses, proxies
from livingkb_gatherer.http.addresses import Refused
from livingkb_gatherer.http.client import Web
from livingkb_runtime.settings.model import Settings
from tests.support.sites import served, web_site

INSIDE = "127.0.0.2"
ONLY_THE_PROXY_KNOWS = "127.1"
NAMES = {"site.example": [LOOPBACK], "inside.example": [LOOPBACK, INSIDE], "other.example": [LOOPBACK]}


@pytest.fixture
def tinyproxy(tmp_path, monkeypatch):
    """Starts one that wants a password. The result of that lists what it has been asked for."""
    (port,) = free_ports(1)
    command = [program("tinyproxy"), "-d", "-c", str(tmp_path / "conf")]
    process = Process("tinyproxy", command, tmp_path, lambda: accepts(port))

    def start(*more):
        lines = [f"Port {port}", f"Listen {LOOPBACK}", "LogLevel Connect", "BasicAuth mara s3cret", *more]
        (tmp_path / "conf").write_text("\n".join([*lines, ""]))
        process.start()
        process.wait_until_ready()
        return lambda: re.findall(r"Request \(.*?\): (\w+ \S+)", process.log.read_text())

    for scheme in ("http", "https"):
        monkeypatch.setenv(f"{scheme}_proxy", f"http://mara:s3cret@{LOOPBACK}:{port}")
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setattr(addresses, "is_public", lambda address: str(address) == LOOPBACK)
    start.port = port
    yield start
    process.kill()
    proxies._proxy_at.cache_clear()


@pytest.fixture
def secure_site(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("site.example", ONLY_THE_PROXY_KNOWS).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with web_site(context) as site:
        site.pages["/a"] = served("Hello")
        yield site


def web(**settings):
    async def resolve(host, _port):
        if host not in (*NAMES, LOOPBACK, INSIDE):
            raise OSError("no such name")
        return NAMES.get(host, [host])

    return Web(Settings(fetch_delay=0, **settings), resolve)


async def test_the_proxy_is_asked_for_the_checked_address_and_the_site_for_its_name(
    tinyproxy, site, secure_site
):
    asked, site.pages["/a"] = tinyproxy(), served("Hello")
    for scheme, server in (("http", site), ("https", secure_site)):
        host = f"site.example:{server.server_port}"
        assert (await web().page(f"{scheme}://{host}/a")).body == b"Hello"
        assert asked()[-2:] == [f"CONNECT {server.host}"] * 2
        assert [visit.headers["Host"] for visit in server.visits] == [host] * 2
        assert not any("Proxy-Authorization" in visit.headers for visit in server.visits)
    with pytest.raises(FetchFailed, match=r"certificate is not valid for 'other\.example'"):
        await web().page(f"https://other.example:{secure_site.server_port}/a")


@pytest.mark.parametrize("is_trusted", [False, True])
async def test_a_private_address_is_refused_before_the_proxy_hears_of_it(tinyproxy, site, is_trusted):
    asked, client, port = tinyproxy(), web(fetch_trust_proxy=is_trusted), site.server_port
    for host in ("inside.example", INSIDE):
        with pytest.raises(Refused, match="not a public address"):
            await client.page(f"http://{host}:{port}/a")
    assert asked() == []
    site.pages["/go"] = served("", status=302, Location=f"http://inside.example:{port}/a")
    start = ONLY_THE_PROXY_KNOWS if is_trusted else "site.example"
    with pytest.raises(Refused, match=r"inside\.example"):
        await client.page(f"http://{start}:{port}/go")
    assert (site.paths(), len(asked())) == (["/robots.txt", "/go"], 2)


async def test_a_name_that_cannot_be_checked_needs_the_operators_word(tinyproxy, site, secure_site):
    asked, site.pages["/a"] = tinyproxy(), served("Hello")
    plain = f"http://{ONLY_THE_PROXY_KNOWS}:{site.server_port}/a"
    secure = f"https://{ONLY_THE_PROXY_KNOWS}:{secure_site.server_port}/a"
    with pytest.raises(FetchFailed, match=r"cannot find the host.*LIVINGKB_FETCH_TRUST_PROXY"):
        await web().page(plain)
    assert asked() == []
    for url in (plain, secure):
        assert (await web().call(url, configured=url)).body == b"Hello"
        assert (await web(fetch_allow_hosts=ONLY_THE_PROXY_KNOWS).call(url)).body == b"Hello"
        assert (await web(fetch_trust_proxy=True).call(url)).body == b"Hello"
    assert asked() == [f"GET {plain}"] * 3 + [f"CONNECT {secure.split('/')[2]}"] * 3


async def test_no_proxy_and_loopback_go_straight_there(tinyproxy, site, monkeypatch):
    asked, site.pages["/a"] = tinyproxy(), served("Hello")
    monkeypatch.setenv("no_proxy", "intranet,.example")
    for host in ("site.example", LOOPBACK):
        assert (await web().call(f"http://{host}:{site.server_port}/a")).body == b"Hello"
    assert asked() == []


async def test_a_proxys_refusal_is_explained_without_its_password(tinyproxy, site, monkeypatch):
    tinyproxy("ConnectPort 443")
    for proxy, said in (
        (f"mara:s3cret@{LOOPBACK}:{tinyproxy.port}", r"HTTP_PROXY: 403.*LIVINGKB_FETCH_TRUST_PROXY"),
        (f"http://mara:s3cret-not@{LOOPBACK}:{tinyproxy.port}", "HTTP_PROXY: 40[17]"),
        (f"http://mara:s3cret@{LOOPBACK}:{free_ports(1)[0]}", "cannot reach site.example through HTTP_PROXY"),
        (f"socks5://mara:s3cret@{LOOPBACK}:{tinyproxy.port}", "HTTP_PROXY is not of the form"),
        (f"http://mara:s3cret/@{LOOPBACK}:{tinyproxy.port}", "HTTP_PROXY is not of the form"),
    ):
        monkeypatch.setenv("http_proxy", proxy)
        with pytest.raises(FetchFailed, match=said) as caught:
            await web().call(f"http://site.example:{site.server_port}/a")
        assert "s3cret" not in f"{caught.value} {caught.value.__cause__} {caught.value.__context__}"
    assert site.visits == []
