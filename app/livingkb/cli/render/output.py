"""Printing. Stored text stays text: it cannot move the cursor or restyle the terminal."""

import json
import re
from datetime import datetime
from typing import Any

import typer
import yaml
from pydantic import BaseModel

from livingkb.cli.render.progress import BAR

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_CHARS = 240


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    BAR.hide()
    typer.secho(inert(text), err=err, **style)


def inert(text: str) -> str:
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


def tell(text: str) -> None:
    """A message for the person at the terminal, rather than a result."""
    say(text, err=True)


def say_json(data: Any) -> None:
    say(json.dumps(data, indent=2, ensure_ascii=False, default=_plain))


def say_yaml(data: Any) -> None:
    say(yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=100).rstrip())


def excerpt(text: str) -> str:
    """On one line, and marked where it was shortened."""
    line = " ".join(text.split())
    return line if len(line) <= _EXCERPT_CHARS else f"{line[:_EXCERPT_CHARS]}…"


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def _plain(model: BaseModel) -> Any:
    return model.model_dump(mode="json")
