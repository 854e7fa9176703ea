"""The drills in the Field Manual."""

from playwright.sync_api import expect

from tests.support.page_actions import click_buttons


def test_drill_plays_automatically_and_can_be_skipped(shared_server, open_page):
    page = open_page(shared_server, "/manual", settings={"speed": "fast"})
    page.get_by_role("button", name="Deadlocks and Battles").click()
    expect(page.get_by_text("Nine ties Nine")).to_be_visible()
    click_buttons(page, "Skip")
    expect(page.get_by_role("dialog", name="Challenges and Reinforcements")).to_be_visible()


def test_boneyard_drill_shows_casualties(shared_server, open_page):
    page = open_page(shared_server, "/manual", settings={"speed": "fast"})
    page.get_by_role("button", name="The Boneyard").click()
    boneyard = page.get_by_role("group", name="Boneyard")
    expect(boneyard.get_by_role("img", name="Ace of Diamonds")).to_be_visible()
