"""What `check` found in the stored data, promise by promise."""

from livingkb_contracts.base import Model

PROMISES = {
    1: "Nothing is known until it is approved.",
    2: "Every claim carries its evidence.",
    3: "Every character of an answer is stored text or template text.",
    4: "“Not known” beats a wrong answer.",
    5: "Nothing accepted is lost, applied twice or seen half applied.",
}


class Violation(Model):
    """`item` is the id of a claim, or of whatever else the message speaks of."""

    code: str
    message: str
    item: str | None = None
    diff_id: str | None = None
    revision: int | None = None


class PromiseReport(Model):
    number: int
    promise: str
    examined: dict[str, int]
    # The first ones, of `total`.
    violations: list[Violation]
    total: int


class CheckReport(Model):
    """What an audit found: for each promise, what was examined and any violations. `ok` means none."""

    ok: bool
    revision: int
    promises: list[PromiseReport]
    # What could not be told either way, and why; and the entities that look wrongly joined.
    notes: list[str]
