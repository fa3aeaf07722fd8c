"""Questions about tables on the Ask page: rows, charts, downloads, and the replies that ask back."""

import csv
import io
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

import livingkb
from tests.browser.steps import ask, click, follow, loaded
from tests.browser.test_every_page import MARKUP, UNNAMED

ORDERS = [
    ["Order", "Branch", "Profit", "Shipped"],
    ["Anvil", "North", "1200.5", "2021-03-04"],
    ["Barrel", "South", "-3000", "2019-11-02"],
    ["Crate", "North", "90", "2021-01-15"],
    ["Drum", "East", "15000", "2020-07-30"],
    ["Easel", "West", "-250", "2023-02-01"],
]
FIRMS = [
    ["Company", "Founded", "Date listed"],
    ["Lorne Ferry", "1902 (as Lorne Boats)", "1950-01-05"],
    ["Sarn Foundry", "1850", "1971-06-01"],
    ["Calder Mill", "1874", "1990-09-12"],
]
IN_ORDER = [
    ["-0044-03-15", "987", "2020", "2020-02", "2020-02-09", "2020-11-01", "2021", "soon", ""],
    ["-$20", "-$3.5", "$0.25", "$0.5", "$100"],
    ["-12%", "-2%", "1.25%", "1.5%"],
    ["2 km", "10 km", "5 m", "900 m"],
    ["3 Rivers", "20 Oaks", "Avik", "brea", "Calder"],
]
OUTSIDE_THE_CHART = """(chart) => {
    const frame = chart.getBoundingClientRect();
    return [...chart.querySelectorAll("text, rect, circle")].filter((each) => {
        const { left, right } = each.getBoundingClientRect();
        return left < frame.left - 1 || right > frame.right + 1;
    }).map((each) => each.outerHTML);
}"""


@pytest.fixture
def add_table(url, tmp_path):
    async def add(rows, name="orders.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        async with livingkb.open_async(url) as kb:
            diff = await kb.ingest(tmp_path / name, name_column=rows[0][0], approve=True)
        assert diff.status == "committed"

    return add


async def downloaded(page):
    async with page.expect_download() as download:
        await click(page, "Download CSV")
    text = (await (await download.value).path()).read_bytes().decode()
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:])))


async def test_rows_are_shown_once_and_sort_by_value_from_the_keyboard(page, add_table):
    await add_table(ORDERS)
    answer = await ask(page, "Which orders have a profit over -5000?")
    await expect(answer).to_contain_text("Read as: The rows of orders.csv whose profit is more than -5000")
    assert (await answer.inner_text()).count("Barrel") == 1
    names, heading = answer.get_by_role("rowheader"), answer.get_by_role("columnheader", name="Profit")
    await heading.get_by_role("button").focus()
    await page.keyboard.press("Enter")
    await expect(names).to_have_text(["Barrel", "Easel", "Crate", "Anvil", "Drum"])
    await expect(heading).to_have_attribute("aria-sort", "ascending")
    await page.keyboard.press("Space")
    await expect(names).to_have_text(["Drum", "Anvil", "Crate", "Easel", "Barrel"])
    await expect(answer.get_by_role("status")).to_have_text("5 rows, sorted by profit, descending")
    await click(answer, "Order")
    await expect(names).to_have_text(["Anvil", "Barrel", "Crate", "Drum", "Easel"])
    await expect(answer.locator("[aria-sort]")).to_have_text("Order")


async def test_the_order_of_dates_amounts_and_names(page):
    await page.goto("/")
    ordered = """async (texts) =>
        (await import("/assets/ask/values.js")).order(texts, 1).map((at) => texts[at])"""
    for texts in IN_ORDER:
        assert await page.evaluate(ordered, texts[::-1]) == texts


async def test_a_cell_opens_its_source_and_a_figure_the_cells_behind_it(page, add_table):
    await add_table(ORDERS)
    answer = await ask(page, "Which orders have a profit over 100?")
    await follow(answer, "15000")
    await expect(page.locator("mark.cited")).to_have_text("15000")
    await page.go_back()
    await follow(answer, "Drum")
    await expect(page.locator("mark.cited")).to_have_text("Drum")

    answer = await ask(page, "total profit by branch")
    await click(answer, "1290.5")
    sources = page.get_by_role("dialog", name="Sources of North: 1290.5")
    await expect(sources.locator("blockquote")).to_have_text(["North", "1200.5", "North", "90"])
    await page.keyboard.press("Escape")
    await expect(answer.get_by_role("button", name="1290.5")).to_be_focused()

    figure = page.locator("details", has_text="is 1290.5")
    await figure.locator("summary").click()
    await expect(figure.get_by_role("link")).to_contain_text(["1200.5", "90"])
    await follow(figure, "Crate")
    await expect(page.locator("mark.cited")).to_have_text("90")


async def test_one_figure_is_a_sentence_with_a_picture_of_its_proof(page, add_table):
    await add_table(ORDERS[:4])
    answer = await ask(page, "What is the total profit?")
    await expect(answer.locator("strong")).to_have_text("-1709.5")
    await expect(answer.get_by_role("table")).to_have_count(0)
    proof = page.get_by_role("figure", name="Proof")
    await expect(proof.get_by_role("link")).to_contain_text(["1200.5", "-3000", "90"])
    await expect(proof.locator(".derived")).to_contain_text("computed")


async def test_bars_start_at_zero_and_fit_a_phone_in_both_themes(page, add_table):
    await add_table([*ORDERS, ["Flask", f"{MARKUP} by the far side of the river", "7", "2020-01-01"]])
    await page.set_viewport_size({"width": 360, "height": 740})
    answer = await ask(page, "total profit by branch")
    chart = answer.get_by_role("img", name="Highest, East: 15,000. Lowest, South: -3,000.")
    await expect(chart.locator("rect")).to_have_count(5)
    east, south = [
        await chart.locator("g", has_text=each).locator("rect").bounding_box() for each in ("East", "South")
    ]
    assert south["x"] + south["width"] == pytest.approx(east["x"], abs=0.1)
    assert east["width"] == pytest.approx(5 * south["width"], rel=0.01)
    assert await chart.evaluate(OUTSIDE_THE_CHART) == []
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360
    assert await page.evaluate(UNNAMED) == []
    await expect(answer.get_by_role("rowheader").last).to_contain_text(MARKUP)
    await expect(page.locator("main :is(img, b)")).to_have_count(0)

    fills = "(all) => all.map((each) => getComputedStyle(each).fill)"
    light = await chart.locator("text, rect").evaluate_all(fills)
    await page.emulate_media(color_scheme="dark")
    assert not set(await chart.locator("text, rect").evaluate_all(fills)) & set(light)


async def test_a_line_has_its_points_at_their_dates(page, add_table):
    await add_table(
        [
            ["Order", "Profit", "Year"],
            ["Anvil", "30", "2023"],
            ["Barrel", "-10", "2019"],
            ["Crate", "10", "2020"],
        ]
    )
    answer = await ask(page, "total profit by year")
    chart = answer.get_by_role("img", name="Line chart of 3 values")
    await expect(chart.locator("circle")).to_have_text(["2019: -10", "2020: 10", "2023: 30"])
    first, second, third = [await each.bounding_box() for each in await chart.locator("circle").all()]
    assert third["x"] - second["x"] == pytest.approx(3 * (second["x"] - first["x"]), rel=0.01)
    assert first["y"] - second["y"] == pytest.approx(second["y"] - third["y"], rel=0.01)
    assert third["y"] < (await chart.locator(".zero").bounding_box())["y"] < first["y"]
    assert await chart.evaluate(OUTSIDE_THE_CHART) == []


async def test_a_download_keeps_text_as_text_and_numbers_as_numbers(page, add_table):
    formulas = ["=SUM(A1:A9)", "+Plus Ltd", "@home", "-2+3 shop", "'Tis"]
    plain = 'Ålö, "the" shop'
    rows = [
        [f"Order {letter}", name, "-2.5"] for letter, name in zip("ABCDEF", [*formulas, plain], strict=True)
    ]
    await add_table([ORDERS[0][:3], *rows])
    await ask(page, "total profit by branch")
    header, *saved = await downloaded(page)
    assert header == ["branch", "total profit"]
    assert dict(saved) == {f"'{each}": "-2.5" for each in formulas} | {plain: "-2.5"}


async def test_a_remark_stays_with_its_value(page, add_table):
    await add_table(FIRMS, "firms.csv")
    answer = await ask(page, "Which companies were founded after 1860?")
    row = answer.get_by_role("row").filter(has_text="Lorne Ferry")
    await expect(row.get_by_role("cell")).to_have_text("1902(qualified: as Lorne Boats)")
    assert ["Lorne Ferry", "1902", "(qualified: as Lorne Boats)"] in await downloaded(page)


async def test_rows_and_citations_that_come_in_pages(page, add_table):
    rows = [[f"Order {n}", "North" if n <= 1_050 else "South", str(n)] for n in range(1, 1_054)]
    await add_table([ORDERS[0][:3], *rows])

    answer = await ask(page, "total profit by branch")
    await expect(answer.get_by_role("button", name="Next page")).to_have_count(0)
    await click(answer, str(1_051 + 1_052 + 1_053))
    quotes = page.get_by_role("dialog").locator("blockquote")
    await expect(quotes).to_have_text(["South", "1051", "South", "1052", "South", "1053"])
    await click(page, "Close")
    await click(page, "Show more of the proof")
    figure = page.locator("details", has_text="3 values")
    await figure.locator("summary").click()
    await expect(figure.get_by_role("link")).to_contain_text(["1051", "1052", "1053"])
    await click(page, "Show more sources")
    await expect(page.locator(".citations > li")).to_have_count(60)

    answer = await ask(page, "Which orders have a profit over 0?")
    await click(answer, "Next page")
    await expect(answer.get_by_role("button", name="First page")).to_be_visible()
    assert await answer.get_by_role("rowheader").count() < len(rows)
    # The download is of the revision that is shown.
    await add_table([ORDERS[0][:3], *rows[1:]])
    assert (await downloaded(page))[1:] == [[name, profit] for name, _, profit in rows]


async def test_a_reading_is_chosen_and_can_be_linked_to(page, add_table):
    await add_table(FIRMS, "firms.csv")
    answer = await ask(page, "Which company is first?")
    await expect(answer).to_contain_text("more than one way")
    async with page.expect_request("**/v1/query") as request:
        await click(answer, "by founding date")
    assert (await request.value).post_data_json["plan"]
    await expect(answer.get_by_role("rowheader")).to_have_text("Sarn Foundry")
    await page.reload()
    await expect(answer.get_by_role("rowheader")).to_have_text("Sarn Foundry")
    await page.go_back()
    await click(answer, "by date listed")
    await expect(answer.get_by_role("rowheader")).to_have_text("Lorne Ferry")

    await page.goto("/?" + urlencode({"q": "Which company is first?", "plan": '{"op":'}))
    await expect(page.get_by_role("alert")).to_contain_text("This link is damaged")


async def test_a_miss_names_its_words_and_offers_questions(page, add_table):
    await add_table(ORDERS)
    answer = await ask(page, "Which order has the largest wibble?")
    await expect(answer.locator("mark")).to_have_text("wibble")
    await click(answer, "highest profit")
    await loaded(page)
    await expect(answer.get_by_role("rowheader")).to_have_text("Drum")
    await expect(page.get_by_label("Question")).to_have_value("Which order has the highest profit?")
