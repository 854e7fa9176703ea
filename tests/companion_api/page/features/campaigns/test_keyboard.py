"""Play with a keyboard alone, the focus, and what a screen reader is told."""

from playwright.sync_api import expect

from attrition_tabletop import Rules, War
from benchmarks.support.dealt_wars import deal_war, list_moves
from benchmarks.support.page_audit import find_overflows, find_wcag_violations, set_text_scale
from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, expect_deck_counts, get_button, wait_until_idle

TYPED_MOVES = {"concede": "c\n", "leave_unseen": "u\n"}


def tab_to(page, locator):
    expect(locator).to_be_attached()
    for _ in range(40):
        if locator.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"40 presses of Tab did not reach {locator}")


def test_campaign_with_house_rules_is_played_by_keyboard_alone(shared_server, open_page):
    page = open_page(shared_server, "/new/campaigns", reduced_motion="reduce")
    tab_to(page, page.get_by_label("Red"))
    page.keyboard.type("Keyboard Ana")
    tab_to(page, page.get_by_label("Black"))
    page.keyboard.type("Keyboard Ben")
    tab_to(page, page.get_by_text("House rules"))
    for key in ("Enter", "Tab", "ArrowUp", "Tab", "End"):
        page.keyboard.press(key)
    expect(page.get_by_text("House rules: 2 changed")).to_be_visible()
    tab_to(page, get_button(page, "Issue the orders"))
    page.keyboard.press("Enter")
    for number in (1, 2):
        expect(page.get_by_role("group", name="Red's cards")).to_be_focused()
        expect_deck_counts(page, 10, 10)
        war = deal_war(number, War(rules=Rules(lowest_rank=10)))
        page.keyboard.type("".join(TYPED_MOVES.get(move, move.lower()) for move in list_moves(war)))
        expect(page.get_by_role("region", name="Result").get_by_role("heading")).to_be_focused()
        expect_deck_counts(page, *war.decks)
        if number == 1:
            tab_to(page, get_button(page, "Next War"))
            page.keyboard.press("Enter")
    expect(get_button(page, "Rematch")).to_be_visible()


def test_focus_stays_on_the_pad_and_each_card_is_announced(shared_server, open_page):
    page = open_page(shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}")
    get_button(page, "6 of Hearts").press("Enter")
    expect(get_button(page, "6 of Clubs")).to_be_focused()
    expect(page.get_by_role("status").first).to_have_text("Last card: 6 of Hearts.")
    get_button(page, "Queen of Clubs").press("Enter")
    get_button(page, "Concede").press("Enter")
    expect(page.get_by_role("group", name="Red's cards")).to_be_focused()
    expect(page.get_by_role("status").first).to_have_text(
        "Last card: Queen of Clubs. Decks: Red 25, Black 26."
    )
    expect(page.locator(".headline").get_by_role("img")).to_have_accessible_name("6 of Hearts")
    page.keyboard.type("6h")
    expect(page.get_by_role("alert")).to_contain_text("6♥ is already in the Boneyard")
    page.keyboard.type("qx\n")
    expect(page.get_by_role("alert")).to_contain_text("“qx” is not a card")
    page.keyboard.type("undo\n")
    expect(get_button(page, "Concede")).to_be_visible()


def test_pad_shows_and_accepts_the_letters_of_the_deck(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, indices="french")
    page = open_page(shared_server, f"/t/{seat.id}")
    expect(get_button(page, "Jack of Hearts")).to_have_text("V")
    page.keyboard.type("1h10sc\nvd")
    expect(page.get_by_role("status").first).to_have_text("Last card: Jack of Diamonds.")
    click_buttons(page, "Menu")
    page.get_by_label("Letters on the cards").select_option("dutch")
    click_buttons(page, "Close")
    expect(get_button(page, "Queen of Spades")).to_have_text("V")
    page.keyboard.type("vs")
    expect(get_button(page, "Concede")).to_be_visible()
    assert seat.refresh_snapshot().war["field"]["cards"] == ["JD", "QS"]


def test_table_fits_a_small_phone_with_enlarged_text(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, ("W" * 40, "M" * 40), chapter=2)
    seat.play_moves("KH 4S concede 6H QS")
    page = open_page(
        shared_server, f"/t/{seat.id}", viewport={"width": 320, "height": 568}, reduced_motion="reduce"
    )
    wait_until_idle(page)
    assert find_wcag_violations(page) == []
    set_text_scale(page, 200)
    for button_name in ("Tap", "Photo", "Results", "Enter the result"):
        click_buttons(page, button_name)
        assert find_overflows(page) == [], button_name
