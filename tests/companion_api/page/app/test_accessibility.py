"""Accessibility, horizontal overflow and HTML escaping on every screen."""

import pytest
from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, find_accessibility_violations, navigate_to

HTML_INJECTION_NAME = "<img src=x onerror=alert(1)>WWWWWWWWWWWW"


def assert_screen_is_valid(page, expected_text):
    expect(page.get_by_text(expected_text).last).to_be_visible()
    assert find_accessibility_violations(page) == [], expected_text
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), expected_text
    expect(page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_every_screen_passes_axe_and_escapes_html_in_names(shared_server, open_page, color_scheme):
    finished_seat = (
        TableClient.open_campaign(shared_server.laptop, (HTML_INJECTION_NAME, "Ben"), chapter=2)
        .play_moves("6H QS KD")
        .report_results(3, -2, 5)
    )
    seat = TableClient.open_campaign(
        shared_server.laptop, (HTML_INJECTION_NAME, "Ben"), chapter=2
    ).report_results(-4)
    seat.play_moves("next_war 9D 9C 4H JS leave_unseen 6H QS")
    page = open_page(
        shared_server,
        is_laptop=True,
        color_scheme=color_scheme,
        reduced_motion="reduce",
        settings={"coach": True, "tutorial": True},
    )
    profile_path = f"/profile/{seat.view['players'][0]['profile']}"
    screens = [
        ("/", [], "Scan it, or open"),
        ("/new/campaigns", [], "Briefing"),
        (f"/t/{seat.id}", [], "a count of public cards"),
        (None, ["Photo"], "Take a photo"),
        (None, ["Results", "Enter the result", "Ben"], "how many cards left"),
        (None, ["Close", "Field Manual"], "War record"),
        (None, ["Boneyard"], "2 unknown"),
        (None, ["Hall", "Ben"], "Jack of Spades"),
        (None, ["Close", "Menu", "Catch up on missed turns"], "Fan the Boneyard"),
        (f"/t/{finished_seat.id}", [], "takes the Campaign"),
        (f"/t/{seat.id}/screen", [], "Scan to join"),
        (profile_path, [], "Campaigns and margins"),
        (None, ["Achievements"], "First Rind"),
        (None, ["Backs"], "to spend"),
        ("/manual", [], "Before you take command"),
        ("/settings", [], "Left-handed"),
        ("/files", [], "Replace the secret"),
    ]
    for path, button_names, expected_text in screens:
        if path:
            navigate_to(page, path)
        click_buttons(page, *button_names)
        assert_screen_is_valid(page, expected_text)
