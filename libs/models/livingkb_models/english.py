"""spaCy's English pipeline, from conda-forge's package of it."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from livingkb_models.downloads import ModelUnavailable, download, models_folder

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_md-3.8.0"
_PACKAGE = "spacy-model-en_core_web_md-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"


@cache
def load_english(folder: Path | None = None) -> "Language":
    import spacy

    return spacy.load(fetch_english(folder))


def fetch_english(folder: Path | None = None) -> Path:
    """The model's folder, downloading it first if it is not there."""
    target = models_folder(folder) / NAME
    if target.is_dir():
        return target

    import httpx
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / f"{NAME}.lock"):
            if not target.is_dir():
                _install(target)
    except (httpx.HTTPError, OSError) as error:
        raise ModelUnavailable(
            f"cannot download the English model: {error}. Without a network, put the folder {NAME} "
            f"in {target.parent} (LIVINGKB_MODELS_DIR)"
        ) from error
    return target


def _install(target: Path) -> None:
    from rattler import Channel
    from rattler.package_streaming import extract

    with TemporaryDirectory(dir=target.parent) as scratch:
        archive, unpacked = Path(scratch, _PACKAGE), Path(scratch, "unpacked")
        download(f"{Channel('conda-forge').base_url}noarch/{_PACKAGE}", _SHA256, archive, "the English model")
        extract(archive, unpacked)
        # The rename is atomic, so an interrupted download never looks like a model.
        (unpacked / "site-packages" / "en_core_web_md" / NAME).rename(target)
