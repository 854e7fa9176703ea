"""Keywords, standing abilities, conditions, tokens and moves between piles, in play."""

import pytest

from attrition_tabletop.zones.game import Phase
from attrition_tabletop.zones.moves import Attack, Choose, Decide, Decline, Defend, EndTurn, Pick, Play, Use
from attrition_tabletop.zones.referee import legal_moves, objection
from tests.attrition_tabletop.zones.builders import (
    add_piece,
    apply_moves,
    create_card,
    create_duel,
    create_game,
    create_unit,
)
from tests.attrition_tabletop.zones.engine.test_effects import list_strengths, play_action


@pytest.mark.parametrize(
    ("attacker_text", "defender_text", "expected"),
    [
        ("", "", {}),
        ("First strike", "", {1: 2}),
        ("", "First strike", {2: 2}),
        ("Divine Shield", "Armour 1", {1: 2, 2: 1}),
        ("Deathtouch", "Gets +5 health while defending", {}),
        ("", "Indestructible", {2: 1}),
        ("On Attack: this unit gets +1 health this combat", "", {1: 1}),
        ("", "Reborn", {3: 1}),
    ],
)
def test_keywords_change_the_result_of_a_combat(attacker_text, defender_text, expected):
    game = create_duel(create_unit(2, 2, attacker_text), create_unit(2, 2, defender_text, id=2))
    game = apply_moves(game, Attack(1, 0), Defend(True))
    assert {unit.number: game.get_stats(unit)[1] for unit in game.units} == expected


def test_haste_allows_an_attack_on_the_turn_of_play():
    game = apply_moves(create_game(create_unit(1, 1, "Haste"), create_unit(1, 1, id=2)), Play(1), Play(2))
    assert objection(game, Attack(1, 0)) is None
    assert "exhausted" in objection(game, Attack(2, 0))


def test_taunt_and_vigilance_restrict_attacks():
    game = create_duel(create_unit(1, 5, "Vigilance"), create_unit(1, 5, "Taunt", id=2))
    assert objection(game, Attack(1, 1)) == "Unit 2 must be attacked first."
    game = apply_moves(game, Attack(1, 0), Defend(False))
    assert game.get_piece(1).is_ready
    assert "already attacked" in objection(game, Attack(1, 0))


def test_aura_applies_while_its_source_is_in_play_and_its_condition_holds():
    lord = create_unit(1, 1, "Other friendly units get +1/+1 while you hold a zone", id=2)
    game = add_piece(
        add_piece(create_game(create_card(9, "action", "Destroy a unit")), 0, lord), 0, create_unit(1, 1)
    )
    assert list_strengths(game) == [(1, 1), (1, 1)]
    game = apply_moves(game, Attack(2, 0))
    assert list_strengths(game) == [(1, 1), (2, 2)]
    assert list_strengths(apply_moves(game, Play(9), Choose(1))) == [(1, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Deal 1 damage to an enemy unit for each unit in play", [(2, 3), (2, 1)]),
        ("If your opponent holds a zone, destroy an enemy unit. Otherwise, draw a card.", [(2, 3)]),
        ("If you hold two zones, destroy an enemy unit", [(2, 3), (2, 3)]),
        ("Deal 1 damage to an enemy unit. If it is ready, deal 2 instead.", [(2, 3), (2, 1)]),
        ("Destroy each unit with 3 or more attack", [(2, 3), (2, 3)]),
        ("Destroy a unit in staging with cost 1 or less", [(2, 3)]),
        ("Create two 1/2 Rat tokens", [(2, 3), (2, 3), (1, 2), (1, 2)]),
        ("A friendly unit fights an enemy unit", [(2, 1), (2, 1)]),
        ("Destroy an enemy unit. If it dies, give your units +1 attack.", [(3, 3)]),
    ],
)
def test_conditions_filters_and_counts_apply_as_written(text, expected):
    assert list_strengths(play_action(text)) == expected


def test_discard_is_named_by_its_player_and_can_be_returned():
    game = play_action("Your opponent discards a card")
    assert (game.to_act, legal_moves(game)) == (1, [Pick(2), Pick(9)])
    assert "not optional" in objection(game, Decline())
    player = apply_moves(game, Pick(2)).players[1]
    assert (player.hand, player.discard) == (6, (2,))
    game = play_action("Sacrifice a unit. Return a card from your discard pile to your hand.")
    assert (game.players[0].hand, game.players[0].discard) == (7, (9,))


def test_search_names_no_card_that_stays_hidden():
    game = play_action("Search your deck for a unit and put it into your hand")
    assert legal_moves(game) == [Pick(), Decline()]
    assert "Unit 1" not in " ".join(apply_moves(game, Pick(1)).told)


def test_optional_cost_is_offered_and_paid():
    game = play_action("You may pay 2 supply. If you do, draw a card.")
    assert legal_moves(game) == [Decide(0), Decide(1)]
    players = [apply_moves(game, Decide(option)).players[0] for option in (0, 1)]
    assert [(player.ready_supply, player.deck) for player in players] == [(2, 42), (4, 43)]
    assert play_action("You may pay 9 supply. If you do, draw a card.").phase is Phase.MAIN


def test_items_and_territories_can_be_destroyed():
    game = create_game(create_card(9, "action", "Destroy an item or territory"))
    game = add_piece(add_piece(game, 1, create_card(1, "item")), 1, create_card(2, "territory"), 0)
    game = apply_moves(game, Play(9), Choose(2))
    assert ([piece.number for piece in game.pieces], game.players[1].discard) == ([1], (2,))


def test_token_leaves_no_card_behind():
    game = play_action("Create a 1/1 Rat token, then return it to your hand")
    assert (len(game.units), game.players[0].hand) == (2, 6)


def test_observer_and_discount_of_an_item_apply_to_its_player():
    item = create_card(3, "item", "Your units cost 1 less. Whenever you play a unit, draw a card.")
    player = apply_moves(add_piece(create_game(create_unit(1, 1, cost=3)), 0, item), Play(1)).players[0]
    assert (player.ready_supply, player.deck) == (3, 42)


def test_activated_ability_requires_its_cost_and_limit():
    game = add_piece(create_game(), 0, create_unit(1, 1, "Once per turn, pay 2 supply: draw a card"))
    game = apply_moves(game, Use(1))
    assert (game.players[0].ready_supply, game.get_piece(1).is_ready) == (3, True)
    assert "cannot be met" in objection(game, Use(1))


def test_end_of_turn_choice_precedes_the_next_turn():
    game = create_duel(
        create_unit(1, 1, "At the end of your turn, give a unit +1 attack"), create_unit(1, 1, id=2)
    )
    game = apply_moves(game, EndTurn())
    assert (game.phase, game.active) == (Phase.CHOICE, 0)
    game = apply_moves(game, Choose(1))
    assert (game.active, list_strengths(game)[0]) == (1, (2, 1))


def test_frozen_unit_misses_one_ready_step():
    game = play_action("Freeze an enemy unit", EndTurn())
    assert not game.get_piece(2).is_ready
    assert apply_moves(game, EndTurn(), EndTurn()).get_piece(2).is_ready


def test_counter_waits_for_the_damage_before_it_tests_for_a_death():
    counter = create_card(3, "counter", "The defender gets +2 attack. If the attacker dies, draw a card.")
    game = apply_moves(
        create_duel(create_unit(1, 3), create_unit(1, 3, id=2), counter), Attack(1, 0), Play(3)
    )
    assert [apply_moves(game, Defend(retaliate)).players[1].deck for retaliate in (False, True)] == [43, 42]


def test_applying_a_move_leaves_the_earlier_game_unchanged():
    game = play_action("Deal 3 damage to a unit, then draw a card")
    description = repr(game)
    apply_moves(game, Choose(2), EndTurn())
    assert repr(game) == description
