"""The solo setup screen: profile lookup and custom orders."""

from playwright.sync_api import expect

from tests.companion_api.games.solo.clients import finish_chapters
from tests.companion_api.page.features.solo.actions import (
    read_dispatch,
)
from tests.support.page_actions import click_matching_button, navigate_to


def get_profile_names(server):
    return [profile["name"] for profile in server.laptop.get("/profiles").json()]


def test_story_is_kept_when_another_client_renames_profile(server, open_page):
    profile_id = finish_chapters(server.laptop, 1, "Ana")
    page = open_page(server, "/new/solo")
    page.get_by_label("Your name").fill("Ana")
    expect(page.get_by_role("button", name="The Closing Passes")).to_be_enabled()
    click_matching_button(page, "Take command")
    read_dispatch(page)
    server.laptop.post(f"/profiles/{profile_id}/name", json={"name": "Anabel"}).raise_for_status()

    navigate_to(page, "/new/solo")
    expect(page.get_by_label("Your name")).to_have_value("Anabel")
    expect(page.get_by_role("link", name="Continue Chapter II")).to_be_visible()
    click_matching_button(page, "Start another")
    read_dispatch(page)
    assert get_profile_names(server) == ["Anabel"]


def test_stored_name_is_prefilled_only_if_profile_exists(shared_server, open_page):
    finish_chapters(shared_server.laptop, 1, "Captain Kept")
    for settings, expected_name in (
        ({"soloName": "Captain Merged", "soloProfile": "merged"}, ""),
        ({"names": ["Captain Renamed", "Ben"]}, ""),
        ({"names": ["captain kept", "Ben"]}, "Captain Kept"),
    ):
        page = open_page(shared_server, "/new/solo", settings=settings)
        expect(page.get_by_role("button", name="Take command")).to_be_enabled()
        expect(page.get_by_label("Your name")).to_have_value(expected_name)


def test_story_is_found_by_normalized_name(shared_server, open_page):
    finish_chapters(shared_server.laptop, 1, "Captain Strauß & Co")
    page = open_page(shared_server, "/new/solo")
    page.get_by_label("Your name").fill(" CAPTAIN  STRAUSS & CO")
    expect(page.get_by_role("button", name="The Closing Passes")).to_have_attribute("aria-pressed", "true")


def test_custom_orders_state_that_limited_reserves_applies_only_to_player(shared_server, open_page):
    finish_chapters(shared_server.laptop, 4, "Captain Custom")
    page = open_page(shared_server, "/new/solo", settings={"soloName": "Captain Custom"})
    expect(page.locator("form")).to_contain_text(
        "You have five Challenges in all; the commanders have no limit"
    )
    expect(page.locator("form")).not_to_contain_text("Challenges each")
