"""Editing a profile, buying a card back, and restoring a backup."""

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, download_file


def test_profile_is_merged_renamed_and_restored_from_backup(server, open_page):
    TableClient.open_campaign(server.laptop).report_results(1, 1, 1)
    misspelled_seat = TableClient.open_campaign(server.laptop, ("Anna", "Ben")).report_results(2)
    page = open_page(server, f"/profile/{misspelled_seat.view['players'][0]['profile']}", is_laptop=True)
    click_buttons(page, "Edit profile", "Merge", "Merge")
    expect(page.get_by_text("4/4")).to_be_visible()
    click_buttons(page, "Edit profile")
    page.get_by_label("Name", exact=True).fill("Anaïs")
    click_buttons(page, "Rename", "Backs", "Buy for 2")
    expect(page.get_by_text("0 tokens to spend")).to_be_visible()

    page.goto(server.build_page_link("/files"))
    path = download_file(page, "Download a backup")
    server.laptop.delete(f"/tables/{misspelled_seat.id}")
    page.get_by_label("Restore a backup").set_input_files(path)
    expect(page.get_by_role("alert")).to_contain_text("Restored 1 table.")
    assert misspelled_seat.refresh_snapshot().view["players"][0]["name"] == "Anaïs"
