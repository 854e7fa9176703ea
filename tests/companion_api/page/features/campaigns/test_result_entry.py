"""Entering only the result of each War, and the date of the Campaign."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, download_file, navigate_to


def test_backdated_campaign_is_scored_from_results_only(shared_server, open_page):
    page = open_page(shared_server, "/new/campaigns")
    page.get_by_label("Red").fill("Ria")
    page.get_by_label("Black").fill("Bo")
    page.get_by_role("button", name="The Closing Passes").click()
    page.get_by_text("Played on an earlier day?").click()
    page.get_by_label("Date").fill("2020-05-04")
    click_buttons(page, "Issue the orders")
    page.get_by_role("button", name="Bo challenges").click()
    expect(page.get_by_label("Black army").get_by_label("4 reserves left")).to_be_visible()
    click_buttons(page, "Two over Ace", "2 of Clubs over Ace of Hearts")
    click_buttons(page, "A Rescue", "King of Diamonds", "6 of Hearts")
    click_buttons(page, "Enter the result", "Ria", "7", "Swap colours and go on")
    expect(page.get_by_label("Red army")).to_contain_text("Bo")
    click_buttons(page, "Enter the result", "A tie", "Next War", "Enter the result", "Ria", "2")
    expect(page.get_by_role("heading", name="Ria takes the Campaign")).to_be_visible()
    expect(page.get_by_label("Result", exact=True)).to_contain_text("Split Down the Middle")
    path = download_file(page, "Print the report")
    assert path.read_bytes().startswith(b"%PDF")
    assert (
        shared_server.laptop.get(f"/campaigns/{page.url.split('/')[-1]}").json()["view"]["played_on"]
        == "2020-05-04"
    )


def test_war_with_reported_result_counts_only_entered_casualties(shared_server, open_page):
    table = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS concede").report_results(7)
    page = open_page(shared_server, f"/t/{table.id}")
    click_buttons(page, "Boneyard")
    expect(page.locator(".boneyard p")).to_have_text(
        ["Red: 1 casualty entered", "Black: no casualties entered"]
    )


def test_maximum_date_is_today_in_client_time_zone(shared_server, open_page):
    TableClient.open_campaign(shared_server.laptop, ("Ana", "Ben"))
    page = open_page(shared_server, "/", timezone_id="Pacific/Auckland", settings={"names": ["Ana", "Ben"]})
    page.clock.set_fixed_time(datetime(2020, 5, 4, 20, tzinfo=UTC))
    navigate_to(page, "/new/campaigns")
    summary, date_input = page.get_by_text("Played on an earlier day?"), page.get_by_label("Date")
    summary.click()
    expect(date_input).to_have_attribute("max", "2020-05-05")
    date_input.fill("2020-05-06")
    summary.click()
    click_buttons(page, "Issue the orders")
    expect(date_input).to_be_focused()
