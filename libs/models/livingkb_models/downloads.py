"""Fetching a model's file, with a progress bar and a checksum."""

import hashlib
from pathlib import Path

import httpx
from platformdirs import user_cache_path
from rich.progress import BarColumn, DownloadColumn, Progress

from livingkb_contracts.errors import LivingKBError
from livingkb_models.terminal import stderr


class ModelUnavailable(LivingKBError):
    pass


def models_folder(chosen: Path | None) -> Path:
    return chosen or user_cache_path("livingkb") / "models"


def download(url: str, sha256: str, target: Path, title: str) -> None:
    checksum = hashlib.sha256()
    progress = Progress("{task.description}", BarColumn(), DownloadColumn(), console=stderr)
    with (
        progress,
        target.open("wb") as file,
        httpx.stream("GET", url, follow_redirects=True, timeout=60) as reply,
    ):
        reply.raise_for_status()
        task = progress.add_task(
            f"Downloading {title}", total=int(reply.headers.get("content-length", 0)) or None
        )
        for chunk in reply.iter_bytes():
            file.write(chunk)
            checksum.update(chunk)
            progress.advance(task, len(chunk))
    if checksum.hexdigest() != sha256:
        raise ModelUnavailable(f"the download of {title} does not have the expected checksum")
