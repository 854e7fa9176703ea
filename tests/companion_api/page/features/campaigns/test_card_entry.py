"""Entering and correcting cards with the keypad."""

from playwright.sync_api import expect

from attrition_tabletop.notation import read_war
from benchmarks.support.table_client import TableClient
from tests.support.page_actions import (
    click_buttons,
    download_file,
    enter_moves,
    expect_deck_counts,
    get_button,
)


def test_keypad_enters_clash_and_battle_with_prompts_undo_and_redo(shared_server, open_page):
    page = open_page(shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}")
    enter_moves(page, "KH 10S concede")
    expect_deck_counts(page, 26, 25)
    enter_moves(page, "9D 9C")
    expect(page.locator(".prompt")).to_contain_text("Battle: three cards face down each")
    enter_moves(page, "4H JS 7D leave_unseen")
    expect_deck_counts(page, 22, 25)
    expect(get_button(page, "7 of Diamonds")).to_be_disabled()
    click_buttons(page, "Undo")
    expect(get_button(page, "Leave unseen")).to_be_visible()
    click_buttons(page, "Redo")
    expect_deck_counts(page, 22, 25)


def test_card_is_corrected_from_chronicle(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS concede KD 3C concede")
    page = open_page(shared_server, f"/t/{seat.id}")
    click_buttons(page, "Field Manual")
    page.get_by_text("Red concedes").click()
    expect(page.get_by_text("Queen 12 against Six")).to_be_visible()
    click_buttons(page, "Correct 6 of Hearts", "Ace of Hearts")
    expect_deck_counts(page, 26, 24)
    path = download_file(page, "War record")
    assert read_war(path.read_text("utf-8")) == read_war("AH QS\nKD 3C")


def test_dismissed_lesson_stays_hidden_until_tutorial_is_reset(shared_server, open_page):
    page = open_page(
        shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}", settings={"tutorial": True}
    )
    click_buttons(page, "Got it")
    page.reload()
    click_buttons(page, "Menu", "Settings")
    expect(page.locator(".lesson")).to_have_count(0)
    click_buttons(page, "Reset the tutorial", "Close")
    expect(page.locator(".lesson")).to_be_visible()
