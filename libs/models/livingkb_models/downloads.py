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

_MB = 1_000_000
# A sentence for each step that some thread is in, oldest first.
_steps: dict[object, str] = {}


class ModelUnavailable(LivingKBError):
    pass


class _WrongChecksum(OSError):
    pass


def under_way() -> str | None:
    """A sentence about the download that this process is making now. Of several, the last to begin."""
    return next(reversed(_steps.copy().values()), None)


@contextmanager
def step(sentence: str) -> Iterator[Callable[[str], None]]:
    """`under_way` says the sentence meanwhile. The function that this yields rewords it."""
    key = object()
    _steps[key] = sentence

    def reword(now: str) -> None:
        # A library's bar may report once more when it is collected.
        if key in _steps:
            _steps[key] = now

    try:
        yield reword
    finally:
        del _steps[key]


def installed(
    name: str, title: str, folder: Path | None, install: Callable[[Path], Path], mirror: str | None = None
) -> Path:
    """The model's own folder. If it is missing, `install` makes it inside the scratch folder that it gets.

    `mirror` is the variable, if there is one, that says where to download it from.
    """
    target = (folder or user_cache_path("livingkb") / "models") / name
    if target.is_dir():
        return target

    import httpx2
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / f"{name}.lock"), TemporaryDirectory(dir=target.parent) as scratch:
            if not target.is_dir():
                with step(f"Downloading {title}"):
                    # The rename is atomic, so an interrupted download never looks like a model.
                    install(Path(scratch)).rename(target)
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        elsewhere = f"name another source in {mirror}, " if mirror else ""
        raise ModelUnavailable(
            f"cannot download {title}: {_in_words(error.__cause__ or error)}. Try again once that is mended, "
            f"{elsewhere}or put the folder {name} in {target.parent} (LIVINGKB_MODELS_DIR)"
        ) from error
    return target


def _in_words(error: BaseException) -> str:
    import httpx2

    reply = getattr(error, "response", None)
    if isinstance(reply, httpx2.Response) and reply.is_error:
        phrase = httpx2.codes.get_reason_phrase(reply.status_code)
        return f"{reply.url.netloc.decode()} answered {reply.status_code} {phrase}".strip()
    return " ".join(str(error).split()).rstrip(".") or type(error).__name__


@contextmanager
def download_bar(title: str, file: str | None = None) -> Iterator[Report]:
    from rich.progress import BarColumn, DownloadColumn, Progress

    from livingkb_models.terminal import stderr

    doing = f"Downloading {title}"
    with (
        step(doing) as reword,
        Progress("{task.description}", BarColumn(), DownloadColumn(), console=stderr) as progress,
    ):
        task = progress.add_task(f"{doing} ({file})" if file else doing, total=None)

        def report(done: float, total: float | None) -> None:
            progress.update(task, completed=done, total=total)
            reword(doing + _how_far(done, total))

        yield report


def _how_far(done: float, total: float | None) -> str:
    if (total or done) < _MB:
        return ""
    return f": {done / _MB:.0f} of {total / _MB:.0f} MB" if total else f": {done / _MB:.0f} MB so far"


def verify(path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise _WrongChecksum(f"{path.name} does not have the expected checksum")
