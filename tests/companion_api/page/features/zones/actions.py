"""Playwright actions that enter Zones moves."""

from playwright.sync_api import expect

from attrition_tabletop.zones.game import ZONE_NAMES, new_game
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
from attrition_tabletop.zones.referee import apply
from attrition_tabletop.zones.sheet import starter_set
from tests.support.page_actions import click_matching_button

PLAYER_NAMES = ("Ana", "Ben")


def start_game(page):
    for number, name in enumerate(PLAYER_NAMES, start=1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    click_matching_button(page, "Start the game")
    page.locator(".z-dock").wait_for()


def enter_move(page, game, move):
    """Enter `move` and wait for the next revision. `game` is the state before the move."""
    dock = page.locator(".z-dock")
    revision = int(dock.get_attribute("data-revision"))
    if isinstance(move, Attack | Use | Choose):
        page.locator(f'[data-piece="{move.piece}"]').click()
    match move:
        case Toss(first):
            click_matching_button(dock, PLAYER_NAMES[first])
        case OpeningHand(seat, redraw):
            click_matching_button(
                dock.get_by_role("group", name=PLAYER_NAMES[seat]), "Redraw" if redraw else "Keep"
            )
        case Supply():
            click_matching_button(dock, "Supply")
        case Play(card_id):
            click_matching_button(dock, "Counter" if game.combat else "Play a card")
            click_matching_button(
                page.get_by_role("dialog"), game.players[game.to_act].cards.cards[card_id].name
            )
        case Use():
            click_matching_button(dock, "Use")
        case Defend(retaliate):
            click_matching_button(
                dock, "Retaliate" if retaliate else "(Take the blow|Deal damage|Take the zone)"
            )
        case EndTurn():
            click_matching_button(dock, "End turn")
    if isinstance(move, Attack | Play) and move.zone is not None:
        click_matching_button(page, f"(Attack|Take|Lay on) {ZONE_NAMES[move.zone]}")
    expect(dock).to_have_attribute("data-revision", str(revision + 1))


def play_opening(page):
    start_game(page)
    game = new_game(*starter_set().decks)
    for move in (Toss(0), OpeningHand(1, redraw=True), OpeningHand(0), Supply()):
        enter_move(page, game, move)
        game = apply(game, move)
    return game
