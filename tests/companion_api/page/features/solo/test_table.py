"""The solo table: results and the commander's lines."""

import pytest
from playwright.sync_api import expect

from tests.companion_api.games.solo.clients import open_solo_table
from tests.support.page_actions import click_matching_button, download_file


def open_matching_table(server, name, is_expected, *margins):
    """Open tables and report `margins` until `is_expected(view)`. The commander's lines vary by table."""
    seats = (
        open_solo_table(server.laptop, name, chapter=1, cards="real").report_results(*margins)
        for _ in range(60)
    )
    return next(seat for seat in seats if is_expected(seat.view))


@pytest.mark.parametrize(
    ("margins", "expected_verdict"),
    [
        ((-3, -2, 5), "The commanders take the Campaign"),
        ((3, 2, -5), "Captain Verdict takes the Campaign"),
        ((3, -2, 0), "The Campaign is drawn"),
    ],
)
def test_verdict_names_winning_side(shared_server, open_page, margins, expected_verdict):
    seat = open_solo_table(shared_server.laptop, "Captain Verdict", chapter=1, cards="real").report_results(
        *margins
    )
    for path in (f"/t/{seat.id}", f"/t/{seat.id}/screen"):
        expect(open_page(shared_server, path).locator(".outcome h2")).to_have_text(expected_verdict)


def test_player_with_name_of_commander_has_own_row_and_report(shared_server, open_page):
    seat = open_solo_table(shared_server.laptop, "Bastien", chapter=1, cards="real").report_results(3, -2, 5)
    page = open_page(shared_server, f"/t/{seat.id}")
    expect(page.locator(".scoreboard tbody th")).to_have_text(["Bastien", "Commanders"])
    path = download_file(page, "Print the report")
    assert path.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("height", [560, 720])
def test_last_turn_of_campaign_stays_visible(shared_server, open_page, height):
    seat = (
        open_solo_table(shared_server.laptop, "Captain Last", chapter=1, cards="real")
        .report_results(3, -2)
        .apply_action("next_war")
    )
    seat.apply_action({"type": "resync", "red": 9, "black": 1}).play_moves("KH 9S")
    assert seat.view["finished"]
    viewport = {"width": 360, "height": height}
    cards = open_page(shared_server, f"/t/{seat.id}", reduced_motion="reduce", viewport=viewport).locator(
        ".facing"
    )
    expect(cards).to_have_count(2)
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=1)
        assert card.bounding_box()["height"] >= 40


def test_asterisks_in_commander_line_render_as_italics(shared_server, open_page):
    seat = open_matching_table(
        shared_server, "Captain Star", lambda view: "*" in view["commander"]["line"], 3, 3, 2
    )
    page = open_page(shared_server, f"/t/{seat.id}")
    expect(page.locator(".speech")).to_have_text("So it said nearly. I had read dearly.")
    expect(page.locator(".speech em")).to_have_text(["nearly", "dearly"])
    click_matching_button(page, "Field Manual")
    expect(page.locator(".remark")).to_contain_text(["So it said nearly. I had read dearly."])
