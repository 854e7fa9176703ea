"""The layout of the Zones table in small viewports."""

from playwright.sync_api import expect

from attrition_tabletop.zones.moves import Attack
from tests.companion_api.games.zones.clients import create_transfer, start_table
from tests.companion_api.page.features.zones.actions import enter_move


def test_full_zone_and_combat_prompt_fit_small_viewport(shared_server, open_page):
    seat = start_table(shared_server.laptop).apply_action(
        create_transfer(0, 3, "staging"), create_transfer(1, 21, 0), *[create_transfer(1, 31, 1)] * 4
    )
    seat.apply_action(
        {"kind": "alter", "piece": 1, "ready": True}, {"kind": "alter", "piece": 2, "damage": 1}
    )
    page = open_page(
        shared_server, f"/t/{seat.id}", viewport={"width": 360, "height": 680}, reduced_motion="reduce"
    )
    expect(page.get_by_role("button", name="4 × Mountain Chalet")).to_be_visible()
    enter_move(page, None, Attack(1, 0))
    expect(page.get_by_role("button", name="Take the zone")).to_be_visible()
    banner_box = page.locator(".z-banner").last.bounding_box()
    assert banner_box["y"] + banner_box["height"] <= page.locator(".z-dock").bounding_box()["y"] + 1


def test_long_card_name_causes_no_horizontal_overflow(shared_server, open_page):
    decks = shared_server.laptop.get("/zones-cards").json()["decks"]
    decks[1]["cards"][0]["name"] = "W" * 60
    seat = start_table(shared_server.laptop, *decks).apply_action(
        create_transfer(0, 1, "staging"), create_transfer(1, 21, 0)
    )
    seat.apply_action({"kind": "alter", "piece": 1, "ready": True}, {"kind": "attack", "piece": 1, "zone": 0})
    page = open_page(shared_server, f"/t/{seat.id}", reduced_motion="reduce")
    page.get_by_role("list", name="Combat").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
