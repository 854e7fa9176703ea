"""Playwright actions on the solo table."""

from playwright.sync_api import expect

MANUAL_TUTORIAL_SETTINGS = {"autoplay": False, "tutorial": True}
# Clicks the available moves until the War ends, and returns their distinct labels. It runs in the page,
# because a Playwright round trip for each of about 700 clicks would take minutes.
PLAY_WAR_SCRIPT = """async () => {
    const labels = new Set();
    for (let clickCount = 0; !document.querySelector(".outcome"); ) {
        const buttons = document.querySelectorAll('.dock:not([aria-busy="true"]) .dealt button');
        if (buttons.length) {
            const button = buttons[clickCount++ % 3 ? 0 : buttons.length - 1];
            labels.add(button.ariaLabel ? "Pick" : button.innerText.trim().split("\\n")[0]);
            button.click();
        }
        await new Promise((resolve) => setTimeout(resolve, 4));
    }
    return [...labels];
}"""


def read_dispatch(page):
    """Click through every page of the open dispatch and return the page titles."""
    titles = []
    while True:
        titles.append(page.locator(".dispatch h3").inner_text())
        primary_button = page.locator(".dispatches .primary")
        is_last_page = "Read on" not in primary_button.inner_text()
        primary_button.click()
        expect(page.locator(".dispatch h3", has_text=titles[-1])).to_have_count(0)
        if is_last_page:
            return titles
