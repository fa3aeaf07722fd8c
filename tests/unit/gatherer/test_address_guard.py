"""With a resolver and a transport of its own, so that no packet is sent."""

from ipaddress import ip_address

import httpx
import pytest

from livingkb_gatherer.http.addresses import Refused
from livingkb_gatherer.http.client import Web
from livingkb_runtime.settings.model import Settings

PUBLIC = "93.184.216.34"


class Net(httpx.AsyncBaseTransport):
    def __init__(self, **settings):
        self.names, self.redirects, self.sent = {}, {}, []
        self.web = Web(Settings(fetch_delay=0, **settings), self.resolve, self)

    async def resolve(self, host, _port):
        if host not in self.names:
            return [str(ip_address(host))]
        answers = self.names[host]
        return answers.pop(0) if len(answers) > 1 else answers[0]

    async def handle_async_request(self, request):
        self.sent.append(request)
        target = self.redirects.get(request.url.path)
        headers = {"Location": target} if target else {}
        return httpx.Response(302 if target else 200, headers=headers, stream=httpx.ByteStream(b"Hello"))


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "192.0.0.192", "168.63.129.16", "::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1"),
        *("64:ff9b::a00:1", "2002:a00:1::", "ff02::1"),
    ],
)
async def test_an_address_that_is_not_public_is_refused_as_written_or_behind_a_name(address):
    net = Net()
    net.names["site.example"] = [[PUBLIC, address]]
    for host in ("site.example", f"[{address}]" if ":" in address else address):
        with pytest.raises(Refused, match=r"not a public address.*LIVINGKB_FETCH_ALLOW_HOSTS"):
            await net.web.page(f"http://{host}/")
    assert net.sent == []


@pytest.mark.parametrize(
    "url",
    ["file:///etc/hostname", "ftp://site.example/", "http:///x", "http://a:b@site.example/", "http://x:0/"],
)
async def test_other_schemes_and_odd_addresses_are_refused_also_after_a_redirect(url):
    net = Net()
    net.redirects["/go"] = url
    with pytest.raises(Refused):
        await net.web.page(url)
    if url != "http:///x":  # As a Location, that is a path on the same site.
        with pytest.raises(Refused):
            await net.web.page(f"http://{PUBLIC}/go")
    assert {request.url.host for request in net.sent} <= {PUBLIC}


@pytest.mark.parametrize("path", ["/page", "/robots.txt"])
async def test_a_redirect_cannot_lead_inside(path):
    net = Net()
    net.names["inside.example"], net.redirects[path] = [["10.0.0.7"]], "http://inside.example/secret"
    with pytest.raises(Refused, match=r"inside\.example"):
        await net.web.page(f"http://{PUBLIC}/page")
    assert {request.url.host for request in net.sent} == {PUBLIC}


async def test_the_connection_goes_to_the_address_that_was_checked():
    net = Net()
    net.names["site.example"] = [[PUBLIC], ["10.0.0.7"]]
    with pytest.raises(Refused):
        await net.web.page("https://site.example/page")
    (robots,) = net.sent
    assert (robots.url.host, robots.headers["host"]) == (PUBLIC, "site.example")
    assert robots.extensions["sni_hostname"] == "site.example"


async def test_the_operator_allows_a_host_or_one_of_its_ports():
    net = Net(fetch_allow_hosts="wiki.example, docs.example:8080")
    net.names = {name: [["10.0.0.7"]] for name in ("wiki.example", "docs.example")}
    for url in ("http://wiki.example:9/", "http://docs.example:8080/"):
        assert (await net.web.page(url)).body == b"Hello"
    for url in ("http://docs.example/", "http://10.0.0.7:8080/"):
        with pytest.raises(Refused):
            await net.web.page(url)


async def test_a_configured_address_is_trusted_for_its_own_site_alone():
    net = Net()
    assert (await net.web.call("http://10.0.0.7/feed", configured="http://10.0.0.7/")).body == b"Hello"
    net.redirects["/feed"] = "http://10.0.0.8/feed"
    with pytest.raises(Refused):
        await net.web.call("http://10.0.0.7/feed", configured="http://10.0.0.7/")
    with pytest.raises(Refused):
        await net.web.page("http://10.0.0.7/admin")
