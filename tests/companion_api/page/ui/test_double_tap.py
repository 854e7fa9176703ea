"""A double tap enters one move, even if the first tap changes the control at that position."""

import time

import pytest
from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.companion_api.games.solo import clients as solo_clients
from tests.companion_api.games.zones import clients as zones_clients
from tests.support.page_actions import expect_deck_counts, get_button, get_card_label, wait_until_idle


class Pointer:
    """Sends trusted input events with explicit timestamps, so that machine load cannot change an interval."""

    def __init__(self, page, device):
        self.page, self.device = page, device
        self.session = page.context.new_cdp_session(page)
        self.timestamp = time.time()

    def move_to(self, locator):
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self

    def tap(self, delay_seconds=1.0, offset_px=0):
        self.timestamp += delay_seconds
        point = {"x": self.x + offset_px, "y": self.y}
        if self.device == "touch":
            method = "Input.dispatchTouchEvent"
            events = [{"type": "touchStart", "touchPoints": [point]}, {"type": "touchEnd", "touchPoints": []}]
        else:
            method = "Input.dispatchMouseEvent"
            click = {**point, "button": "left", "clickCount": 1}
            events = [{"type": "mousePressed", **click}, {"type": "mouseReleased", **click}]
        for event in events:
            self.session.send(method, {**event, "timestamp": self.timestamp})

    def double_tap(self, locator):
        """Send the second tap after the first has taken effect, which is the worst case."""
        with self.page.expect_response("**/actions"):
            self.move_to(locator).tap()
        self.wait_until_delivered()
        self.tap(delay_seconds=0.25, offset_px=5)
        self.wait_until_delivered()

    def wait_until_delivered(self):
        self.page.evaluate(
            "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"
        )
        expect(self.page.locator(".connection.sending")).to_have_count(0)


@pytest.fixture
def open_with_pointer(shared_server, open_page):
    def open_table(seat, device="touch", **settings):
        options = {"has_real_click_times": True, "has_touch": True, "reduced_motion": "reduce"}
        page = open_page(shared_server, f"/t/{seat.id}", settings=settings, **options)
        return page, Pointer(page, device)

    return open_table


def count_new_moves(seat):
    revision = seat.snapshot["revision"]
    return seat.refresh_snapshot().snapshot["revision"] - revision


@pytest.mark.parametrize("device", ["touch", "mouse"])
def test_double_tap_enters_one_card_and_later_tap_enters_tie(shared_server, open_with_pointer, device):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("KH 3S concede")
    page, pointer = open_with_pointer(seat, device)
    pointer.double_tap(get_button(page, "6 of Hearts"))
    assert count_new_moves(seat) == 1
    pointer.move_to(get_button(page, "6 of Clubs")).tap(delay_seconds=0.25)
    expect(page.locator(".prompt")).to_contain_text("Battle")


def test_rapid_taps_on_different_keys_are_all_applied(shared_server, open_with_pointer):
    page, pointer = open_with_pointer(TableClient.open_campaign(shared_server.laptop))
    for name in (get_card_label("6H"), get_card_label("5C"), "Concede"):
        pointer.move_to(get_button(page, name)).tap(delay_seconds=0.15)
        wait_until_idle(page)
    expect_deck_counts(page, 26, 25)


def test_double_tap_spends_one_reserve_and_does_not_click_through_dialog(shared_server, open_with_pointer):
    seat = TableClient.open_campaign(shared_server.laptop, chapter=2)
    page, pointer = open_with_pointer(seat, way="results")
    pointer.double_tap(page.get_by_role("button", name="Ana challenges"))
    assert count_new_moves(seat) == 1
    for cards_left in ("16", "22"):
        for name in ("Enter the result", "Ana"):
            pointer.move_to(get_button(page, name)).tap()
        pointer.double_tap(get_button(page, cards_left))
        assert count_new_moves(seat) == 1
        seat.apply_action("next_war")
        expect(get_button(page, "Enter the result")).to_be_visible()


def test_double_tap_on_clash_draws_once(shared_server, open_with_pointer):
    seat = solo_clients.open_solo_table(
        shared_server.laptop, "Captain Twice", chapter=1, cards="virtual"
    ).apply_action("draw")
    page, pointer = open_with_pointer(seat, autoplay=False)
    for _ in range(4):
        pointer.double_tap(page.locator(".dealt button").last)
        assert count_new_moves(seat) == 1


def test_double_tap_in_zones_is_one_move_except_on_stepper(shared_server, open_with_pointer):
    seat = zones_clients.start_table(shared_server.laptop)
    seat.apply_action(zones_clients.create_transfer(0, 3, "staging"), zones_clients.create_transfer(1, 21, 0))
    seat.apply_action({"kind": "alter", "piece": 1, "ready": True}, {"kind": "attack", "piece": 1, "zone": 0})
    page, pointer = open_with_pointer(seat)
    for control in (page.locator(".z-dock .primary"), get_button(page, "End turn")):
        pointer.double_tap(control)
        assert count_new_moves(seat) == 1
    pointer.move_to(page.locator(".z-banner").last).tap()
    pointer.double_tap(get_button(page, "Score: more"))
    assert count_new_moves(seat) == 2


def test_label_toggles_switch_once_and_keyboard_is_not_filtered(shared_server, open_page):
    page = open_page(shared_server, "/settings", has_real_click_times=True, has_touch=True)
    pointer, switch = Pointer(page, "touch"), page.get_by_role("switch", name="Sound")
    pointer.move_to(page.get_by_text("Short calls for Clashes")).tap()
    expect(switch).to_be_checked()
    pointer.tap(delay_seconds=0.2)
    pointer.wait_until_delivered()
    expect(switch).to_be_checked()
    switch.press("Space")
    expect(switch).not_to_be_checked()
