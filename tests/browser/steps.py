"""What a person does on the pages, by the names that they see."""

from playwright.async_api import expect

_DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


async def drop(page, files):
    await expect(page.get_by_text("Drop files or a folder here")).to_be_visible()
    await page.evaluate(_DROP, files)


async def loaded(page):
    """A view stays for a moment after it is left, and a step must not act on that one."""
    await expect(page.locator("main")).to_have_attribute("aria-busy", "false")


async def follow(scope, name):
    link = scope.get_by_role("link", name=name).first
    await link.click()
    await loaded(link.page)


async def click(scope, name):
    await scope.get_by_role("button", name=name).first.click()


async def ask(page, question):
    await page.goto("/")
    await page.get_by_label("Question").fill(question)
    await page.keyboard.press("Enter")
    answer = page.get_by_role("article", name="Answer")
    await expect(answer).to_be_visible()
    return answer


async def reviewing(page):
    await expect(page.get_by_role("button", name="Skip")).to_be_visible()


async def approve(page):
    await reviewing(page)
    await expect(page.get_by_role("button", name="Approve")).to_be_enabled()
    here = page.url
    await page.keyboard.press("a")
    await page.wait_for_url(lambda now: now != here)
    await loaded(page)


async def press(page, keys):
    for key in keys:
        await page.keyboard.press(key)


async def type_correction(page, text, value):
    await page.locator(".item, .value", has_text=text).first.focus()
    await press(page, "c")
    await page.get_by_label("Correct value").fill(value)
    await page.keyboard.press("Enter")


async def correct(page, text, value):
    await type_correction(page, text, value)
    await expect(page.get_by_text(f"Corrected to: {value}").first).to_be_visible()
