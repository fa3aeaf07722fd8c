"""No text, however odd, fails its diff, and every claim quotes the text as it stands."""

import random

import pytest

pytestmark = pytest.mark.models

PIECES = (
    "Mara Quist|Quist|She|It|his wife|the company|Calder Mill|Oslo|岚溪镇|billing-api|was born in|died|is a|"
    "are|not|causes|founded by|married|known as|or simply|and|or|of|in|from|due to|born|who|where|German|"
    "chemist|birds|1874|4 May 1867|c.|(|)|[|]|\"|“|”|'s|,|.|;|:|-|–|?|*|-based|PhD|Mrs|\n|\n\n|\n\n# |\n- "
)
WORDS = PIECES.split("|")


async def test_a_jumble_of_telling_words(quick_kb):
    rng = random.Random(3)
    for _ in range(6):
        pieces = (rng.choice(WORDS) + rng.choice([" ", " ", " ", ""]) for _ in range(600))
        text = "".join(pieces)
        diff = await quick_kb.ingest(text=text)
        assert diff.status == "pending", diff.error
        for claim in await quick_kb.claims(diff.diff_id):
            assert all(text[item.start : item.end] == item.quote for item in claim.evidence)
