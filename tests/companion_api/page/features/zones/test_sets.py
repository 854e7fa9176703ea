"""Designing a set on the page."""

from playwright.sync_api import expect

from tests.attrition_tabletop.zones.builders import build_csv, read_starter_rows
from tests.companion_api.games.zones.test_sets import create_jpeg
from tests.companion_api.page.features.zones.actions import play_opening
from tests.print.zones.paper import extract_page_texts
from tests.support.page_actions import click_matching_button, find_accessibility_violations


def test_uploaded_set_is_previewed_simulated_printed_and_played(shared_server, open_page):
    header, mouse, *rows = read_starter_rows()
    mouse[6], mouse[9] = "Battlecry: Summon a 1/1 Pup. You may discard a card.", "art/mouse.jpg"
    page = open_page(shared_server, "/new/zones", reduced_motion="reduce")
    page.get_by_label("Upload").set_input_files(
        [
            {"name": "pups.csv", "mimeType": "text/csv", "buffer": build_csv([header, mouse, *rows])},
            {"name": "Mouse.jpg", "mimeType": "image/jpeg", "buffer": create_jpeg()},
        ]
    )
    page.get_by_role("link", name="pups.csv").click()
    expect(page.get_by_text("Page 1 of 4")).to_be_visible(timeout=60_000)

    def shorten_simulation(route):
        route.continue_(post_data={"pair_count": 1, "rules": {"points_to_win": 1}})

    page.route("**/balance", shorten_simulation)
    click_matching_button(page, "Balance")
    click_matching_button(page, "Simulate")
    expect(page.get_by_text("No card is clearly too strong.")).to_be_visible(timeout=60_000)
    assert find_accessibility_violations(page) == []

    click_matching_button(page, "Print")
    page.get_by_label("What to print").select_option("box")
    with page.expect_download() as download:
        click_matching_button(page, "Download")
    assert "Alpine Guild" in extract_page_texts(download.value.path())[1]

    click_matching_button(page, "Play with this set")
    expect(page.get_by_text("2 decks, in the lists above.")).to_be_visible()
    play_opening(page)
    click_matching_button(page, "Play a card")
    click_matching_button(page.get_by_role("dialog"), "Cellar Mouse")
    click_matching_button(page, "Discard a card")
    page.wait_for_timeout(1000)
    click_matching_button(page, "Wire Cutter")
    expect(page.get_by_text("Ana moves Wire Cutter from the hand to the discards.")).to_be_visible()
    expect(page.get_by_role("group", name="Ana's staging")).to_contain_text("Pup")
    expect(page.locator('[data-piece="1"] img[src^="blob:"]')).to_be_visible()
