"""Fetching a model into the models folder, with a progress bar and a checksum."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from livingkb_contracts.errors import LivingKBError


class ModelUnavailable(LivingKBError):
    pass


def installed(name: str, title: str, folder: Path | None, install: Callable[[Path], Path]) -> Path:
    """The model's own folder. If it is missing, `install` makes it inside the scratch folder that it gets."""
    target = (folder or user_cache_path("livingkb") / "models") / name
    if target.is_dir():
        return target

    import httpx
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / f"{name}.lock"), TemporaryDirectory(dir=target.parent) as scratch:
            if not target.is_dir():
                # The rename is atomic, so an interrupted download never looks like a model.
                install(Path(scratch)).rename(target)
    except (httpx.HTTPError, OSError) as error:
        raise ModelUnavailable(
            f"cannot download {title}: {error}. Without a network, put the folder {name} "
            f"in {target.parent} (LIVINGKB_MODELS_DIR)"
        ) from error
    return target


def download(url: str, sha256: str, target: Path, title: str) -> None:
    import httpx
    from rich.progress import BarColumn, DownloadColumn, Progress

    from livingkb_models.terminal import stderr

    checksum = hashlib.sha256()
    progress = Progress("{task.description}", BarColumn(), DownloadColumn(), console=stderr)
    with (
        progress,
        target.open("wb") as file,
        httpx.stream("GET", url, follow_redirects=True, timeout=300) as reply,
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
