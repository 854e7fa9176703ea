"""Closing dialogs by back navigation and by remote updates."""

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, expect_deck_counts

# A browser dispatches a dialog's close event in a later frame, which a second Back can precede.
SUPPRESS_CLOSE_EVENTS = """() => addEventListener("close", (event) => event.stopPropagation(), true)"""


def open_two_dialogs(server, open_page, names):
    TableClient.open_campaign(server.laptop, names).play_moves("6H QS concede")
    page = open_page(server)
    dialogs, table_link = page.get_by_role("dialog"), page.get_by_role("link", name=" v ".join(names))
    table_link.click()
    click_buttons(page, "Field Manual")
    page.get_by_text("Red concedes").click()
    click_buttons(page, "Correct 6 of Hearts")
    expect(dialogs).to_have_count(2)
    return page, dialogs, table_link


def test_back_navigation_skips_dialog_whose_close_event_is_pending(shared_server, open_page):
    page, dialogs, table_link = open_two_dialogs(shared_server, open_page, ("Dee", "Eli"))
    page.evaluate(SUPPRESS_CLOSE_EVENTS)
    for dialog_count in (1, 0):
        page.go_back()
        expect(dialogs).to_have_count(dialog_count)
    page.evaluate("history.back()")
    expect(table_link).to_be_visible()


def test_back_navigation_closes_each_dialog_before_leaving_table(shared_server, open_page):
    page, dialogs, table_link = open_two_dialogs(shared_server, open_page, ("Bea", "Cal"))
    for dialog_count in (1, 0):
        page.go_back()
        expect(dialogs).to_have_count(dialog_count)
    expect_deck_counts(page, 25, 26)

    click_buttons(page, "Menu", "Settings", "Close", "Field Manual", "Close")
    page.evaluate("history.back()")
    expect(table_link).to_be_visible()


def test_result_dialog_closes_when_another_client_starts_next_war(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "results"})
    click_buttons(page, "Enter the result", "Ana")
    seat.report_results(4).apply_action("next_war")
    expect(page.get_by_role("heading", name="War 2 of 3")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
