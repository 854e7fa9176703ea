"""Automatic navigation of the big screen."""

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient


def test_big_screen_navigates_to_rematch(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).report_results(3, 2, 1)
    big_screen = open_page(shared_server, f"/t/{seat.id}/screen", is_laptop=True)
    expect(big_screen.get_by_role("heading", name="Ana takes the Campaign")).to_be_visible()
    rematch_id = shared_server.laptop.post(f"/tables/{seat.id}/sequel").json()["table"]
    expect(big_screen.get_by_role("heading", name="War 1 · Turn 1")).to_be_visible()
    assert big_screen.url.endswith(f"/t/{rematch_id}/screen")
