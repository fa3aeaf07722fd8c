"""What the improvement agent proposes."""

from livingkb_contracts.base import Model


class Improvement(Model):
    improvement_plan: list[str]
    # Each file's whole new content, by its path in the repository.
    proposed_changes: dict[str, str]
    patch: str
    final_response: str
