"""Exports in memory, and dumps that were changed on purpose."""

import io
import json
from contextlib import asynccontextmanager

from livingkb_store.backup.lines import LineWriter
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on


async def exported(kb, format="dump"):
    stream = io.BytesIO()
    await kb.export(stream, format)
    return stream.getvalue()


def lines_of(dump):
    """Each as its kind and its content."""
    return [next(iter(json.loads(line).items())) for line in dump.splitlines()]


def sealed(lines):
    """A dump of these lines, from the header on, with an end that matches them."""
    writer = LineWriter()
    return b"".join(writer.line(*line) for line in lines if line[0] != "end") + writer.end()


@asynccontextmanager
async def kb_in(folder):
    async with open_sqlite(folder) as store, agents_on(store) as kb:
        yield kb
