"""LivingKB: a knowledge base that never makes things up.

with livingkb.open("./kb") as kb:
    diff = kb.ingest("handbook.md")
    kb.approve(diff.diff_id, digest=diff.digest)
    print(kb.ask("When was Calder Mill founded?").text)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from livingkb.api.public import *  # noqa: F403
    from livingkb.api.public import __all__ as __all__
else:
    # The API is imported at its first use, so that the command can prepare its process beforehand.

    def __getattr__(name: str) -> object:
        public = import_module("livingkb.api.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'livingkb' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
