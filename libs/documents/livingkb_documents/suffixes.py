"""The formats that can be read, by their files' suffixes."""

from typing import Literal, get_args

Format = Literal["md", "txt", "html", "pdf", "docx", "xml", "csv", "tsv", "xlsx", "json", "jsonl", "yaml"]

DOCUMENTS: tuple[Format, ...] = ("md", "txt", "html", "pdf", "docx", "xml")
FORMATS: dict[str, Format] = {
    **{f".{name}": name for name in get_args(Format)},
    ".markdown": "md",
    ".text": "txt",
    ".htm": "html",
    ".xhtml": "html",
    ".rss": "xml",
    ".atom": "xml",
    ".tab": "tsv",
    ".xlsm": "xlsx",
    ".ndjson": "jsonl",
    ".yml": "yaml",
}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), ".pdf"),
}


def unreadable(suffix: str) -> str:
    """Why a file is not read, and what to do."""
    advice = (
        f"save it as {_SAVE_AS[suffix]}"
        if suffix in _SAVE_AS
        else f"the formats are {', '.join(get_args(Format))}"
    )
    return f"{suffix[:80]} files cannot be read; {advice}" if suffix else f"it has no suffix; {advice}"
