import pytest

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.game import Ending, Outcome, Phase
from attrition_tabletop.zones.house_rules import HouseRules, validate_deck
from attrition_tabletop.zones.moves import Attack, Defend, EndTurn, Play, Use
from attrition_tabletop.zones.referee import legal_moves, objection
from attrition_tabletop.zones.sheet import starter_set
from tests.attrition_tabletop.zones.builders import (
    add_piece,
    apply_moves,
    create_card,
    create_duel,
    create_game,
    create_unit,
)


def create_game_with_zones(zone_count, rules=None):
    game = create_game(rules=rules)
    for zone in range(zone_count):
        game = add_piece(game, 1, create_unit(1, 1), zone)
    return game


@pytest.mark.parametrize(("zone_count", "points"), [(0, 0), (1, 0), (2, 1), (3, 2)])
def test_zones_score_at_turn_start(zone_count, points):
    game = apply_moves(create_game_with_zones(zone_count), EndTurn())
    assert [player.score for player in game.players] == [0, points]
    assert apply_moves(game, EndTurn()).players[1].score == points


def test_five_points_win():
    game = apply_moves(create_game_with_zones(2), *[EndTurn()] * 8)
    assert game.outcome is None
    game = apply_moves(game, EndTurn())
    assert game.outcome == Outcome(1, Ending.POINTS)
    assert legal_moves(game) == []


def test_house_rules_are_configurable():
    rules = HouseRules(points_for_two_zones=2, points_for_three_zones=7, points_to_win=7)
    assert apply_moves(create_game_with_zones(2, rules), EndTurn()).players[1].score == 2
    assert apply_moves(create_game_with_zones(3, rules), EndTurn()).outcome.winner == 1
    with pytest.raises(InputError, match="points to win must be from 1 to 99"):
        HouseRules(points_to_win=0)


def test_draw_from_an_empty_deck_loses():
    game = create_game()
    game.players[1].deck = 1
    game = apply_moves(game, EndTurn(), EndTurn())
    assert game.outcome is None
    assert apply_moves(game, EndTurn()).outcome == Outcome(0, Ending.EMPTY_DECK)


def test_scoring_precedes_the_draw():
    game = create_game_with_zones(2)
    game.players[1].deck, game.players[1].score = 0, 4
    assert apply_moves(game, EndTurn()).outcome == Outcome(1, Ending.POINTS)


def test_attacker_moves_to_an_empty_zone():
    game = apply_moves(add_piece(create_game(), 0, create_unit(1, 1), zone=0), Attack(1, 2))
    assert (game.get_holder(0), game.get_holder(2).number) == (None, 1)


def test_surviving_attacker_captures_a_dead_defenders_zone():
    assert (
        apply_moves(create_duel(create_unit(2, 2), create_unit(1, 2)), Attack(1, 0), Defend(True))
        .get_holder(0)
        .number
        == 1
    )


@pytest.mark.parametrize("origin", [None, 2])
def test_unsuccessful_attacker_returns_exhausted(origin):
    game = add_piece(add_piece(create_game(), 0, create_unit(1, 5), origin), 1, create_unit(1, 5), 0)
    attacker = apply_moves(game, Attack(1, 0), Defend(True)).get_piece(1)
    assert (attacker.zone, attacker.is_ready) == (origin, False)


def test_attacker_abilities_resolve_before_defender_abilities():
    game = create_duel(
        create_unit(1, 1, "On Attack: deal 1 damage"), create_unit(1, 1, "On Defend: deal 1 damage")
    )
    assert apply_moves(game, Attack(1, 0), Defend(False)).get_holder(0).number == 1


def test_counters_are_playable_after_the_defender_dies():
    game = create_duel(
        create_unit(1, 1, "On Attack: deal 1 damage"),
        create_unit(1, 1),
        create_card(3, "counter", "Deal 1 damage"),
    )
    game = apply_moves(game, Attack(1, 0))
    assert legal_moves(game) == [Play(3), Defend(False)]
    game = apply_moves(game, Play(3))
    assert (game.units, game.phase) == ([], Phase.MAIN)


def test_counters_require_combat_and_ready_supply():
    game = create_duel(
        create_unit(1, 5), create_unit(1, 5), create_card(3, "counter", cost=3), create_card(4, "action")
    )
    assert "only by the defender" in objection(game, Play(3))
    game = apply_moves(game, Attack(1, 0), Play(3))
    assert [player.ready_supply for player in game.players] == [5, 2]
    assert "Ben has 2 ready supply" in objection(game, Play(3))
    assert "Only counters" in objection(game, Play(4))


def test_item_use_exhausts_it():
    game = apply_moves(create_game(create_card(1, "item", "Exhaust: draw a card")), Play(1), Use(1))
    assert game.players[0].deck == 42
    assert objection(game, Use(1)) == "Item 1 is exhausted."


def test_territory_bonus_applies_to_either_players_holder():
    game = apply_moves(
        create_duel(
            create_unit(4, 4), create_unit(1, 1), create_card(3, "territory", "The unit here gets +1/+2")
        ),
        Play(3, zone=0),
    )
    assert (game.get_stats(game.get_piece(1)), game.get_stats(game.get_piece(2))) == ((4, 4), (2, 3))
    game = apply_moves(game, Attack(1, 0), Defend(False))
    assert game.get_stats(game.get_piece(1)) == (5, 6)


def test_attacker_keeps_its_zone_until_the_combat_ends():
    game = add_piece(add_piece(create_game(), 0, create_unit(1, 1), 1), 1, create_unit(1, 3), 0)
    game = apply_moves(
        add_piece(game, 0, create_card(3, "territory", "+2 attack"), 1), Attack(1, 0), Defend(False)
    )
    assert game.get_stats(game.get_holder(0)) == (1, 1)


def test_deck_allows_at_most_max_copies():
    deck = starter_set().decks[0]
    assert validate_deck(deck, HouseRules()) is deck
    with pytest.raises(InputError, match="4 copies of Cellar Mouse, and may have 3"):
        validate_deck(deck, HouseRules(max_copies=3))
