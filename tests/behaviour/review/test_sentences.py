"""A claim that is turned down takes its own sentence out of every reply, and leaves its neighbours."""

import pytest

from tests.support.agents import claim_id, clean, fact, give, values
from tests.support.reviews import approved, passages, proposed, told_nowhere

pytestmark = pytest.mark.models

BREA = "Brea Holt was born in Bristol in 1850. Visitors must sign in at the gate."
TARN = "Tarn Bakery was founded in 1950. Staff must wear hairnets."
TRIMMED = "[…] Staff must wear hairnets."
HAIRNETS, FOUNDED = "What must staff wear?", "When was Tarn Bakery founded?"


async def bakery(kb, text=TARN, **options):
    return await kb.ingest(text=text, source_id="bakery", **options)


@pytest.mark.parametrize("left_out", ["claim", "entity", "place"])
async def test_what_is_left_out_is_not_quoted(kb, tmp_path, left_out):
    diff = await kb.ingest(text=BREA, source_id="people")
    ids = {"claim": await proposed(kb, diff, "place_of_birth"), "entity": "brea_holt", "place": "bristol"}
    await approved(kb, diff, exclude=[ids[left_out]])
    questions = ["Where was Brea Holt born?", "When was Brea Holt born?", "Who is Brea Holt?"]
    assert (await kb.ask(questions[0])).status in ("field_missing", "card_missing")
    assert await values(kb, "Where must visitors sign in?") == ["Visitors must sign in at the gate."]
    if left_out != "entity":
        reply = await kb.ask(questions[1])
        assert (reply.values, reply.citations[0].quote) == (["1850"], "Brea Holt was born in […] in 1850.")
    await told_nowhere(kb, tmp_path, "Bristol", *questions)

    assert (await kb.ingest(text=BREA + "\n", source_id="people")).status == "unchanged"
    later = await kb.ingest(text=f"Hats are free.\n\n{BREA} Dogs are welcome.", source_id="people")
    assert not any("Bristol" in each.text for each in await kb.items(later.diff_id, "statements"))
    await approved(kb, later)
    assert (await passages(kb, "people"))[1] == "[…] Visitors must sign in at the gate. Dogs are welcome."
    await told_nowhere(kb, tmp_path, "Bristol", *questions)


async def test_a_sentence_that_was_only_misread_can_stay(kb):
    diff = await bakery(kb)
    claim = await proposed(kb, diff, "founded")
    await approved(kb, diff, exclude=[claim], keep_sentences=[claim])
    await bakery(kb, f"{TARN}\n\nOvens are hot.", approve=True)
    assert await passages(kb, "bakery") == [TARN, "Ovens are hot."]
    assert await kb.cards("Tarn Bakery") == []
    await clean(kb)


@pytest.mark.parametrize("way", ["conflict", "correct", "retract"])
async def test_only_that_sentence_goes_and_the_diff_shows_it(kb, tmp_path, way):
    await bakery(kb, approve=True)
    claim, choices = await claim_id(kb, "Tarn Bakery", "founded"), {}
    if way == "conflict":
        diff = await kb.ingest(text="Tarn Bakery was founded in 1952.", source_id="deeds")
        (conflict,) = diff.conflicts
        assert conflict.stored.evidence[0].quote == "Tarn Bakery was founded in 1950."
        assert any("takes its quoted sentence" in note for note in diff.notes)
        choices = {"resolutions": {conflict.id: "replace"}}
    else:
        diff = await (kb.correct(claim, "1952") if way == "correct" else kb.retract_claims([claim]))
        (shown,) = await kb.items(diff.diff_id, "withdrawn_statements")
        assert (shown.text, shown.partial) == ("Tarn Bakery was founded in 1950.", True)
        assert diff.counts.statements == 0
    await approved(kb, diff, **choices)
    reply = await kb.ask(HAIRNETS)
    assert (reply.values, reply.citations[0].quote) == (["Staff must wear hairnets."], TRIMMED)
    assert await values(kb, FOUNDED) == ([] if way == "retract" else ["1952"])
    await told_nowhere(kb, tmp_path, "1950", FOUNDED, HAIRNETS)
    assert (await bakery(kb, TARN + "\n")).status == "unchanged"

    await kb.undo(diff.diff_id, approve=True)
    assert (await passages(kb, "bakery"), await values(kb, FOUNDED)) == ([TARN], ["1950"])
    await clean(kb)


async def test_the_proposed_side_loses_its_sentence_alone(kb, tmp_path):
    await give(kb, "deeds", fact("Tarn Bakery", "founded", "1952"))
    diff = await bakery(kb)
    await approved(kb, diff, resolutions={diff.conflicts[0].id: "keep_old"})
    assert await passages(kb, "bakery") == [TRIMMED]
    await told_nowhere(kb, tmp_path, "1950", FOUNDED)


async def test_a_passage_loses_one_sentence_after_another(kb, tmp_path):
    text = f"😀 Welcome. {BREA}\r\n{TARN}"
    await bakery(kb, text, approve=True)
    edits = [
        await kb.retract_claims([await claim_id(kb, subject, name)])
        for subject, name in [("Brea Holt", "place_of_birth"), ("Tarn Bakery", "founded")]
    ]
    for diff in edits:
        await approved(kb, diff)
    assert await passages(kb, "bakery") == [f"😀 Welcome. […] Visitors must sign in at the gate.\n{TRIMMED}"]
    await told_nowhere(kb, tmp_path, "Bristol", "When was Brea Holt born?")
    await kb.retract_claims([await claim_id(kb, "Brea Holt", "date_of_birth")], approve=True)
    await told_nowhere(kb, tmp_path, "Brea")


async def test_a_correction_and_its_conflict_cut_one_passage_together(kb, tmp_path):
    await bakery(kb, f"{TARN} Tarn Bakery was founded in 1951.", approve=True)
    diff = await kb.correct(await claim_id(kb, "Tarn Bakery", "founded", "1950"), "1952")
    await approved(kb, diff, resolutions={diff.conflicts[0].id: "replace"})
    assert await passages(kb, "bakery") == [f"{TRIMMED} […]"]
    await told_nowhere(kb, tmp_path, "1951", FOUNDED)


@pytest.mark.parametrize("in_review", [True, False])
@pytest.mark.parametrize(
    ("text", "rest"),
    [
        (
            "| Firm | Founded |\n|---|---|\n| Lorne Ferry | 1902 |\n| Pellam Works | 1902 |",
            "| Firm | Founded |\n|---|---|\n[…]\n| Pellam Works | 1902 |",
        ),
        (
            "- Lorne Ferry was founded in 1902.\n- Pellam Works was founded in 1902.",
            "- […]\n- Pellam Works was founded in 1902.",
        ),
    ],
)
async def test_a_row_or_an_item_goes_alone(quick_kb, tmp_path, text, rest, in_review):
    diff = await bakery(quick_kb, text)
    (claim,) = (
        each.id for each in await quick_kb.claims(diff.diff_id) if each.subject.label == "Lorne Ferry"
    )
    await approved(quick_kb, diff, exclude=[claim] if in_review else [])
    if not in_review:
        await quick_kb.retract_claims([claim], approve=True)
    assert await passages(quick_kb, "bakery") == [rest]
    await told_nowhere(quick_kb, tmp_path, "Lorne", "When was Pellam Works founded?")


async def test_the_same_words_under_two_headings_are_two_statements(kb):
    rule = "The limit is $200 a day."
    diff = await bakery(kb, f"# Travel\n\n{rule}\n\n# Meals\n\n{rule}", statements_only=True)
    travel, meals = await kb.items(diff.diff_id, "statements")
    await approved(kb, diff, exclude=[travel.id])
    assert (
        [each.headings for each in (await kb.search("limit")).statements] == [meals.headings] == [["Meals"]]
    )
    await clean(kb)


ORDERS = [["Order", "Customer", "Qty"], ["1001", "Kiln", "5"], ["1002", "Kiln", "5"], ["1003", "Mill", "7"]]
STAFF = [["First name", "Last name", "Salary"], ["Ada", "Roe", "500"], ["Ben", "Roe", "500"]]
TICKS = [["Firm", "Open"], ["Kiln", "✓"], ["Mill", "✓"]]


def as_html(rows):
    tags = ["th", *["td"] * len(rows)]
    cells = ("".join(f"<{tag}>{cell}</{tag}>" for cell in row) for tag, row in zip(tags, rows, strict=False))
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def as_markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


@pytest.mark.parametrize("rows", [ORDERS, STAFF, TICKS], ids=lambda rows: rows[0][0])
@pytest.mark.parametrize(("name", "written"), [("t.md", as_markdown), ("t.md", as_html), ("t.html", as_html)])
async def test_a_cell_takes_its_own_row_of_its_own_table(quick_kb, tmp_path, rows, name, written):
    other = written([["Price", "Note"], *([row[-1], "x " * 9] for row in rows[1:])])
    (path := tmp_path / name).write_text(f"{written(rows)}\n\nBetween.\n\n{other}", encoding="utf-8")
    naming = {"name_column": "Order"} if rows is ORDERS else {}
    diff = await quick_kb.ingest(path, source_id="t", approve=True, **naming)
    before = await passages(quick_kb, "t")
    for number in (2, 3):
        claims = await quick_kb.claims(diff.diff_id)
        cells = (each for each in claims if each.evidence[0].quote == rows[number - 1][-1])
        cell = next(each for each in cells if f"row {number} (" in each.evidence[0].locator)
        await quick_kb.retract_claims([cell.id], approve=True)
        table, *rest = await passages(quick_kb, "t")
        assert [row[0] in table for row in rows[1:]] == [index + 2 > number for index in range(len(rows) - 1)]
        assert rest == before[1:]
    await clean(quick_kb)


async def test_an_infobox_loses_the_row_with_that_label(quick_kb, tmp_path):
    fields = "".join(f"<tr><th>{label}</th><td>1950</td></tr>" for label in ("Founded", "Employees"))
    (path := tmp_path / "t.html").write_text(
        f'<h1>Tarn</h1><table class="infobox">{fields}</table><p>Bread.</p>'
    )
    diff = await quick_kb.ingest(path, source_id="t")
    await approved(quick_kb, diff, exclude=[await proposed(quick_kb, diff, "founded")])
    assert (await passages(quick_kb, "t"))[0] == "[…]\n| Employees | 1950 |"


async def test_a_column_that_was_left_out_stays_out_of_its_table(quick_kb, tmp_path):
    diff = await bakery(quick_kb, as_markdown([["Firm", "Founded", "Notes"], ["Kiln", "1930", "fraud"]]))
    await approved(quick_kb, diff, exclude=["properties:notes"])
    assert (await quick_kb.reextract("bakery")).status == "unchanged"
    await told_nowhere(quick_kb, tmp_path, "fraud")


async def test_a_footnote_mark_ends_with_its_sentence(quick_kb):
    diff = await bakery(quick_kb, "Tarn Bakery was founded in 1950.[1] Staff must wear hairnets.[2] No dogs.")
    await approved(quick_kb, diff, exclude=[await proposed(quick_kb, diff, "founded")])
    assert await passages(quick_kb, "bakery") == ["[…] Staff must wear hairnets.[2] No dogs."]


async def test_a_sentence_stays_out_when_its_claim_is_no_longer_read(quick_kb):
    diff = await bakery(quick_kb)
    await approved(quick_kb, diff, exclude=[await proposed(quick_kb, diff, "founded")])
    await bakery(quick_kb, f"{TARN} No dogs.", statements_only=True, approve=True)
    assert await passages(quick_kb, "bakery") == [f"{TRIMMED} No dogs."]
    await clean(quick_kb)


async def test_what_is_left_of_a_passage_stays_out_once_it_is_retracted(quick_kb):
    await bakery(quick_kb, f"{TARN}\n\nNo dogs.", approve=True)
    await quick_kb.pin(HAIRNETS, (await quick_kb.search("hairnets")).statements[0].id, approve=True)
    cut = await quick_kb.retract_claims([await claim_id(quick_kb, "Tarn Bakery", "founded")], approve=True)
    assert any(HAIRNETS in note for note in cut.notes)
    await quick_kb.retract_claims([(await quick_kb.search("hairnets")).statements[0].id], approve=True)
    assert (await quick_kb.reextract("bakery")).status == "unchanged"


async def test_a_version_comes_back_if_a_sentence_of_it_was_withdrawn_meanwhile(kb):
    await bakery(kb, approve=True)
    diff = await bakery(kb, f"{TARN} No dogs.")
    await kb.retract_claims([await claim_id(kb, "Tarn Bakery", "founded")], approve=True)
    back = await kb.approve(diff.diff_id)
    assert [each.text for each in await kb.items(diff.diff_id, "statements")] == [f"{TRIMMED} No dogs."]
    await approved(kb, back)
    await clean(kb)
