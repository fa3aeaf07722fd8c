"""A reverse proxy on loopback that ends TLS, with a certificate made on the spot."""

import asyncio
import ssl
from contextlib import asynccontextmanager, closing, suppress

import trustme

from deploy.processes import LOOPBACK

# Chromium takes any name under "localhost" for loopback, without a look-up. To a KB it is a public name.
NAME = "kb.localhost"


class Proxy:
    """Passes each request to the port in `upstream`, on a connection of its own.

    One that keeps Host also says what it forwards, as Caddy does. One that rewrites it says nothing, as
    nginx does by default.
    """

    def __init__(self, port):
        self.host = f"{NAME}:{port}"
        self.url = f"https://{self.host}"
        self.upstream, self.keeps_host = None, True

    async def relay(self, from_browser, to_browser):
        with closing(to_browser), suppress(OSError, asyncio.IncompleteReadError):
            head = self._forwarded(await from_browser.readuntil(b"\r\n\r\n"))
            from_server, to_server = await asyncio.open_connection(LOOPBACK, self.upstream)
            to_server.write(head)
            await asyncio.gather(_pipe(from_browser, to_server), _pipe(from_server, to_browser))

    def _forwarded(self, head):
        own = {"connection": "close"}
        if self.keeps_host:
            own |= {"x-forwarded-proto": "https", "x-forwarded-for": LOOPBACK}
        else:
            own |= {"host": f"{LOOPBACK}:{self.upstream}"}
        lines = head.decode("latin-1").removesuffix("\r\n\r\n").split("\r\n")
        kept = [line for line in lines if line.partition(":")[0].lower() not in own]
        added = [f"{name}: {value}" for name, value in own.items()]
        return "\r\n".join([*kept, *added, "", ""]).encode("latin-1")


async def _pipe(reader, writer):
    with closing(writer), suppress(OSError):
        while chunk := await reader.read(2**16):
            writer.write(chunk)
            await writer.drain()


@asynccontextmanager
async def tls_proxy():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(NAME).configure_cert(context)
    server = await asyncio.start_server(lambda *streams: proxy.relay(*streams), LOOPBACK, 0, ssl=context)
    proxy = Proxy(server.sockets[0].getsockname()[1])
    async with server:
        yield proxy
