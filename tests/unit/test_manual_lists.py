"""Lists in the manual that an operator relies on to be whole."""

import re
from pathlib import Path

from livingkb_contracts.messages import TOPICS

ROOT = Path(__file__).parents[2]


def test_the_manual_gives_each_models_licence():
    page = (ROOT / "docs/reference/models.md").read_text()
    licensed = re.findall(r"^\| `(\S+)` \|[^|]+\| (?:MIT|Apache-2\.0|CC BY 4\.0) \|", page, re.MULTILINE)
    code = "".join(path.read_text() for path in (ROOT / "libs/models").rglob("*.py"))
    assert set(licensed) == {"en_core_web_md", *re.findall(r'Release\(\s*"[^"]+",\s*"([^"]+)"', code)}


def test_the_manual_lists_every_topic_that_an_administrator_must_create():
    held = (ROOT / "docs/reference/kafka.md").read_text().partition("## What each topic holds")[2]
    assert set(re.findall(r"`(kb\.\w+)`", held)) == set(TOPICS)
