"""python -m benchmarks.providers DIR

Serves captured replies of the providers on loopback, and prints what the gatherer reads from each.
"""

import asyncio
import json
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from livingkb_contracts.diffs.parts import Facts, Prose
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.gather.search import PROVIDERS
from livingkb_contracts.ontology.model import default_ontology
from livingkb_gatherer import providers
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.providers import crossref
from livingkb_gatherer.providers.api_client import Api
from livingkb_runtime.settings.model import Settings


class _Replaying(BaseHTTPRequestHandler):
    """The first step of the path is the file's name."""

    def __init__(self, folder: Path, *arguments: object) -> None:
        self._folder = folder
        super().__init__(*arguments)  # type: ignore[arg-type]

    def do_GET(self) -> None:
        self.send_response_only(200)
        self.end_headers()
        asked = dict(parse_qsl(urlsplit(self.path).query))
        if asked.get("props") == "labels":
            # The items that a captured one refers to were not captured, so their ids serve as their names.
            named = {key: {"labels": {"en": {"value": key}}} for key in asked["ids"].split("|")}
            self.wfile.write(json.dumps({"entities": named}).encode())
        else:
            self.wfile.write((self._folder / self.path.split("/")[1]).read_bytes())


async def show(name: str, base: str) -> None:
    provider = next(each for each in PROVIDERS if name.startswith(each))
    settings = Settings.model_validate({f"{provider}_url": base, "fetch_delay": 0})
    web = Web(settings)
    if "single" in name:
        sources = [crossref.describe((await Api(web, base, settings).json("", {}))["message"])]
    elif "extracts" in name or provider == "wikidata":
        url = f"{base}/wiki/Q1"
        reader = next(each for each in providers.readers(web, settings) if each.owns(url))
        draft = await reader.read(url, default_ontology(), FileOptions())
        for part in draft.parts:
            if isinstance(part, Facts):
                print(f"  {[(fact.property, fact.object) for fact in part.facts.values()]}")
            elif isinstance(part, Prose):
                print(f"  {len(part.passages)} passages, the last under {part.passages[-1].headings}")
        return
    else:
        sources = (await providers.searchers(web, settings)[provider].search("any", 10)).sources
    for each in sources:
        abstract = f"{len(each.abstract or '')} characters of abstract"
        print(f"  {each.title} | {each.url} | {each.year} | {len(each.authors)} authors | {abstract}")


def main() -> None:
    folder = Path(sys.argv[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Replaying, folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for file in sorted(folder.iterdir()):
            print(file.name)
            asyncio.run(show(file.name, f"http://127.0.0.1:{server.server_port}/{file.name}"))


if __name__ == "__main__":
    main()
