"""A new version of a source is recognised, is read as the last one was, and shows what changed."""

import io

import pytest

from livingkb import InvalidInput
from livingkb_contracts.diffs.sources import FileOptions, FilePlace, Origin, published_url
from tests.support.agents import clean, values
from tests.support.reviews import approved, passages
from tests.support.tables import give_table, saved

pytestmark = pytest.mark.models

POLICY = "# Leave\n\nEmployees get {} days of paid vacation every year. Ask your lead.\n\nBe well."
FIRMS = "Firm,Since,Notes / Lorne Ferry,1902,call back / Pellam Works,1921,late payer / Kiln,1930,none"
MAPPING = {"Since": "founded", "Notes": "ignore"}


async def upload(kb, path, text, **origin):
    folder = path.split("/")[0] + "/" if "/" in path else None
    place = FilePlace(path=path, name=path.rpartition("/")[2], folder=folder)
    options = FileOptions(statements_only=path.endswith(".md"))
    receipt = await kb.assembly.console.submissions.submit_file(
        io.BytesIO(text.encode()), place, Origin(**origin), options
    )
    return await kb.wait(receipt.diff_id)


@pytest.mark.parametrize(
    "name", ["leave.md", "Leave (1).md", "leave_v2.md", "Copy of leave.md", "leave-2025.md"]
)
async def test_one_changed_file_of_a_folder_asks_whether_it_is_the_new_version(kb, name):
    for path in ("handbook/leave.md", "handbook/uk/leave.md"):
        diff = await upload(
            kb, path, POLICY.format(25) if "uk" not in path else "# UK\n\nAsk HR about time off."
        )
        assert (await approved(kb, diff)).resembles == []
    diff = await upload(kb, name, POLICY.format(30))
    assert (diff.source_id, diff.resembles, diff.counts.withdrawn_statements) == (
        name,
        ["handbook/leave.md"],
        0,
    )
    assert diff.notes[0].startswith('Is this a new version of "handbook/leave.md"?')
    await kb.reject(diff.diff_id)

    await approved(kb, await upload(kb, name, POLICY.format(30), source_id="handbook/leave.md"))
    # The answer is remembered.
    assert (await upload(kb, name, POLICY.format(31))).source_id == "handbook/leave.md"
    assert len(await kb.sources()) == 2


async def test_the_same_is_asked_of_a_file_on_disk(quick_kb, tmp_path):
    for folder, days in (("handbook", 25), ("downloads", 30)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "leave.md").write_text(POLICY.format(days))
    (first,) = await quick_kb.sync(tmp_path / "handbook", approve=True, statements_only=True)
    found = await quick_kb.recognise(tmp_path / "downloads" / "leave.md")
    assert (found.is_new_version, [each.id for each in found.resembles]) == (False, [first.diff.source_id])


@pytest.mark.parametrize(
    ("name", "first", "other"),
    [
        ("README.md", "# Billing\n\nInvoices go out on Mondays.", "Run make to build the firmware."),
        ("README.md", "# Billing\n\nRun make to build it.", "# Search\n\nRun make to build it."),
        ("bill.md", "Invoice 17 of 2 May: 3 hours, $300.", "Invoice 18 of 9 June: 5 hours, $500."),
        (
            "README.md",
            "Billing. It is under the MIT licence.",
            "Run make to build the firmware, flash it and wait for a light. It is under the MIT licence.",
        ),
        ("data.csv", "Firm,Code,Sales 2023\nKiln,K,1\nMill,M,2", "Firm,Code,Sales 2024\nKiln,K,5\nMill,M,6"),
        ("data.csv", "Firm,Founded\nKiln,1930\nMill,1874", "Firm,Revenue\nKiln,5\nMill,6"),
        ("data.csv", "Firm,Founded\nKiln,1930\nMill,1874", "Firm,Founded\nForge,1931\nLoom,1875"),
    ],
)
async def test_an_unrelated_file_of_the_same_name_withdraws_nothing(kb, name, first, other):
    await approved(kb, await upload(kb, name, first))
    diff = await upload(kb, name, other)
    assert (diff.source_id, diff.resembles) == (name.replace(".", " (2)."), [name])
    assert diff.counts.withdrawn + diff.counts.withdrawn_statements == 0
    await approved(kb, diff)
    assert (await upload(kb, name, other)).diff_id == diff.diff_id
    assert (await upload(kb, name, first + "\n")).source_id == name


async def test_a_changed_passage_is_shown_word_by_word(kb):
    await approved(kb, await upload(kb, "leave.md", POLICY.format(25)))
    diff = await upload(
        kb, "leave.md", POLICY.format(30).replace("your lead", "the office") + "\n\nNew rule."
    )
    (change,) = (await kb.changes(diff.diff_id)).items
    assert [(each.kind, each.text) for each in change.pieces if each.kind != "same"] == [
        ("removed", "25"),
        ("added", "30"),
        ("removed", "your lead"),
        ("added", "the office"),
    ]
    await approved(kb, diff, exclude=[change.before.id, change.after.id])
    assert change.before.text in await passages(kb, "leave.md")
    await clean(kb)


async def test_a_table_remembers_its_mapping(kb, tmp_path):
    await give_table(kb, tmp_path, FIRMS, type="Organization", mapping=MAPPING, title="Firms")
    diff = await kb.ingest(saved(tmp_path, FIRMS.replace("1902", "1903").replace("1921", "1922")))
    assert (diff.title, diff.counts.claims, diff.counts.withdrawn, diff.counts.withdrawn_names) == (
        "Firms",
        2,
        2,
        0,
    )
    assert [
        (each.before.object.label, each.after.object.label) for each in (await kb.changes(diff.diff_id)).items
    ] == [
        ("1902", "1903"),
        ("1921", "1922"),
    ]
    await approved(kb, diff)
    # A column may go for a version, and is still left out when it is back.
    await give_table(kb, tmp_path, "Firm,Since / Lorne Ferry,1903")
    await give_table(kb, tmp_path, FIRMS)
    assert (await kb.card("Lorne Ferry")).slots == {"founded": "1902"}
    with pytest.raises(InvalidInput, match="Staff"):
        await kb.ingest(tmp_path / "table.csv", mapping={"Staff": "ignore"})
    await give_table(kb, tmp_path, FIRMS, forget_options=True)
    assert (await kb.card("Lorne Ferry")).slots["notes"] == "call back"


async def test_an_encoding_is_remembered_only_while_the_file_needs_one(quick_kb, tmp_path):
    path, question = tmp_path / "towns.csv", "When was Łódź Mill founded?"
    for year, encoding, options in [
        (1901, "cp1250", {"encoding": "cp1250"}),
        (1902, "cp1250", {}),
        (1903, "utf-8", {}),
    ]:
        path.write_text(f"Firm,Founded\nŁódź Mill,{year}\n", encoding=encoding)
        await quick_kb.ingest(path, approve=True, **options)
        assert await values(quick_kb, question) == [str(year)]


async def test_citations_link_to_where_a_folder_is_published(kb, tmp_path):
    (folder := tmp_path / "handbook" / "time off").mkdir(parents=True)
    (folder / "leave.md").write_text(POLICY.format(25))
    await kb.sync(folder.parent, base_url="https://example.org/docs", statements_only=True, approve=True)
    (folder / "leave.md").write_text(POLICY.format(30))
    await kb.sync(folder.parent, approve=True)
    (citation,) = (await kb.ask("How many days of paid vacation do employees get?")).citations
    assert (citation.version, citation.url) == (2, "https://example.org/docs/time%20off/leave.md")
    with pytest.raises(InvalidInput, match="http"):
        await kb.sync(folder, base_url="javascript:alert(1)")


@pytest.mark.parametrize(
    ("base", "path", "url"),
    [
        ("https://x.org/", "a/b#1.md", "https://x.org/a/b%231.md"),
        ("https://x.org/{page}/", "a/b.md", "https://x.org/a/b/"),
        ("https://x.org/{page}/", "a/README.md", "https://x.org/a/"),
        ("https://x.org/{page}/", "index.md", "https://x.org/"),
        ("https://x.org/{path}?plain=1", "b.md", "https://x.org/b.md?plain=1"),
    ],
)
def test_published_addresses(base, path, url):
    assert published_url(base, path) == url
