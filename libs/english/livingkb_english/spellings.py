"""The words inside dates and quantities."""

from functools import cache

from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml


class Spellings(Model):
    months: list[str]
    other_months: dict[str, int]
    weekdays: frozenset[str]
    past_marks: frozenset[str]
    scales: dict[str, int]
    money_scales: dict[str, int]
    approximations: tuple[str, ...]
    currency_codes: frozenset[str]
    attached_units: frozenset[str]


@cache
def spellings() -> Spellings:
    return Spellings.model_validate(bundled_yaml(__package__, "spellings.yaml"))
