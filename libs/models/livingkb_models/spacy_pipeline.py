"""spaCy's English pipeline, from conda-forge's package of it."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from livingkb_models.downloads import download_bar, installed, verify

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_md-3.8.0"
_TITLE = "the English parser"
_PACKAGE = "spacy-model-en_core_web_md-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"


@cache
def load_english(folder: Path | None = None) -> "Language":
    """Without its own name finder, which `livingkb_models.ner` outdoes."""
    import spacy

    return spacy.load(fetch_english(folder), exclude=["ner", "senter"])


def fetch_english(folder: Path | None = None) -> Path:
    return installed(NAME, _TITLE, folder, _install)


def _install(scratch: Path) -> Path:
    import httpx2
    from rattler import Channel
    from rattler.package_streaming import extract

    url = f"{Channel('conda-forge').base_url}noarch/{_PACKAGE}"
    with (
        download_bar(_TITLE) as report,
        (scratch / _PACKAGE).open("wb") as file,
        httpx2.stream("GET", url, follow_redirects=True, timeout=300) as reply,
    ):
        for chunk in reply.raise_for_status().iter_bytes():
            file.write(chunk)
            report(file.tell(), int(reply.headers.get("content-length", 0)) or None)
    verify(scratch / _PACKAGE, _SHA256)
    extract(scratch / _PACKAGE, scratch / "unpacked")
    return scratch / "unpacked" / "site-packages" / "en_core_web_md" / NAME
