"""Looking for a word wherever a KB could still hold it, or give it out."""

import re
import zlib

import httpx

from livingkb.http_app import Site
from livingkb_contracts.diffs.review import ITEM_MODELS
from tests.support.dumps import exported

_ZLIB_START = re.compile(b"\x78[\x01\\^\x9c\xda]")


def found_in(places, words):
    """Each place that has one of the words, with the bytes around it."""
    pattern = re.compile(b"(?s).{0,60}(?:%s).{0,60}" % "|".join(words).encode())
    holding = {name: data for name, data in places.items() if any(w.encode() in data.lower() for w in words)}
    return {name: pattern.search(data.lower())[0] for name, data in holding.items()}


def files_in(folder):
    """Their bytes, and whatever can be unpacked from those, in use or not."""
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    for name, data in list(files.items()):
        starts = (match.start() for match in _ZLIB_START.finditer(data))
        files[f"packed in {name}"] = b"".join(_unpacked(data[start : start + 4_096]) for start in starts)
    return files


def nodes_in(neo4j):
    places = {}
    for number, row in enumerate(neo4j.query("MATCH (n) RETURN labels(n) AS labels, properties(n) AS own")):
        values = (_unpacked(v) + v if isinstance(v, bytes) else str(v).encode() for v in row["own"].values())
        places[f"{row['labels']} {number}"] = b" ".join(values)
    return places


async def exports_of(kb):
    return {format: await exported(kb, format) for format in ("dump", "cards", "turtle", "csv")}


async def replies_of(kb, cards, questions):
    """Of every route that reads, with each question asked as of each revision."""
    app = Site(kb.assembly, "console").app(lambda: True)
    paths = ["diffs", "history", "sources", "conflicts", "gaps", "ontology"]
    paths += [f"diffs/{diff.diff_id}/{listing}" for diff in await kb.diffs() for listing in ITEM_MODELS]
    paths += [
        f"{route}{card}"
        for card in cards
        for route in ("history?card=", "cards/", "cards?q=", "query?subject=")
    ]
    replies = {}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1/v1/") as http:
        for path in paths:
            replies[path] = (await http.get(path)).raise_for_status().content
        for revision in range(1, (await kb.assembly.graph.reader.head()).revision + 1):
            for question in questions:
                reply = await http.post("ask", json={"question": question, "as_of": revision})
                replies[f"{question} as of {revision}"] = reply.raise_for_status().content
    return replies


def _unpacked(data):
    """As far as it goes: a page of a file may hold only the beginning."""
    unpacker, text = zlib.decompressobj(), b""
    try:
        for start in range(0, len(data), 64):
            text += unpacker.decompress(data[start : start + 64])
            if unpacker.eof:
                break
    except zlib.error:
        pass
    return text
