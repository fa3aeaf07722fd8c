"""What every method needs: the backend, and input that has been checked."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import (
    Any,
    BinaryIO,
    TypeVar,
)
from urllib.parse import parse_qs, urlsplit

from livingkb.api.backend import Backend
from livingkb.api.location import Location
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import (
    Diff,
)
from livingkb_contracts.errors import (
    InvalidInput,
)
from livingkb_contracts.validation import clean_tree, validated
from livingkb_runtime.settings.model import Settings

M = TypeVar("M", bound=Model)
Watcher = Callable[[Diff], None]


class BaseMethods:
    def __init__(self, backend: Backend, settings: Settings, watcher: Watcher | None = None) -> None:
        self._backend, self._limits, self._watcher = backend, settings, watcher

    def _checked(self, model: type[M], fields: Mapping[str, Any]) -> M:
        what = f"the {model.__name__}"
        return validated(model, clean_tree(fields, self._limits, what), what)

    def _opened(self, path: Location) -> BinaryIO:
        try:
            self._limits.check("max_file_bytes", Path(path).stat().st_size, "the file")
            return Path(path).open("rb")
        except OSError as error:
            raise InvalidInput(f"cannot read {path}: {error.strerror}") from error


def listed(names: Iterable[str]) -> list[str]:
    """A lone string is one name, and not its letters."""
    return [names] if isinstance(names, str) else list(names)


def next_parameter(path: str, name: str) -> str:
    """Where the next page starts, from the `next` of this one."""
    return parse_qs(urlsplit(path).query)[name][0]
