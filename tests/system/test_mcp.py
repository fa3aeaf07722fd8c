"""The MCP server, through the SDK's own client."""

import os
import sys

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

import livingkb
from livingkb_contracts.admin.access import ROLES
from livingkb_store.records.api_keys import ApiKeys
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import fact
from tests.support.commands import served
from tests.support.web import bearer

FOUNDED = {"facts": [fact("Calder Mill", "founded", "1874")], "title": "Deeds"}
QUESTION = {"question": "When was Calder Mill founded?"}


async def called(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def refused(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def propose_and_read(client, folder):
    """Returns who was recorded as the sender."""
    names = {tool.name for tool in (await client.list_tools()).tools}
    assert names == {"ask", "execute_plan", "search", "get_card", "query", "get_ontology", "propose"}
    proposal = await called(client, "propose", **FOUNDED, approve=True)
    assert (proposal["status"], proposal["first_claims"]) == ("pending", ["Calder Mill was founded in 1874."])
    assert (await called(client, "ask", **QUESTION))["status"] == "card_missing"
    assert "Unknown tool" in await refused(client, "approve", diff_id=proposal["diff_id"])

    async with livingkb.open_async(folder) as kb:
        diff = await kb.approve(proposal["diff_id"])
    answer = await called(client, "ask", **QUESTION)
    assert (answer["values"], answer["citations"][0]["title"]) == (["1874"], "Deeds")
    assert (await called(client, "search", query="calder"))["entities"][0]["id"] == "calder_mill"
    assert (await called(client, "get_card", name="Calder Mill"))["slots"] == {"founded": "1874"}
    assert (await called(client, "query", subject="Calder Mill", property="founded", object="1874"))[
        "truth"
    ] == "true"
    assert (await called(client, "get_ontology"))["properties"]["founded"]["value"] == "date"
    assert "no card" in await refused(client, "get_card", name="Nobody")
    assert "LIVINGKB_MAX_QUESTION_CHARS" in await refused(client, "ask", question="a" * 1_001)
    assert "exactly one of" in await refused(client, "propose")
    return diff.submitted_by


def over_stdio(*options, **environment):
    command = ["-m", "livingkb", "mcp", *map(str, options)]
    return Client(StdioServerParameters(command=sys.executable, args=command, env=os.environ | environment))


async def test_over_stdio_an_agent_proposes_and_a_person_approves(tmp_path):
    async with over_stdio("--kb", tmp_path) as client:
        assert await propose_and_read(client, tmp_path) == "mcp"


async def test_over_http_the_key_decides_what_an_agent_may_do(tmp_path):
    async with open_sqlite(tmp_path) as store:
        secrets = {role: (await ApiKeys(store.records).create(role, role))[1] for role in ROLES}

    def over_http(role, **options):
        http = httpx2.AsyncClient(headers=bearer(secrets[role]) if role else {}, timeout=120)
        return Client(streamable_http_client(f"{url}/mcp", http_client=http), **options)

    with served(tmp_path) as (_, url):
        async with over_http("reviewer") as client:
            assert await propose_and_read(client, tmp_path) == "key:reviewer"
        for reader in (
            over_http("reader", mode="legacy"),
            over_stdio("--url", url, LIVINGKB_API_KEY=secrets["reader"]),
        ):
            async with reader as client:
                assert (await called(client, "ask", **QUESTION))["values"] == ["1874"]
                assert "needs the role contributor" in await refused(client, "propose", text="It rains.")
        with pytest.raises(ExceptionGroup):
            async with over_http(None) as client:
                await client.list_tools()
