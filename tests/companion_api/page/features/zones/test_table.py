"""Playing and adjusting a game of Zones."""

from random import Random

from playwright.sync_api import expect

from attrition_tabletop.zones.bots import sensible_bot
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.moves import (
    Attack,
    Choose,
    Defend,
    EndTurn,
    OpeningHand,
    Play,
    Supply,
    Toss,
    Use,
)
from attrition_tabletop.zones.sheet import starter_set
from tests.companion_api.page.features.zones.actions import PLAYER_NAMES, enter_move, play_opening, start_game
from tests.support.page_actions import click_matching_button, find_accessibility_violations


def classify_move(move, game):
    if isinstance(move, Play):
        return game.players[game.to_act].cards.cards[move.card].type
    return move if isinstance(move, Defend) else type(move)


def find_game_with_every_move():
    """Return the steps and final state of the first short bot game with every move type and card type."""
    expected_types = {OpeningHand, Supply, Attack, Use, Choose, EndTurn, Defend(True), Defend(False)}
    expected_types |= {card.type for card in starter_set().cards}
    for seed in range(1000):
        dealer, steps = Dealer(*starter_set().decks, Random(seed), first=0), []
        while not dealer.game.outcome:
            steps.append((dealer.game, sensible_bot(dealer.game, dealer.hand, dealer.random)))
            dealer.apply(steps[-1][1])
        if len(steps) < 80 and {classify_move(move, game) for game, move in steps} == expected_types:
            return steps, dealer.game
    raise AssertionError("No seed below 1000 gives a game of fewer than 80 moves with every type.")


def test_complete_game_is_tracked_on_two_clients(shared_server, open_page):
    steps, final_game = find_game_with_every_move()
    first_page = open_page(shared_server, reduced_motion="reduce")
    first_page.get_by_role("link", name="Zones").first.click()
    start_game(first_page)
    enter_move(first_page, None, Toss(0))
    second_page = open_page(shared_server, first_page.url.split("#")[1], reduced_motion="reduce")
    click_matching_button(second_page, "I am Ben")
    for revision, (game, move) in enumerate(steps, start=2):
        page = (first_page, second_page)[game.to_act]
        page.locator(f'[data-revision="{revision - 1}"]').wait_for()
        enter_move(page, game, move)
    for page, players_top_to_bottom in (
        (first_page, final_game.players[::-1]),
        (second_page, final_game.players),
    ):
        expect(
            page.get_by_role("heading", name=f"{PLAYER_NAMES[final_game.outcome.winner]} wins")
        ).to_be_visible()
        assert page.locator(".z-score b").all_inner_texts() == [
            str(player.score) for player in players_top_to_bottom
        ]
        assert page.locator(".z-token").count() == len(final_game.units + final_game.items)
    click_matching_button(second_page, "Undo")
    expect(first_page.get_by_role("button", name="End turn")).to_be_visible()
    click_matching_button(second_page, "Redo")
    click_matching_button(first_page, "Rematch")
    click_matching_button(second_page, "Join the rematch")
    for page in (first_page, second_page):
        expect(page.get_by_role("heading", name="Who starts?")).to_be_visible()
    assert first_page.url == second_page.url
    expect(second_page.locator(".z-banner").last).to_contain_text("Ben")


def test_keep_is_accepted_after_the_other_player_keeps_at_the_same_revision(shared_server, open_page):
    page = open_page(shared_server, "/new/zones", reduced_motion="reduce")
    start_game(page)
    enter_move(page, None, Toss(0))

    def keep_other_hand_first(route):
        body = {"id": "other", "revision": 1, "events": [{"kind": "opening_hand", "seat": 1}]}
        shared_server.laptop.post(route.request.url.split("/api")[1], json=body).raise_for_status()
        route.continue_()

    page.route("**/actions", keep_other_hand_first, times=1)
    click_matching_button(page.get_by_role("group", name="Ana's hand"), "Keep")
    expect(page.get_by_role("heading", name="Ana's turn")).to_be_visible()


def test_manual_adjustments_apply_and_screens_are_accessible(shared_server, open_page):
    page = open_page(shared_server, "/new/zones", color_scheme="dark", reduced_motion="reduce")
    page.locator("form").wait_for()
    assert find_accessibility_violations(page) == []
    game = play_opening(page)
    click_matching_button(page, "Play a card")
    click_matching_button(page, "Wire Cutter")
    expect(page.get_by_text("Wire Cutter costs 2, and Ana has 1 ready supply.")).to_be_visible()
    assert find_accessibility_violations(page) == []
    click_matching_button(page, "Close")
    enter_move(page, game, Play(1))

    click_matching_button(page, "Ben")
    click_matching_button(page, "Score: more")
    expect(page.get_by_role("status", name="Score")).to_have_text("1")
    page.get_by_role("combobox", name="Card").select_option(label="Prize Cow")
    click_matching_button(page.get_by_role("dialog"), "The Market")
    expect(page.get_by_role("status", name="Hand")).to_have_text("6")
    click_matching_button(page, "Close")

    click_matching_button(page, "Cellar Mouse")
    click_matching_button(page, "Adjust")
    page.get_by_role("switch", name="Ready").click()
    expect(page.locator('[data-piece="1"]')).to_contain_text("ready")
    click_matching_button(page, "Attack: more")
    expect(page.get_by_role("status", name="Attack")).to_have_text("3")
    assert find_accessibility_violations(page) == []
    click_matching_button(page, "Close")

    enter_move(page, game, Attack(1, 1))
    expect(page.get_by_role("list", name="Combat")).to_contain_text(
        "Prize Cow is exhausted and cannot retaliate"
    )
    assert find_accessibility_violations(page) == []
    enter_move(page, game, Defend(False))
    expect(page.get_by_role("group", name="The Market")).to_contain_text("−3 damage")
