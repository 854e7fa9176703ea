"""A small tournament on one phone."""

from playwright.sync_api import expect

from tests.support.page_actions import click_buttons, click_matching_button, navigate_to


def test_tournament_is_paired_played_and_rated(open_app):
    page = open_app("/club", service_workers="block")
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Players").fill("Ana, Ben and Zoë")
    click_buttons(page, "As listed", "Create the tournament", "Pair round 1")
    click_matching_button(page, "More for Ana v Ben")
    click_buttons(page, "Open the table")
    page.get_by_text("Results", exact=True).click()
    click_buttons(page, "Enter the result", "Ben", "7")
    page.get_by_role("link", name="Back to the tournament").click()
    click_buttons(page, "Pair round 2", "Zoë won", "3", "End here", "Standings")
    expect(page.get_by_text("Won by Zoë")).to_be_visible()
    navigate_to(page, "/club/ratings")
    expect(page.locator("tbody th")).to_have_text(["Zoë", "Ben", "Ana"])
