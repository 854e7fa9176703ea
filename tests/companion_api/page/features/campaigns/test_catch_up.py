"""The Catch up dialog, which resynchronizes a War after missed turns."""

import pytest
from playwright.sync_api import expect

from attrition_tabletop.notation import read_war
from benchmarks.support.table_client import TableClient
from tests.support.page_actions import (
    click_buttons,
    expect_deck_counts,
    get_button,
    get_card_label,
    upload_photo,
)


def open_catch_up(open_page, server, seat):
    page = open_page(server, f"/t/{seat.id}", reduced_motion="reduce")
    click_buttons(page, "Menu", "Catch up on missed turns")
    return page


def decrement_count(page, label, amount):
    for _ in range(amount):
        click_buttons(page.get_by_role("group", name=label), "One fewer")


def select_cards_without_responses(page, cards):
    """Select `cards` while `/reading` requests are pending, and assert that the keypad does not move."""
    pending_routes = []
    page.route("**/reading", lambda route: pending_routes.append(route))
    keypad = page.get_by_role("dialog").locator(".pad")
    expected_box = keypad.bounding_box()
    click_buttons(page, *map(get_card_label, cards))
    expect(keypad.locator("[aria-pressed=true]")).to_have_count(len(cards))
    for route in reversed(pending_routes):
        route.continue_()
    page.unroute("**/reading")
    expect(page.get_by_role("dialog").locator(".note")).to_be_visible()
    assert keypad.bounding_box() == expected_box


@pytest.mark.parametrize("chapter", [2, 3])
def test_reserves_are_counted_exported_and_carried_into_next_war(shared_server, open_page, chapter):
    seat = TableClient.open_campaign(shared_server.laptop, chapter=chapter).play_moves("6H QS KD 5H")
    page = open_catch_up(open_page, shared_server, seat)
    decrement_count(page, "Red's deck", 4)
    decrement_count(page, "Red's reserves", 2)
    decrement_count(page, "Black's reserves", 1)
    expect(get_button(page, "Bring the War in step")).to_be_in_viewport(ratio=1)
    click_buttons(page, "Bring the War in step")
    expect_deck_counts(page, 22, 25)
    seat.refresh_snapshot().report_results(3).apply_action("next_war")
    assert [player["reserves"] for player in seat.view["players"]] == [2, 4]
    assert read_war(shared_server.laptop.get(f"{seat.path}/wars/1/record").text).reserves == (2, 4)


def test_rapid_selections_are_kept_after_move_by_another_client(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_catch_up(open_page, shared_server, seat)
    expect(page.get_by_text("Red's reserves")).to_have_count(0)
    cards = ["2H", "3H", "4H", "5H", "6H", "7H"]
    select_cards_without_responses(page, cards)
    seat.play_moves("KH 3S concede")
    expect(page.get_by_role("group", name="Black's deck")).to_contain_text("25")
    click_buttons(page, "Bring the War in step")
    expect_deck_counts(page, 20, 25)
    assert seat.refresh_snapshot().war["boneyard"]["cards"] == ["3S", *cards]


def test_rapid_selections_are_kept_in_photo_review(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "photo"}, reduced_motion="reduce")
    reading = shared_server.laptop.post(f"{seat.path}/reading", json={"cards": ["6H"]}).json()
    page.route("**/photo", lambda route: route.fulfill(json={**reading, "doubts": [["QS", "QC"]]}))
    upload_photo(page, b"placeholder image")
    click_buttons(page, "None of these", "Add a card")
    select_cards_without_responses(page, ["2S", "3S", "4S", "5S", "6S", "7S"])
    expect(page.locator(".removable")).to_have_count(7)


def test_catch_up_card_is_corrected_from_chronicle(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_catch_up(open_page, shared_server, seat)
    click_buttons(page, "5 of Hearts", "Bring the War in step", "Field Manual")
    page.get_by_text("Some turns were not entered").click()
    click_buttons(page, "Correct 5 of Hearts", "5 of Diamonds")
    expect(get_button(page, "Correct 5 of Diamonds")).to_be_visible()
    assert seat.refresh_snapshot().war["boneyard"]["cards"] == ["5D"]
