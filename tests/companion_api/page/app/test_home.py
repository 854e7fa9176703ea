"""The home screen."""

from playwright.sync_api import expect

from benchmarks.support.chromium import PHONE_HOST
from benchmarks.support.table_client import TableClient


def test_table_in_progress_is_listed_above_new_campaign_link(shared_server, open_page):
    TableClient.open_campaign(shared_server.laptop, ("Ida", "Joe"))
    page = open_page(shared_server)
    table_box, new_campaign_box = (
        page.get_by_role("link", name=name).bounding_box() for name in ("Ida v Joe", "New Campaign")
    )
    assert table_box["y"] < new_campaign_box["y"]


def test_invitation_updates_when_server_address_changes(shared_server, open_page):
    page = open_page(shared_server, is_laptop=True)
    expect(page.get_by_role("link", name="https://127.0.0.1")).to_be_visible()
    updated_invitation = shared_server.laptop.get("/invitation").text.replace("127.0.0.1", PHONE_HOST)
    page.route("**/invitation", lambda route: route.fulfill(body=updated_invitation))
    expect(page.get_by_role("link", name=f"https://{PHONE_HOST}")).to_be_visible()
