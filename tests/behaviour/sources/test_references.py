"""Who a pronoun, a surname or "the company" means within one document."""

import pytest

from tests.behaviour.sources.test_prose import triples
from tests.support.agents import values

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (None, "Mara Quist wrote books. She was born in Avik.", {("Mara Quist", "place_of_birth", "Avik")}),
        (None, "Mara Quist wrote books. Quist died in 1934.", {("Mara Quist", "date_of_death", "1934")}),
        ("Mara Quist (poet)", "She died in Lisbon.", {("Mara Quist", "place_of_death", "Lisbon")}),
        ("Mara Quist", "Quist died in Lisbon.", {("Mara Quist", "place_of_death", "Lisbon")}),
        (None, "Pellam Works grew. The company was founded in 1874.", {("Pellam Works", "founded", "1874")}),
        (
            None,
            "# Staff\n\n## Mara Quist\n\nShe was born in Avik.\n\n## Isa Brenholt\n\nShe was born in Brea.",
            {("Mara Quist", "place_of_birth", "Avik"), ("Isa Brenholt", "place_of_birth", "Brea")},
        ),
        (None, "## Pellam Works\n\n- Founded: 1874\n- Note: closed", {("Pellam Works", "founded", "1874")}),
        (None, "Mara Quist met Tomas Quist. Quist died in 1934.", set()),
        ("Tomas Quist", "His teacher Piet Aldous painted. He died in 1934.", set()),
        (None, "Anna Kerr's father mined coal. He was born in Leeds.", set()),
        (None, "Peter Voss has a son. He was born in 2004.", set()),
        (None, "Peter Voss hired Karl Brandt. He was born in Kiel.", set()),
        (None, "Peter Voss met Lena Roth. She was born in Kiel.", {("Lena Roth", "place_of_birth", "Kiel")}),
        (None, "Peter Voss sang. Mrs Voss was born in Kiel.", set()),
        (None, "Altair Labs launched a charity. It was founded in 2020.", set()),
        (None, "Altair Labs bought Borel Systems. It was founded in 1987.", set()),
        ("Employee Handbook", "She was born in Avik.", set()),
        (None, "Pellam Works grew. The roof leaked. It was founded in 1874.", set()),
    ],
)
async def test_a_short_reference_means_the_one_thing_that_it_can(quick_kb, title, text, expected):
    diff = await quick_kb.ingest(text=text, title=title)
    assert triples(await quick_kb.claims(diff.diff_id)) == expected


async def test_the_title_names_the_person_and_the_fuller_name_is_an_alias(quick_kb):
    text = "Mara Ingrid Quist (born 1951) is a harpist."
    await quick_kb.ingest(text=text, title="Mara Quist", approve=True)
    assert await values(quick_kb, "When was Mara Ingrid Quist born?") == ["1951"]
    assert await values(quick_kb, "Who is Mara Quist?") == [text]


async def test_a_surname_and_an_acronym_are_known_many_parts_later(quick_kb):
    filler = ("```\n" + "x" * 9_000 + "\n```\n\n") * 4
    text = f"Mara Quist visited North Wool Company (NWC).\n\n{filler}"
    text += "Quist was born in Avik. NWC was founded in 1911."
    diff = await quick_kb.ingest(text=text)
    assert diff.progress.total > 2
    assert triples(await quick_kb.claims(diff.diff_id)) == {
        ("North Wool Company", "alias", "NWC"),
        ("Mara Quist", "place_of_birth", "Avik"),
        ("North Wool Company", "founded", "1911"),
    }


async def test_namesakes_in_one_text_stay_apart(quick_kb):
    text = "Oren Talvik (born 1951) is a harpist. Oren Talvik (born 1988) is a geologist. He lives in Avik."
    diff = await quick_kb.ingest(text=text)
    people = {claim.object.value: claim.subject.id for claim in await quick_kb.claims(diff.diff_id)}
    assert people["1951"] == people["harpist"] != people["1988"] == people["geologist"] == people["Avik"]
