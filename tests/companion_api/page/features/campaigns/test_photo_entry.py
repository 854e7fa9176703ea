"""Entering cards and order sheets from photos."""

from playwright.sync_api import expect

from attrition_tabletop.core.cards import BySide, Side
from attrition_tabletop.notation import read_war
from attrition_tabletop.order_code import OrderCode
from attrition_tabletop.war import War
from benchmarks.support.dealt_wars import deal_war, list_moves
from benchmarks.support.table_client import TableClient
from tests.support.card_photos import photograph_cards, photograph_order_sheet
from tests.support.page_actions import (
    click_buttons,
    enter_moves,
    enter_photo,
    expect_deck_counts,
    get_button,
    upload_photo,
    wait_until_idle,
)
from training.photo_labels import load_labels


def test_photos_enter_clash_battle_and_boneyard(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "photo"})

    def enter_rendered_photo(card_codes):
        enter_photo(page, photograph_cards(card_codes), card_codes)

    enter_rendered_photo("6H QS")
    expect(get_button(page, "Concede")).to_be_visible()
    enter_rendered_photo("6H QS KD")
    expect_deck_counts(page, 26, 25)
    enter_rendered_photo("9D 9C 4H JS 7D")
    click_buttons(page, "9 of Diamonds ties 9 of Clubs. Battle: Jack of Spades beats 7 of Diamonds.")
    enter_moves(page, "leave_unseen")
    click_buttons(page, "Lost track? Photograph the Boneyard")
    enter_rendered_photo("QS 9D 4H 7D 3H")
    click_buttons(page, "Name 1 casualty", "Lost track? Photograph the Boneyard")
    enter_rendered_photo("QS 9D 4H 7D 3H 5C 8D")
    click_buttons(page, "Bring the War in step")
    expect_deck_counts(page, 21, 24)
    assert seat.refresh_snapshot().war["boneyard"]["unknown"] == {"red": 0, "black": 0}


def test_uncertain_card_requires_selection_and_confirmation(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "photo"})
    reading = shared_server.laptop.post(f"{seat.path}/reading", json={"cards": ["6H"]}).json()
    page.route("**/photo", lambda route: route.fulfill(json={**reading, "doubts": [["QS", "QC"]]}))
    upload_photo(page, b"placeholder image")
    click_buttons(page, "Queen of Clubs")
    assert seat.refresh_snapshot().snapshot["revision"] == 0
    click_buttons(page, "Queen of Clubs beats 6 of Hearts.")
    expect(get_button(page, "Concede")).to_be_visible()


def test_order_sheet_photo_starts_campaign(shared_server, open_page):
    page = open_page(shared_server, "/new/campaigns")
    upload_photo(page, photograph_order_sheet(OrderCode.for_chapter(3, "Ida", "Jo")))
    expect(page.get_by_label("Black army")).to_contain_text("Jo")
    expect(page.get_by_role("banner")).to_contain_text("The Blind Wheel")


def test_chapter_four_campaign_is_scored_from_real_photos_keypad_and_result(
    shared_server, open_page, reference_data
):
    labels = list(load_labels(reference_data / "photos" / "table"))
    photo_paths = {" ".join(codes): path for path, codes in reversed(labels)}
    for name in ("Pia", "Quin"):
        shared_server.laptop.post("/profiles", json={"name": name})
    page = open_page(shared_server, "/new/campaigns", settings={"names": ["Pia", "Quin"], "way": "photo"})
    page.get_by_role("button", name="The War of Attrition").click()
    click_buttons(page, "Issue the orders")
    # Wait for the table, because the setup screen also has a photo input, for order sheets.
    wait_until_idle(page)

    photo_war = deal_war(4, War(reserves=BySide(5, 5)))
    for move in list_moves(photo_war):
        if move == "concede":
            enter_moves(page, move)
        else:
            enter_photo(page, photo_paths[move], move)
    record = shared_server.laptop.get(f"/campaigns/{page.url.split('/')[-1]}/wars/1/record")
    assert read_war(record.text) == photo_war

    click_buttons(page, "Next War", "Tap")
    keypad_war = min(
        (deal_war(seed, War(reserves=photo_war.reserves)) for seed in range(200)),
        key=lambda war: len(list_moves(war)),
    )
    enter_moves(page, " ".join(list_moves(keypad_war)))
    click_buttons(page, "Next War", "Results", "Enter the result", "Quin", "1")
    total_margin = sum(war.outcome.get_signed_margin(Side.RED) for war in (photo_war, keypad_war)) - 1
    expect(
        page.get_by_role("heading", name=f"{'Pia' if total_margin > 0 else 'Quin'} takes the Campaign")
    ).to_be_visible()
    expect(page.get_by_role("row", name="Pia").get_by_role("cell").last).to_have_text(
        f"{total_margin:+}".replace("-", "−")
    )
