"""Solo play with physical cards, entered by keypad or photo."""

from playwright.sync_api import expect

from tests.companion_api.games.solo.clients import open_solo_table
from tests.companion_api.page.features.solo.actions import read_dispatch
from tests.support.card_photos import photograph_cards
from tests.support.page_actions import (
    click_matching_button,
    enter_photo,
    expect_deck_counts,
    find_accessibility_violations,
)


def test_war_is_played_with_keypad(shared_server, open_page):
    page = open_page(shared_server, "/new/solo", reduced_motion="reduce")
    page.get_by_label("Your name").fill("Captain Real")
    click_matching_button(page, "My own cards")
    click_matching_button(page, "Take command")
    read_dispatch(page)
    prompt = page.locator(".prompt")

    def enter_cards(*cards):
        for card in cards:
            page.locator('.dock[aria-busy="false"] .pad').get_by_role("button", name=card, exact=True).click()

    # Marcel guards a Seven against an Eight, and the King rescues it.
    enter_cards("8 of Hearts", "7 of Spades")
    expect(prompt).to_have_text("Marcel challenges: turn his top card.")
    expect(page.get_by_role("button", name="Concede")).to_have_count(0)
    enter_cards("King of Clubs")
    expect(page.get_by_alt_text("Marcel de Brie, pleased")).to_be_visible()
    speech_text = page.locator(".speech").inner_text()

    enter_cards("9 of Hearts", "9 of Clubs")
    expect(prompt).to_contain_text("Marcel picks your")
    enter_cards("Queen of Hearts", "4 of Clubs", "2 of Clubs", "2 of Spades")
    ranks = ("King", "Queen", "Jack", *range(10, 2, -1))
    black_cards = [f"{rank} of {suit}" for rank in ranks for suit in ("Clubs", "Spades")]
    for card in (card for card in black_cards if card not in ("9 of Clubs", "4 of Clubs")):
        enter_cards("Ace of Hearts", card)
        expect(prompt).to_have_text("Marcel concedes. Turn both top cards.")
    enter_cards("2 of Hearts", "Ace of Clubs", "2 of Hearts", "Ace of Spades")
    expect(page.get_by_label("Result", exact=True)).to_contain_text(
        "Captain Real wins War 1, with 25 cards left"
    )

    click_matching_button(page, "Field Manual")
    expect(page.locator(".chronicle")).to_contain_text(speech_text)
    click_matching_button(page, "Close")
    click_matching_button(page, "Dossier of Marcel de Brie")
    expect(page.get_by_role("heading", name="The cellar book")).to_be_visible()
    assert find_accessibility_violations(page) == []


def test_commander_responds_to_each_photo_without_concede_lesson(shared_server, open_page):
    seat = open_solo_table(shared_server.laptop, "Captain Lens", chapter=1, cards="real").play_moves("KH 3S")
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "photo", "tutorial": True})
    enter_photo(page, photograph_cards("8H 7S"), "8H 7S")
    expect(page.locator(".prompt")).to_have_text("Marcel challenges: turn his top card.")
    expect(page.get_by_label("Tutorial")).to_have_count(0)
    enter_photo(page, photograph_cards("8H 7S KC"), "8H 7S KC")
    expect_deck_counts(page, 25, 25)
