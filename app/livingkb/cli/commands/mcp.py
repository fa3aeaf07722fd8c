"""`mcp`."""

from livingkb.api.kb import open_backend
from livingkb.api.location import Location
from livingkb.cli.options import Folder, Json, Url, location
from livingkb_runtime.settings.model import Settings


def mcp(folder: Folder = None, url: Url = None, as_json: Json = False) -> None:
    """Serve the KB to an LLM agent over MCP's stdio. The agent can propose, and never approve."""
    import asyncio

    from livingkb_runtime.telemetry.exporter import exporting_traces

    with exporting_traces("livingkb-mcp"):
        asyncio.run(_serve(location(folder, url), Settings.from_environment()))


async def _serve(place: Location, settings: Settings) -> None:
    from livingkb.api.mcp_backend import LOCAL_AGENT, McpBackend
    from livingkb_console.mcp.tools import mcp_server

    async with open_backend(place, settings) as backend:
        kb = McpBackend(backend, LOCAL_AGENT, settings)
        await mcp_server(lambda _: kb, settings).run_stdio_async()
