"""An evening in Chromium: the organiser's phone, a player's phone and the room screen."""

from playwright.sync_api import expect

from benchmarks.support.chromium import PHONE_HOST
from benchmarks.support.page_audit import find_overflows, find_wcag_violations
from benchmarks.support.tournament_client import TournamentClient
from tests.support.page_actions import click_buttons, enter_moves, get_button, navigate_to
from tests.support.pdf_reading import decode_qr_codes, load_pages


def open_as_guest(open_page, server, link):
    """Open `link` on a phone that has no other key."""
    page = open_page(server)
    page.locator(".games").wait_for()
    page.evaluate("localStorage.removeItem('secret')")
    page.goto("about:blank")
    page.goto(link.replace("127.0.0.1", PHONE_HOST))
    return page


def test_evening_from_sign_up_to_the_rating_chart(shared_server, open_page):
    organiser = open_page(shared_server, "/club/new")
    organiser.get_by_label("Players").fill("Tonight:\n1. Quinn\n2. Rosa <i>\n3. Sven")
    click_buttons(organiser, "As listed", "Create the tournament")
    get_button(organiser, "Pair round 1").wait_for()
    tournament_id = organiser.url.rpartition("/")[2]
    link = shared_server.laptop.get(f"/invitation?table={tournament_id}").json()["links"][0]["url"]
    player = open_as_guest(open_page, shared_server, link)
    player.get_by_label("Your name").fill("Tess")
    click_buttons(player, "Sign up")
    player.get_by_text("You are signed up").wait_for()

    click_buttons(organiser, "Pair round 1", "Quinn won", "7")
    expect(organiser.get_by_text("Quinn won, +7")).to_be_visible()
    assert find_wcag_violations(organiser) + find_overflows(organiser) == []
    expect(player.get_by_label("Your match")).to_contain_text("You are Red against Rosa <i>")
    player.reload()
    click_buttons(player, "Open the match")
    enter_moves(player, "KH 3S concede")
    navigate_to(organiser, f"/club/{tournament_id}/room")
    expect(organiser.locator(".club-match.playing .club-seat")).to_have_text(["Tess26", "Rosa <i>25"])

    player.get_by_text("Results", exact=True).click()
    click_buttons(player, "Enter the result", "Tess", "9")
    player.get_by_role("link", name="Back to the tournament").click()
    expect(player.get_by_label("Your match")).to_contain_text("Tess won, +9")
    expect(organiser.locator("tbody th")).to_have_text(["Tess", "Quinn", "Sven", "Rosa <i>"])

    navigate_to(organiser, "/club/ratings")
    organiser.get_by_role("link", name="Tess").click()
    expect(organiser.get_by_role("img", name="The rating went from 1658 to 1658")).to_be_visible()


def test_slip_opens_its_table(shared_server, open_page):
    tournament = TournamentClient.create(shared_server.laptop, ["Uma", "Vik"])
    tournament.pair_round()
    (link,) = decode_qr_codes(load_pages(tournament.send("GET", "/slips.pdf").content)[0])
    enter_moves(open_as_guest(open_page, shared_server, link), "KH 3S concede")
    assert tournament.list_matches()[0]["score"]["decks"] == [26, 25]
