"""Synchronization of several clients at one table, and reconnection."""

import re

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, enter_moves, expect_deck_counts, get_button


def test_moves_are_shown_on_two_phones_and_big_screen(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    red_page, black_page = (open_page(shared_server, f"/t/{seat.id}") for _ in range(2))
    big_screen = open_page(
        shared_server, f"/t/{seat.id}/screen", is_laptop=True, viewport={"width": 1280, "height": 720}
    )
    enter_moves(red_page, "6H")
    enter_moves(black_page, "QS")
    expect(big_screen.get_by_text("Queen beats Six")).to_be_visible()
    expect(get_button(red_page, "Concede")).to_be_visible()
    enter_moves(red_page, "concede")
    for page in (black_page, big_screen):
        expect_deck_counts(page, 25, 26)
    expect(big_screen.get_by_label("Red's casualties").get_by_label("6 of Hearts")).to_be_visible()
    click_buttons(black_page, "Undo")
    expect_deck_counts(red_page, 25, 25)


def test_concurrent_cards_from_both_sides_are_applied(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}")

    def play_concurrent_move(route):
        seat.play_moves("QS")
        route.continue_()

    page.route("**/actions", play_concurrent_move, times=1)
    enter_moves(page, "6H")
    expect(get_button(page, "Concede")).to_be_visible()
    assert seat.refresh_snapshot().snapshot["revision"] == 2


def test_seven_visible_windows_of_one_browser_receive_updates(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    windows = [open_page(shared_server, f"/t/{seat.id}", reduced_motion="reduce")]
    for _ in range(6):
        expect_deck_counts(windows[-1], 26, 26)
        windows.append(windows[0].context.new_page())
        windows[-1].goto(windows[0].url)
    enter_moves(windows[-1], "6H QS")
    enter_moves(windows[0], "concede")
    for window in windows:
        assert not window.evaluate("document.hidden")
        expect_deck_counts(window, 25, 26)


def test_client_reconnects_after_restart_and_prompts_for_replaced_secret(server, open_page):
    seat = TableClient.open_campaign(server.laptop).play_moves("6H QS")
    page = open_page(server, f"/t/{seat.id}")
    expect_deck_counts(page, 25, 25)
    assert "key" not in page.url
    server.kill()
    click_buttons(page, "Concede")
    server.start()
    expect_deck_counts(page, 25, 26)
    expect(page.get_by_role("dialog")).to_have_count(0)

    secret = server.laptop.post("/secret").json()["secret"]
    page.get_by_label("Code or link").fill(" ".join(re.findall("....", secret.upper())))
    click_buttons(page, "Join")
    expect_deck_counts(page, 25, 26)
