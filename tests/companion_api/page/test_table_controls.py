"""Which controls and defaults a screen offers, and where Back leads after a route is replaced."""

import pytest
from playwright.sync_api import expect

from benchmarks.support.chromium import PHONE_HOST
from benchmarks.support.table_client import TableClient
from tests.companion_api.games.solo import clients as solo_clients
from tests.companion_api.games.zones import clients as zones_clients
from tests.support.page_actions import click_buttons, get_button


def test_attacker_from_staging_can_be_moved_back_to_staging(shared_server, open_page):
    seat = zones_clients.start_table(shared_server.laptop)
    seat.apply_action(zones_clients.create_transfer(0, 3, "staging"), zones_clients.create_transfer(1, 21, 0))
    seat.apply_action({"kind": "alter", "piece": 1, "ready": True}, {"kind": "attack", "piece": 1, "zone": 0})
    page = open_page(shared_server, f"/t/{seat.id}")
    page.locator('[data-piece="1"]').click()
    click_buttons(page, "Staging")
    expect(get_button(page, "End turn")).to_be_visible()
    assert seat.refresh_snapshot().view["combat"] is None


def test_repeated_challenges_are_all_queued_while_offline(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, chapter=2)
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "results"})
    page.route("**/actions", lambda route: route.abort())
    for _ in range(2):
        page.get_by_role("button", name="Ana challenges").click()
    expect(page.get_by_text("2 taps are waiting")).to_be_visible()
    page.unroute("**/actions")
    expect(page.get_by_label("Red army").get_by_label("3 reserves left")).to_be_visible()


@pytest.mark.parametrize("game", ["campaigns", "zones"])
def test_connection_banner_overlaps_no_button_of_the_top_bar(shared_server, open_page, game):
    seat = (TableClient.open_campaign if game == "campaigns" else zones_clients.start_table)(
        shared_server.laptop
    )
    page = open_page(shared_server, f"/t/{seat.id}")
    page.route("**/actions", lambda route: route.abort())
    click_buttons(page, "6 of Hearts" if game == "campaigns" else "End turn")
    banner = page.locator(".connection").bounding_box()
    back_button, first_action, *_ = (icon.bounding_box() for icon in page.locator(".bar .icon-button").all())
    assert back_button["x"] + back_button["width"] <= banner["x"]
    assert banner["x"] + banner["width"] <= first_action["x"]


def test_guest_is_not_offered_a_new_solo_campaign(shared_server, open_page):
    seat = solo_clients.open_solo_table(shared_server.laptop, "Gus", chapter=1, cards="real").report_results(
        1, 1, 1
    )
    while seat.view["chapter"] < 4:
        sequel_id = shared_server.laptop.post(f"/tables/{seat.id}/sequel", json={}).json()["table"]
        seat = TableClient(shared_server.laptop, shared_server.laptop.get(f"/solo/{sequel_id}").json())
        seat.report_results(1, 1, 1)
    guest_key = shared_server.laptop.get("/invitation", params={"table": seat.id}).json()["code"]
    page = open_page(shared_server, f"/t/{seat.id}")

    def get_last_page_buttons():
        click_buttons(page, "Ask your question")
        for _ in seat.view["pages"][1:]:
            click_buttons(page, "Read on")
        return page.locator(".dispatches .primary")

    expect(get_last_page_buttons()).to_have_text("Choose a Campaign")
    page.evaluate("localStorage.removeItem('secret')")
    page.goto("about:blank")
    page.goto(
        shared_server.build_page_link(f"/t/{seat.id}", PHONE_HOST).replace(shared_server.secret, guest_key)
    )
    expect(get_last_page_buttons()).to_have_text("Done")
    click_buttons(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_setup_prefills_only_the_names_of_existing_profiles(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, ("Misspelt", "Wim"))
    profile_id = seat.view["players"][0]["profile"]
    shared_server.laptop.post(f"/profiles/{profile_id}/name", json={"name": "Vera"}).raise_for_status()
    page = open_page(shared_server, "/new/campaigns", settings={"names": ["Misspelt", "wim "]})
    expect(page.get_by_role("combobox", name="Black")).to_have_value("Wim")
    expect(page.get_by_role("combobox", name="Red")).to_have_value("")


def test_back_skips_a_route_that_was_replaced_after_a_sheet(shared_server, open_page):
    page = open_page(shared_server)
    solo_link = page.get_by_role("link", name="Five commanders")
    solo_link.click()
    page.get_by_label("Your name").fill("Xan")
    page.locator(".gallery button").first.click()
    click_buttons(page, "Close", "Take command", "Close")
    expect(get_button(page, "Clash")).to_be_visible()
    page.evaluate("history.back()")
    expect(solo_link).to_be_visible()
    page.go_forward()
    expect(get_button(page, "Clash")).to_be_visible()
