"""The `livingkb` command. Results go to stdout; progress and messages go to stderr."""

import atexit
import gc
import os

from livingkb_runtime.gc_tuning import collect_less_often


def main() -> None:
    # Before anything else is imported. Collections while importing, a last one while leaving, and pydantic's
    # search of every installed package for plugins would together take a fifth of `livingkb ask`.
    collect_less_often()
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from livingkb.cli.application import run

    run()
