"""The words inside dates and quantities."""

from functools import cache
from importlib.resources import files

import yaml

from livingkb_contracts.base import Model


class Spellings(Model):
    months: list[str]
    other_months: dict[str, int]
    weekdays: frozenset[str]
    scales: dict[str, int]
    money_scales: dict[str, int]
    attached_units: frozenset[str]


@cache
def spellings() -> Spellings:
    text = files(__package__).joinpath("spellings.yaml").read_text(encoding="utf-8")
    return Spellings.model_validate(yaml.safe_load(text))
