"""Reading the Python files that bear on a request. Nothing is run, not even git."""

import os
import re
from contextlib import suppress
from pathlib import Path

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_knowledge.text.search_terms import terms

_CHARS_SHOWN = 60_000
_NOT_OURS = ("node_modules", "site-packages", "__pycache__")
_BETWEEN_WORDS = re.compile(r"[_./]|(?<=[a-z])(?=[A-Z])")


def python_files(repo: Path) -> list[str]:
    """Without hidden folders, virtual environments and links."""
    paths = []
    for folder, folders, names in os.walk(repo):
        ours = (name for name in folders if not name.startswith(".") and name not in _NOT_OURS)
        folders[:] = [name for name in ours if not Path(folder, name, "pyvenv.cfg").exists()]
        files = (Path(folder, name) for name in names if name.endswith(".py") and name.isprintable())
        paths += [
            file.relative_to(repo).as_posix() for file in files if file.is_file() and not file.is_symlink()
        ]
    return sorted(paths)


def relevant_files(repo: Path, paths: list[str], request: str, limits: Limits) -> dict[str, str]:
    """Those that the request names, and then as many as fit of those that share most of its words."""
    wanted, texts = _words(request), {}
    for path in paths:
        with suppress(OSError, UnicodeDecodeError):
            if (repo / path).stat().st_size <= limits.max_improver_file_bytes:
                texts[path] = (repo / path).read_bytes().decode()

    named = _named(request, paths)
    if unread := sorted(named - texts.keys()):
        raise InvalidInput(
            f"{unread[0]} cannot be read: it must be UTF-8, and within LIVINGKB_MAX_IMPROVER_FILE_BYTES"
        )

    def bearing(path: str) -> tuple[bool, int]:
        return path in named, 3 * len(wanted & _words(path)) + len(wanted & _words(texts[path]))

    shown, room = {}, _CHARS_SHOWN
    for path in sorted(texts, key=bearing, reverse=True):
        if path in named or len(texts[path]) <= room:
            shown[path], room = texts[path], room - len(texts[path])
    return shown


def _named(request: str, paths: list[str]) -> set[str]:
    """By their whole path, or by an ending that only one has."""
    named: set[str] = set()
    for given in re.findall(r"[\w+/-][\w.+/-]*\.py\b", request):
        ending = [path for path in paths if f"/{path}".endswith(f"/{given.lstrip('/')}")]
        named.update([given] if given in ending else ending if len(ending) == 1 else ())
    return named


def _words(text: str) -> set[str]:
    return set(terms(" ".join(set(re.findall(r"\w+", _BETWEEN_WORDS.sub(" ", text))))))
