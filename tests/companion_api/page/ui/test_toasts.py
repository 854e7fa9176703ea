"""The position, stacking and lifetime of toasts."""

import pytest
from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons

LONG_ERROR_MESSAGE = "This message is long enough to wrap over several lines on a small phone. " * 2


def reject_actions(page):
    page.route("**/actions", lambda route: route.fulfill(status=422, json={"detail": LONG_ERROR_MESSAGE}))


@pytest.mark.parametrize(("width", "height"), [(360, 560), (412, 915), (740, 360), (1280, 720)])
def test_toast_is_below_deck_counts_and_clears_on_navigation(shared_server, open_page, width, height):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}", viewport={"width": width, "height": height})
    page.clock.install()
    reject_actions(page)
    click_buttons(page, "6 of Hearts")
    toast_box = page.locator(".toast").bounding_box()
    armies_box = page.get_by_role("region", name="Armies").bounding_box()
    assert armies_box["y"] + armies_box["height"] <= toast_box["y"] <= height - toast_box["height"]

    page.goto(page.url.replace(seat.id, TableClient.open_campaign(shared_server.laptop, ("Dot", "Ben")).id))
    expect(page.get_by_label("Red army")).to_contain_text("Dot")
    assert page.locator(".toast").count() == 0


def test_toast_is_above_open_dialog_without_popover_api(shared_server, open_page):
    page = open_page(
        shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}", reduced_motion="reduce"
    )
    page.evaluate("delete HTMLElement.prototype.showPopover")
    reject_actions(page)
    click_buttons(page, "Menu", "Swap colours")
    toast = page.locator(".toast")
    expect(toast).to_be_in_viewport(ratio=1)
    assert toast.evaluate("""(toast) => {
        toast.style.pointerEvents = "auto";
        const { x, y, width, height } = toast.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === toast;
    }""")
