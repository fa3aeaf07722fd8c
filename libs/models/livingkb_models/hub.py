"""Files from the Hugging Face Hub, or from the mirror that `HF_ENDPOINT` names."""

import io
import os
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils.tqdm import tqdm

from livingkb_models.downloads import Report, download_bar

# Telemetry would also call the mirror by its whole address, password and all, which the HTTP client logs.
constants.HF_HUB_DISABLE_TELEMETRY = True


def download(repository: str, revision: str, name: str, folder: Path, title: str) -> Path:
    endpoint, headers = _mirror()
    # With no network this fails at once. The download would try for half a minute, while a question waits.
    with suppress(HfHubHTTPError):
        url = hf_hub_url(repository, name, revision=revision, endpoint=endpoint)
        get_hf_file_metadata(url, headers=headers, endpoint=endpoint)
    with download_bar(title, name) as report:
        path = hf_hub_download(
            repository,
            name,
            revision=revision,
            local_dir=folder,
            endpoint=endpoint,
            headers=headers,
            tqdm_class=_reporting_to(report),
        )
    return Path(path)


def _mirror() -> tuple[str | None, dict[str, str]]:
    """A user and password move from the address to a header, since errors and logs quote addresses."""
    address = (os.getenv("HF_ENDPOINT") or "").rstrip("/")
    scheme, _, rest = address.partition("://")
    # Not by a URL parser, which takes a password with a bare "/" or "#" for a host, and quotes it.
    login, _, place = (rest or scheme).rpartition("@")
    if not login:
        return address or None, {}
    user, _, password = map(unquote, login.partition(":"))
    basic = b64encode(f"{user}:{password}".encode()).decode()
    return f"{scheme}://{place}" if rest else place, {"authorization": f"Basic {basic}"}


def _reporting_to(report: Report) -> type[tqdm]:
    """The library's own bar would draw over that of an import."""
    # Xet keeps two for one file: the bytes that are written, and then those that have come.
    bars: list[tqdm] = []

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options |= {"file": io.StringIO(), "disable": False, "name": None}
            # A report that was skipped would stay unsaid for as long as the download then stalls.
            options |= {"mininterval": 0, "miniters": 1}
            super().__init__(*arguments, **options)  # type: ignore[no-untyped-call]

        def display(self, *_: Any, **__: Any) -> None:
            if not any(bar is self for bar in bars):
                bars.append(self)
            done, total = max(bar.n for bar in bars), bars[0].total
            report(min(done, total or done), total)

    return Bar
