"""Playwright actions and assertions that the browser tests share."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from attrition_tabletop.core.cards import Card

expect.set_options(timeout=20_000)
MOVE_LABELS = {"concede": "Concede", "leave_unseen": "Leave unseen"}


def get_button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def click_buttons(scope, *names):
    """Click the last button with each exact name, which is the one in the topmost dialog."""
    for name in names:
        get_button(scope, name).last.click()


def click_matching_button(scope, pattern):
    """Click the only button whose name starts with the regular expression `pattern`."""
    scope.get_by_role("button", name=re.compile(f"^{pattern}")).click()


def download_file(page, button_name):
    """Click the button and return the path of the downloaded file."""
    with page.expect_download() as download:
        click_buttons(page, button_name)
    return download.value.path()


def navigate_to(page, path):
    """Change the route without reloading the page."""
    page.evaluate("(path) => { location.hash = path }", path)


def get_card_label(card_code):
    card = Card(card_code)
    return f"{card.rank.symbol if card.rank <= 10 else card.rank.label} of {card.suit.label}"


def wait_until_idle(page):
    """Wait until the result of the last action is rendered."""
    expect(page.get_by_role("region", name="Controls")).to_have_attribute("aria-busy", "false")


def enter_moves(page, moves):
    """Enter space-separated moves such as `KH 10S concede`, waiting for the result of each."""
    for move in moves.split():
        click_buttons(page, MOVE_LABELS.get(move) or get_card_label(move))
        wait_until_idle(page)


def upload_photo(page, photo):
    """Upload `photo`, a path or JPEG bytes, and wait for the response."""
    if isinstance(photo, bytes):
        photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("Gallery").last.set_input_files(photo)
    expect(page.locator(".photo-buttons[aria-busy=true]")).to_have_count(0)


def enter_photo(page, photo, card_codes):
    """Upload `photo`, resolve each uncertain detection from the space-separated `card_codes`, and confirm."""
    upload_photo(page, photo)
    uncertain_card = page.get_by_role("group", name="A doubtful card")
    while uncertain_card.count():
        candidates = (get_button(uncertain_card, get_card_label(code)) for code in card_codes.split())
        fallback = get_button(uncertain_card, "None of these")
        with page.expect_response("**/reading") as response:
            next((candidate for candidate in candidates if candidate.count()), fallback).click()
        response.value.finished()
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50)))")
    if (primary_option := page.locator(".option.primary")).count():
        primary_option.click()
    wait_until_idle(page)


def expect_deck_counts(page, red_count, black_count):
    expect(page.locator(".army .deck")).to_have_text(
        [f"{red_count} in the deck", f"{black_count} in the deck"]
    )


def find_accessibility_violations(page):
    """Return the serious and critical violations that axe-core reports."""
    violations = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
