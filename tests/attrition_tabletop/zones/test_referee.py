"""One test for each rule of the quick-start, in its order."""

from random import Random

import pytest

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.cards import Deck
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.game import Phase, new_game
from attrition_tabletop.zones.house_rules import HouseRules, validate_deck
from attrition_tabletop.zones.moves import Attack, Defend, EndTurn, OpeningHand, Play, Supply, Toss, Use
from attrition_tabletop.zones.referee import IllegalMove, legal_moves, objection
from attrition_tabletop.zones.sheet import starter_set
from tests.attrition_tabletop.zones.builders import (
    add_piece,
    apply_moves,
    create_card,
    create_duel,
    create_game,
    create_unit,
    start_game,
)


def test_deck_has_50_cards():
    assert [player.deck + player.hand for player in start_game().players] == [50, 50]
    with pytest.raises(InputError, match="has 4 cards, not 50"):
        validate_deck(Deck("Short", {1: create_unit(1, 1)}), HouseRules())


def test_game_has_three_combat_zones():
    game = add_piece(create_game(), 0, create_unit(1, 1))
    assert [move.zone for move in legal_moves(game) if isinstance(move, Attack)] == [0, 1, 2]
    assert "one of the three" in objection(game, Attack(1, 3))


def test_toss_selects_the_starting_player():
    assert legal_moves(new_game(*starter_set().decks)) == [Toss(0), Toss(1)]
    assert start_game(first=1).active == 1
    assert {Dealer(*starter_set().decks, Random(seed)).game.first for seed in range(10)} == {0, 1}


def test_opening_hand_has_seven_cards():
    assert [(player.hand, player.deck) for player in start_game().players] == [(7, 43), (7, 43)]


def test_redraw_replaces_the_whole_hand():
    dealer = Dealer(*starter_set().decks, Random(1), first=0)
    before = sorted(dealer.hands[0])
    dealer.apply(OpeningHand(0, redraw=True))
    assert len(dealer.hands[0]) == 7
    assert sorted(dealer.hands[0]) != before
    assert sorted(dealer.hands[0] + dealer.decks[0]) == starter_set().decks[0].list_card_ids()


def test_redraw_is_allowed_once():
    game = apply_moves(new_game(*starter_set().decks), Toss(0), OpeningHand(1, redraw=True))
    assert "one redraw a game" in objection(game, OpeningHand(1, redraw=True))
    assert "Only the opening hand" in objection(
        apply_moves(game, OpeningHand(0)), OpeningHand(0, redraw=True)
    )


def test_ready_step_affects_only_the_active_player():
    game = add_piece(
        add_piece(create_game(create_unit(1, 1, cost=3)), 0, create_card(2, "item"), ready=False),
        1,
        create_unit(1, 1),
        ready=False,
    )
    game = apply_moves(game, Play(1), EndTurn())
    assert [game.get_piece(number).is_ready for number in (1, 2, 3)] == [False, True, False]
    assert game.players[0].ready_supply == 2
    game = apply_moves(game, EndTurn())
    assert all(piece.is_ready for piece in game.pieces)
    assert game.players[0].ready_supply == 5


def test_ready_step_is_skipped_on_the_first_turn():
    game = apply_moves(add_piece(start_game(), 1, create_unit(1, 1), ready=False), EndTurn())
    assert not game.get_piece(1).is_ready


def test_draw_step_draws_one_card():
    game = apply_moves(start_game(), EndTurn(), EndTurn())
    assert [(player.hand, player.deck) for player in game.players] == [(8, 42), (8, 42)]


def test_starting_player_skips_the_first_draw():
    game = start_game(first=1)
    assert game.players[1].hand == 7
    assert apply_moves(game, EndTurn()).players[0].hand == 8


def test_main_phase_allows_moves_in_any_order():
    game = add_piece(create_game(create_unit(1, 1), supply=2), 0, create_unit(1, 1))
    game = apply_moves(game, Play(1), Attack(1, 0), Play(1), Supply(), Play(1))
    assert len(game.units) == 4


def test_supply_accepts_one_card_per_turn():
    game = apply_moves(start_game(), Supply())
    assert (game.players[0].hand, game.players[0].supply) == (6, 1)
    assert "one card a turn" in objection(game, Supply())
    assert objection(apply_moves(game, EndTurn(), EndTurn()), Supply()) is None


def test_supply_enters_ready():
    assert apply_moves(start_game(), Supply()).players[0].ready_supply == 1


def test_play_exhausts_supply_equal_to_the_cost():
    game = apply_moves(create_game(create_unit(1, 1, cost=3)), Play(1))
    assert (game.players[0].supply, game.players[0].ready_supply) == (5, 2)
    with pytest.raises(IllegalMove, match="Unit 1 costs 3, and Ana has 2 ready supply"):
        apply_moves(game, Play(1))


def test_unit_enters_staging_exhausted():
    (piece,) = apply_moves(create_game(create_unit(1, 1)), Play(1)).units
    assert (piece.zone, piece.is_ready) == (None, False)


def test_item_enters_staging_ready():
    (piece,) = apply_moves(create_game(create_card(1, "item")), Play(1)).items
    assert (piece.zone, piece.is_ready) == (None, True)


def test_territory_stays_on_its_zone():
    game = create_game(create_card(1, "territory"))
    assert "one of the three" in objection(game, Play(1))
    game = add_piece(apply_moves(game, Play(1, zone=2), EndTurn(), Play(1, zone=2)), 1, create_unit(1, 1))
    game = apply_moves(game, Attack(3, 2), EndTurn())
    assert [(territory.owner, territory.zone) for territory in game.territories] == [(0, 2), (1, 2)]


def test_action_resolves_once_and_is_discarded():
    game = apply_moves(create_game(create_card(1, "action", "Draw 2 cards")), Play(1))
    assert (game.players[0].hand, game.players[0].discard, game.pieces) == (8, (1,), [])


def test_attack_requires_and_exhausts_a_ready_unit():
    game = apply_moves(add_piece(create_game(), 0, create_unit(1, 1)), Attack(1, 0))
    assert not game.get_piece(1).is_ready
    assert objection(game, Attack(1, 1)) == "Unit 1 is exhausted."


def test_zone_holds_at_most_one_unit():
    game = add_piece(add_piece(create_game(), 0, create_unit(1, 1)), 0, create_unit(1, 1), zone=1)
    assert "a zone holds one unit" in objection(game, Attack(1, 1))


def test_combat_requires_an_enemy_holder():
    game = create_duel(create_unit(1, 1, "On Attack: draw a card"), create_unit(1, 1))
    assert apply_moves(game, Attack(1, 0)).phase is Phase.COMBAT
    unopposed = apply_moves(game, Attack(1, 1))
    assert (unopposed.phase, unopposed.players[0].hand) == (Phase.MAIN, 7)


def test_on_attack_and_on_defend_resolve_before_counters():
    game = create_duel(
        create_unit(1, 5, "On Attack: deal 1 damage"), create_unit(1, 5, "On Defend: deal 2 damage")
    )
    game = apply_moves(game, Attack(1, 0))
    assert (game.get_piece(1).damage, game.get_piece(2).damage, game.phase) == (2, 1, Phase.COMBAT)


def test_defender_may_play_several_counters():
    game = create_duel(
        create_unit(3, 3), create_unit(1, 1), create_card(3, "counter", "The defender gets +1 health")
    )
    game = apply_moves(game, Attack(1, 0), Play(3), Play(3), Play(3), Defend(False))
    assert game.get_holder(0).number == 2
    assert game.players[1].discard == (3, 3, 3)


def test_retaliation_exhausts_the_defender():
    game = apply_moves(
        create_duel(create_unit(1, 5), create_unit(2, 5)), Attack(1, 0), Defend(retaliate=True)
    )
    assert (game.get_piece(1).damage, game.get_piece(2).is_ready) == (2, False)


def test_defender_without_retaliation_deals_no_damage():
    game = apply_moves(
        create_duel(create_unit(1, 5), create_unit(2, 5)), Attack(1, 0), Defend(retaliate=False)
    )
    assert (game.get_piece(1).damage, game.get_piece(2).damage, game.get_piece(2).is_ready) == (0, 1, True)


def test_exhausted_defender_cannot_retaliate():
    game = apply_moves(create_duel(create_unit(1, 5), create_unit(2, 5), ready=False), Attack(1, 0))
    assert legal_moves(game) == [Defend(False)]
    assert "exhausted and cannot retaliate" in objection(game, Defend(True))


def test_combat_damage_is_simultaneous():
    game = apply_moves(create_duel(create_unit(2, 2), create_unit(2, 2)), Attack(1, 0), Defend(True))
    assert game.units == []


def test_unit_dies_at_zero_health():
    assert apply_moves(
        create_duel(create_unit(2, 1), create_unit(0, 3)), Attack(1, 0), Defend(False)
    ).get_piece(2)
    game = apply_moves(create_duel(create_unit(3, 1), create_unit(0, 3, id=2)), Attack(1, 0), Defend(False))
    assert (game.get_piece(2), game.players[1].discard) == (None, (2,))


def test_damage_persists_until_the_turn_ends():
    game = apply_moves(
        add_piece(create_duel(create_unit(2, 5), create_unit(1, 4)), 0, create_unit(2, 1)),
        Attack(1, 0),
        Defend(True),
    )
    assert apply_moves(game, Attack(3, 0), Defend(False)).get_piece(2) is None
    assert [piece.damage for piece in game.units] == [1, 2, 0]
    assert [piece.damage for piece in apply_moves(game, EndTurn()).units] == [0, 0, 0]


def test_opponents_pieces_cannot_attack_or_be_used():
    game = add_piece(add_piece(create_game(), 1, create_unit(1, 1)), 1, create_card(2, "item"))
    assert objection(game, Attack(1, 0)) == objection(game, Use(2)) == "It is Ana's turn."
