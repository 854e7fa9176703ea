import pytest

from attrition_tabletop.zones.game import Phase
from attrition_tabletop.zones.moves import Attack, Choose, Defend, EndTurn, Play
from attrition_tabletop.zones.referee import legal_moves, objection
from tests.attrition_tabletop.zones.builders import (
    add_piece,
    apply_moves,
    create_card,
    create_duel,
    create_game,
    create_unit,
)


def play_action(text, *moves):
    """Play an action with ability `text`. Ana has a 2/3 in staging and Ben a 2/3 in zone 0."""
    return apply_moves(
        create_duel(create_unit(2, 3), create_unit(2, 3, id=2), create_card(9, "action", text)),
        Play(9),
        *moves,
    )


def list_strengths(game):
    return [game.get_stats(unit) for unit in game.units]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Deal 2 damage", [(2, 3), (2, 1)]),
        ("deal TWO damage to each unit.", [(2, 1), (2, 1)]),
        ("Deal 2 damage to each unit, then heal 1 damage from a friendly unit", [(2, 2), (2, 1)]),
        ("Prevent 1 damage to each friendly unit. Deal 2 damage to all units.", [(2, 2), (2, 1)]),
        ("A friendly unit gets +1/+2", [(3, 5), (2, 3)]),
        ("Give an enemy unit −5 attack and -1 health until end of turn", [(2, 3), (0, 2)]),
        ("+1 attack", [(3, 3), (2, 3)]),
        ("Each enemy unit gets -3 health", [(2, 3)]),
        ("Destroy an enemy unit and draw a card", [(2, 3)]),
        ("Exhaust an enemy unit. Deal 1 damage to it.", [(2, 3), (2, 2)]),
    ],
)
def test_ability_changes_attack_and_health_as_written(text, expected):
    assert list_strengths(play_action(text)) == expected


def test_abilities_change_locations_supply_and_score():
    assert not play_action("Exhaust an enemy unit").get_piece(2).is_ready
    assert play_action("Send an enemy unit back to staging").get_piece(2).zone is None
    assert play_action("Return an enemy unit to its owner's hand").players[1].hand == 8
    assert play_action("Ready 3 supply").players[0].ready_supply == 5
    assert play_action("Score 5 points. Draw 99 cards.").outcome.winner == 0


def test_bonus_expires_with_the_turn_unless_permanent():
    game = play_action("A friendly unit gets +1 attack permanently. It gets +5 health.", EndTurn())
    assert list_strengths(game)[0] == (3, 3)


def test_ability_with_several_candidates_requires_a_choice():
    game = play_action("Deal 1 damage to a unit, then exhaust it")
    assert legal_moves(game) == [Choose(1), Choose(2)]
    assert "First choose" in objection(game, EndTurn())
    assert "cannot affect" in objection(game, Choose(7))
    chosen = apply_moves(game, Choose(2)).get_piece(2)
    assert (chosen.damage, chosen.is_ready) == (1, False)


def test_on_death_choice_precedes_the_capture():
    game = add_piece(
        create_duel(create_unit(2, 2), create_unit(0, 1, "On Death: deal 2 damage to an enemy unit")),
        0,
        create_unit(1, 1),
    )
    game = apply_moves(game, Attack(1, 0), Defend(False))
    assert (game.phase, game.to_act) == (Phase.CHOICE, 1)
    assert apply_moves(game, Choose(1)).get_holder(0) is None
    assert apply_moves(game, Choose(3)).get_holder(0).number == 1


def test_effect_without_a_target_is_skipped():
    game = apply_moves(create_game(create_card(9, "action", "Destroy a unit. Draw a card.")), Play(9))
    assert (game.phase, game.players[0].deck) == (Phase.MAIN, 42)


def test_territory_abilities_apply_to_its_holder():
    territory = create_card(3, "territory", "On Capture: draw a card. Each Turn: score 1 point.")
    game = apply_moves(
        add_piece(add_piece(create_game(), 0, create_unit(1, 1)), 1, territory, 0), Attack(1, 0)
    )
    assert game.players[0].deck == 42
    assert [player.score for player in apply_moves(game, EndTurn(), EndTurn()).players] == [1, 0]


def test_attacker_retreat_ends_the_combat():
    game = create_duel(
        create_unit(5, 5),
        create_unit(1, 1),
        create_card(3, "counter", "On Defend: send the attacker back to staging"),
    )
    game = apply_moves(game, Attack(1, 0), Play(3))
    assert (game.phase, game.get_holder(0).number) == (Phase.MAIN, 2)


def test_unparsed_clause_is_reported_and_not_executed():
    attacker = create_unit(1, 5, "On Attack: deal 1 damage, unless you can sing. On Defend: draw a card")
    assert len(attacker.ability.effects) == 1
    game = apply_moves(create_duel(attacker, create_unit(1, 5)), Attack(1, 0))
    assert game.get_piece(2).damage == 0
    assert "Resolve Unit 1 yourselves: On Attack: deal 1 damage, unless you can sing." in game.told


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("When this unit dies, sing", ["death"]),
        ("[At the start of your turn, sing]", ["turn"]),
        ("Whenever this attacks, sing", ["attack"]),
        ("Whenever you play an action, sing", ["action"]),
        ("Encore (When this dies, sing.)", ["death"]),
        ("Your cheeses are always ripe", ["play"]),
    ],
)
def test_free_text_is_reported_only_at_the_moment_that_it_names(text, expected):
    game = create_game(create_unit(1, 1, text), create_card(9, "action", "Draw 1"))
    game = add_piece(game, 1, create_unit(1, 5, id=2), zone=0)
    moves = {
        "play": Play(1),
        "action": Play(9),
        "end": EndTurn(),
        "turn": EndTurn(),
        "attack": Attack(2, 0),
        "death": Defend(True),
    }
    moments = []
    for moment, move in moves.items():
        game = apply_moves(game, move)
        moments += [moment for line in game.told if line.startswith("Resolve")]
    assert moments == expected


def test_unparsed_clause_without_a_trigger_is_reported_in_combat():
    game = apply_moves(
        create_duel(create_unit(1, 5), create_unit(1, 5, "Takes no damage from mice", id=2)), Attack(1, 0)
    )
    assert "Resolve Unit 2 yourselves: Takes no damage from mice" in game.told


def test_effects_over_the_limit_are_left_to_the_players():
    game = create_game()
    for _ in range(30):
        game = add_piece(game, 1, create_unit(1, 1, "Each Turn: ready each unit"))
    game = apply_moves(game, EndTurn())
    assert (game.phase, game.told[-1]) == (
        Phase.MAIN,
        "Resolve the other abilities yourselves: there are too many.",
    )
    assert len(game.told) < 400
