import pytest

from attrition_tabletop.zones.adjustments import Alter, Recount, Relocate, Resign, Transfer, adjust
from attrition_tabletop.zones.game import Ending, Outcome, Phase
from attrition_tabletop.zones.moves import Attack, Choose, Defend, EndTurn
from attrition_tabletop.zones.referee import IllegalMove
from tests.attrition_tabletop.zones.builders import (
    add_piece,
    apply_moves,
    create_card,
    create_duel,
    create_unit,
)

GAME = create_duel(create_unit(2, 2), create_unit(2, 2, id=2), create_card(3, "action"))


def test_recount_of_score_can_win():
    assert adjust(GAME, Recount(1, "score", 5)).outcome == Outcome(1, Ending.POINTS)


def test_recount_of_supply_updates_ready_supply():
    assert adjust(GAME, Recount(0, "supply", 1)).players[0].ready_supply == 6
    assert adjust(GAME, Recount(0, "supply", -2)).players[0].ready_supply == 3


def test_alter_killing_the_attacker_ends_the_combat():
    game = adjust(apply_moves(GAME, Attack(1, 0)), Alter(1, damage=2))
    assert (game.phase, game.players[0].discard) == (Phase.MAIN, (1,))


def test_alter_bonus_expires_unless_lasting():
    game = adjust(adjust(GAME, Alter(1, attack=3)), Alter(1, health=1, lasting=True))
    assert game.get_stats(game.get_piece(1)) == (5, 3)
    game = apply_moves(game, EndTurn())
    assert game.get_stats(game.get_piece(1)) == (2, 3)


def test_relocated_defender_leaves_the_zone_to_the_attacker():
    game = apply_moves(adjust(apply_moves(GAME, Attack(1, 0)), Relocate(2, 1)), Defend(False))
    assert [(unit.zone, unit.damage) for unit in game.units] == [(0, 0), (1, 0)]


@pytest.mark.parametrize("origin", ["staging", 1])
@pytest.mark.parametrize("destination", ["staging", 1, 2, "hand", "deck", "supply", "discard"])
def test_relocated_attacker_ends_the_combat_without_damage(origin, destination):
    game = apply_moves(adjust(GAME, Relocate(1, origin)), Attack(1, 0))
    game = adjust(game, Relocate(1, destination))
    assert (game.phase, game.told[-1]) == (Phase.MAIN, "The combat ends.")
    assert game.get_holder(0) == GAME.get_holder(0)


def test_relocated_attacker_cancels_pending_damage_to_the_defender():
    attacker = create_unit(2, 2, "On Attack: exhaust a unit and deal 1 damage to the defender")
    game = apply_moves(create_duel(attacker, create_unit(2, 2, id=2)), Attack(1, 0))
    game = apply_moves(adjust(game, Relocate(1, "staging")), Choose(1))
    assert (game.phase, game.get_holder(0).damage) == (Phase.MAIN, 0)


def test_relocated_non_combatant_does_not_end_the_combat():
    game = apply_moves(add_piece(GAME, 0, create_unit(1, 1, id=4)), Attack(1, 0))
    assert adjust(game, Relocate(3, 2)).combat == game.combat


def test_borrowed_unit_is_discarded_to_its_original_owner():
    game = adjust(GAME, Relocate(2, "other side"))
    assert game.count_zones(0) == 1
    assert adjust(game, Alter(2, damage=2)).players[1].discard == (2,)


def test_transfer_from_the_discards_costs_no_supply():
    game = adjust(adjust(GAME, Relocate(1, "discard")), Transfer(0, 1, "discard", 2))
    assert (game.get_holder(2).card.id, game.players[0].discard, game.players[0].ready_supply) == (1, (), 5)


def test_resign_ends_the_game():
    assert adjust(GAME, Resign(0)).outcome == Outcome(1, Ending.RESIGNED)


@pytest.mark.parametrize(
    ("adjustment", "reason"),
    [
        (Recount(0, "ready_supply", 1), "ready supply must stay from 0 to 5"),
        (Recount(2, "hand", 1), "seats are 0 and 1"),
        (Alter(1, damage=-1), "Damage stays from 0"),
        (Alter(9, damage=1), "not in play"),
        (Relocate(1, 0), "a zone holds one unit"),
        (Transfer(0, 1, "discard", "hand"), "not among Ana's discards"),
        (Transfer(0, 3, "hand", "staging"), "do not stay in play"),
    ],
)
def test_impossible_adjustment_is_rejected(adjustment, reason):
    with pytest.raises(IllegalMove, match=reason):
        adjust(GAME, adjustment)
