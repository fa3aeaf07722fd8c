"""`models`."""

from livingkb.cli.options import Json
from livingkb.cli.output import say, say_json
from livingkb_runtime.settings import Settings


def models(as_json: Json = False) -> None:
    """Download the local models now, and not when the first text needs them. Prints their folders."""
    from livingkb_models import english, entailment, names

    folder = Settings.from_environment().models_dir
    fetched = [english.fetch_english(folder), names.RELEASE.fetch(folder), entailment.RELEASE.fetch(folder)]
    if as_json:
        say_json({"items": list(map(str, fetched))})
    else:
        say("\n".join(map(str, fetched)))
