"""The data files that ship inside our packages."""

from importlib.resources import files
from typing import Any

import yaml


def bundled_yaml(package: str, name: str) -> Any:
    """With the C parser where there is one, because every command reads some of these as it starts."""
    text = files(package).joinpath(name).read_text(encoding="utf-8")
    return yaml.load(text, yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader)
