"""A change to a file as a unified diff."""

import difflib
import re

_NO_NEWLINE = "\n\\ No newline at end of file\n"


def in_the_manner_of(before: str | None, after: str) -> str:
    """With the line ends and the byte order mark that the file has, which an LLM does not keep."""
    if before is None:
        return after or "\n"  # A unified diff cannot make an empty file.
    if "\r\n" in before and "\n" not in before.replace("\r\n", ""):
        after = after.replace("\r\n", "\n").replace("\n", "\r\n")
    return "\ufeff" * before.startswith("\ufeff") + after.removeprefix("\ufeff")


def patch_for(path: str, before: str | None, after: str) -> str:
    """Without git's own header, with which `git apply` would skip it in a folder below the top."""
    ending = "\t" * (" " in path)
    old_name = "/dev/null" if before is None else f"a/{path}{ending}"
    lines = difflib.unified_diff(_lines(before or ""), _lines(after), old_name, f"b/{path}{ending}")
    return "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)


def _lines(text: str) -> list[str]:
    """`splitlines` also ends a line at a form feed, which git does not."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)
