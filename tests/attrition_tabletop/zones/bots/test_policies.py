from dataclasses import replace
from random import Random

import pytest

from attrition_tabletop.zones.bots import sensible_bot
from attrition_tabletop.zones.moves import Attack, Choose, EndTurn, Play, Supply
from tests.attrition_tabletop.zones.builders import (
    add_piece,
    apply_moves,
    create_card,
    create_duel,
    create_game,
    create_unit,
)

UNIT = create_unit(1, 1, id=3, cost=2)
COUNTER = create_card(4, "counter", "Destroy the attacker", cost=2)


def choose_move(game, *hand):
    return sensible_bot(replace(game, supply_allowance=0), [card.id for card in hand], Random(1))


def create_game_with_all_zones(supply):
    """Ana holds every zone with a 2/2, and has UNIT and COUNTER in her deck."""
    game = create_game(UNIT, COUNTER, supply=supply)
    for zone in range(3):
        game = add_piece(game, 0, create_unit(2, 2), zone)
    return game


def test_bot_reserves_supply_for_a_useful_counter():
    game = add_piece(create_game_with_all_zones(supply=2), 1, create_unit(5, 5, id=2))
    assert choose_move(game, UNIT, COUNTER) == EndTurn()
    assert choose_move(apply_moves(game, EndTurn(), Attack(4, 0)), COUNTER) == Play(COUNTER.id)


def test_bot_spends_supply_that_no_counter_needs():
    assert choose_move(create_game_with_all_zones(supply=2), UNIT, COUNTER) == Play(UNIT.id)
    assert choose_move(
        add_piece(create_game_with_all_zones(supply=4), 1, create_unit(5, 5, id=2)), UNIT, COUNTER
    ) == Play(UNIT.id)


def choose_move_against(attacker, defender):
    """Return Ana's move when her exhausted units hold the other two zones."""
    game = create_duel(attacker, defender)
    for zone in (1, 2):
        game = add_piece(game, 0, create_unit(0, 1, id=5), zone, ready=False)
    return choose_move(game)


@pytest.mark.parametrize("effect", ["destroy the defender", "the defender gets -5 health"])
def test_bot_evaluates_an_ability_that_removes_the_defender(effect):
    assert choose_move_against(create_unit(1, 1), create_unit(5, 5, id=2)) == EndTurn()
    assert choose_move_against(create_unit(1, 1, f"On Attack: {effect}"), create_unit(5, 5, id=2)) == Attack(
        1, 0
    )


@pytest.mark.parametrize(
    "text",
    [
        "Create two 1/1 Rat tokens",
        "Destroy an item",
        "Your opponent discards two cards",
        "Return two cards from your discard pile to your hand",
        "Give a friendly unit +1/+1 for each zone you hold permanently",
        "Put the top card of your deck into your supply",
        "Choose one: lose 1 point; or score 1 point",
    ],
)
def test_bot_plays_an_action_of_each_kind(text):
    action = create_card(9, "action", text)
    game = add_piece(create_game_with_all_zones(supply=2), 1, create_card(8, "item", cost=3))
    game.players[0].cards.cards[action.id] = action
    game.players[0].discard = (UNIT.id, UNIT.id)
    assert choose_move(game, action) == Play(action.id)


def test_bot_attacks_a_unit_with_taunt_instead_of_an_empty_zone():
    assert choose_move(create_duel(create_unit(3, 3), create_unit(1, 1, "Taunt", id=2))) == Attack(1, 0)


def test_bot_spends_spare_supply_on_an_action_but_prefers_a_unit():
    action = create_card(9, "action", "Draw 2 cards", cost=2)
    game = create_game_with_all_zones(supply=2)
    game.players[0].cards.cards[action.id] = action
    assert choose_move(game, action) == Play(action.id)
    assert choose_move(game, action, UNIT) == Play(UNIT.id)


def test_bot_keeps_an_underpriced_card_out_of_its_supply():
    strong, weak = create_unit(4, 5, id=6, cost=1), create_unit(2, 3, id=7, cost=2)
    game = create_game(strong, weak, supply=1)
    assert sensible_bot(replace(game, supply_allowance=1), [strong.id, weak.id], Random(1)) == Supply(weak.id)


def test_bot_gives_up_its_own_weakest_unit_to_an_enemy_ability():
    action = create_card(9, "action", "Your opponent sacrifices a unit")
    game = add_piece(create_game(action, supply=2), 0, create_unit(2, 2), 0)
    game = add_piece(add_piece(game, 1, create_unit(1, 1, id=2)), 1, create_unit(5, 5, id=5, cost=5), 1)
    assert choose_move(apply_moves(game, Play(action.id))) == Choose(2)
