"""Fetching a model into the models folder, with a progress bar and a checksum."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from livingkb_contracts.errors import LivingKBError

# Is told the bytes so far, and how many there are if that is known.
Report = Callable[[float, float | None], None]


class ModelUnavailable(LivingKBError):
    pass


def installed(name: str, title: str, folder: Path | None, install: Callable[[Path], Path]) -> Path:
    """The model's own folder. If it is missing, `install` makes it inside the scratch folder that it gets."""
    target = (folder or user_cache_path("livingkb") / "models") / name
    if target.is_dir():
        return target

    import httpx2
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / f"{name}.lock"), TemporaryDirectory(dir=target.parent) as scratch:
            if not target.is_dir():
                # The rename is atomic, so an interrupted download never looks like a model.
                install(Path(scratch)).rename(target)
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        raise ModelUnavailable(
            f"cannot download {title}: {' '.join(str(error.__cause__ or error).split())}. "
            f"Without a network, put the folder {name} in {target.parent} (LIVINGKB_MODELS_DIR)"
        ) from error
    return target


@contextmanager
def download_bar(title: str) -> Iterator[Report]:
    from rich.progress import BarColumn, DownloadColumn, Progress

    from livingkb_models.terminal import stderr

    with Progress("{task.description}", BarColumn(), DownloadColumn(), console=stderr) as progress:
        task = progress.add_task(f"Downloading {title}", total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def verify(path: Path, sha256: str, title: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise ModelUnavailable(f"the download of {title} does not have the expected checksum")
