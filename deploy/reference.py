"""`make reference`: write the OpenAPI and AsyncAPI documents into docs/."""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from livingkb.embedded import open_embedded
from livingkb.http_app import Site
from livingkb_runtime.bus import asyncapi
from livingkb_runtime.settings.model import Settings

DOCS = Path(__file__).parents[1] / "docs"


async def documents() -> dict[Path, str]:
    with TemporaryDirectory() as scratch:
        async with open_embedded(Path(scratch), Settings()) as kb:
            routes = Site(kb, "console").app(kb.healthy).openapi()
    described = {"openapi.json": routes, "asyncapi.json": asyncapi.describe()}
    return {
        DOCS / name: json.dumps(each, indent=1, ensure_ascii=False) + "\n" for name, each in described.items()
    }


if __name__ == "__main__":
    for path, text in asyncio.run(documents()).items():
        path.write_text(text, encoding="utf-8")
