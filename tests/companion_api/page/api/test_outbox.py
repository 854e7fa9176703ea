"""The outbox: actions that are queued while the server is unreachable."""

import json

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, expect_deck_counts, get_button, get_card_label


def click_cards(page, cards):
    click_buttons(page, *map(get_card_label, cards.split()))


def test_queued_action_is_applied_once_after_reload(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS")
    page = open_page(shared_server, f"/t/{seat.id}")
    page.route("**/actions", lambda route: route.abort())
    click_buttons(page, "Concede")
    expect(page.get_by_text("Your tap is waiting for the laptop")).to_be_visible()
    click_buttons(page, "Concede")
    expect(page.get_by_role("alert")).to_contain_text("That tap is already on its way.")
    page.reload()
    page.unroute("**/actions")
    expect_deck_counts(page, 25, 26)
    assert seat.refresh_snapshot().snapshot["revision"] == 3


def test_action_with_lost_response_is_applied_once(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("KH 10S")
    page = open_page(shared_server, f"/t/{seat.id}", is_laptop=True)

    def drop_response(route):
        route.fetch()
        route.abort()

    page.route("**/undo", drop_response, times=1)
    with page.expect_response("**/undo"):
        click_buttons(page, "Undo")
    assert seat.refresh_snapshot().war["field"]["cards"] == ["KH"]


def test_queued_action_with_conflict_is_reported_as_not_applied(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS")
    page = open_page(shared_server, f"/t/{seat.id}")
    expect(get_button(page, "Concede")).to_be_visible()
    page.context.set_offline(True)
    click_buttons(page, "Concede")
    seat.play_moves("KD")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Not applied")
    expect_deck_counts(page, 26, 25)


def test_queued_actions_are_applied_once_in_order_after_reload(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}")
    page.route("**/actions", lambda route: route.abort())
    click_cards(page, "6H QS")
    click_buttons(page, "Concede")
    click_cards(page, "KH 4S")
    click_buttons(page, "Undo")
    click_cards(page, "3S")
    page.reload()
    click_buttons(page, "Black")
    click_cards(page, "AS")
    expect(page.get_by_text("6 taps are waiting for the laptop")).to_be_visible()

    def drop_response(route):
        route.fetch(url=route.request.url.replace("laptop.test", "127.0.0.1"))
        route.abort()

    page.route("**/actions", drop_response, times=1)
    expect(page.get_by_role("group", name="Red army").locator(".stake")).to_have_text("1 at stake")
    page.unroute("**/actions")
    expect(page.locator(".connection")).to_have_count(0)
    expected_seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS concede KH 3S AS")
    assert seat.refresh_snapshot().war == expected_seat.war
    assert seat.snapshot["revision"] == 6


def test_keypad_keeps_position_and_opacity_while_actions_are_queued(shared_server, open_page):
    page = open_page(shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}")
    keypad = page.locator(".pad")
    expected_box = keypad.bounding_box()
    page.context.set_offline(True)
    click_cards(page, "6H QS")
    page.evaluate(
        """document.getAnimations()
        .filter((animation) => animation.transitionProperty)
        .forEach((transition) => transition.finish())"""
    )
    expect(keypad).to_have_css("opacity", "1")
    assert keypad.bounding_box() == expected_box


def test_rejected_action_discards_later_actions(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS concede")
    page = open_page(shared_server, f"/t/{seat.id}")
    expect_deck_counts(page, 25, 26)
    page.context.set_offline(True)
    click_cards(page, "KH 3S")
    click_buttons(page, "Concede")
    click_cards(page, "6H 9S")
    click_buttons(page, "Concede")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Also dropped: 2 later taps.")
    expect_deck_counts(page, 25, 25)
    assert seat.refresh_snapshot().snapshot["revision"] == 6


def test_queued_actions_are_discarded_after_move_by_another_client(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS")
    page = open_page(shared_server, f"/t/{seat.id}")
    expect(get_button(page, "Concede")).to_be_visible()
    page.context.set_offline(True)
    click_buttons(page, "Concede")
    expect(get_button(page, "Leave unseen")).to_be_visible()
    click_cards(page, "9H")
    seat.play_moves("KD")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Also dropped: 1 later tap.")
    assert seat.refresh_snapshot().snapshot["revision"] == 3


def test_outbox_in_released_format_is_delivered(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS")
    page = open_page(shared_server)
    body = {"id": "1-2-3", "revision": 2, "events": [{"type": "concede"}]}
    outbox = json.dumps([{"path": f"{seat.path}/actions", "body": body}])
    page.evaluate("(item) => localStorage.setItem(...item)", [f"outbox-{seat.id}", outbox])
    page.goto(page.url.replace("#/", f"#/t/{seat.id}"))
    expect_deck_counts(page, 25, 26)
