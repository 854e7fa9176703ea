import pickle

import pytest

from attrition_tabletop.messages import Message, Quantity
from attrition_tabletop.zones.adjustments import Alter, Relocate, Transfer, adjust
from attrition_tabletop.zones.message_keys import Report, Violation
from attrition_tabletop.zones.moves import Play
from attrition_tabletop.zones.referee import IllegalMove, apply, find_violation, objection
from tests.attrition_tabletop.zones.builders import create_card, create_duel, create_game, create_unit


def test_game_stores_typed_messages_and_told_renders_them():
    game = apply(create_game(create_card(1, "action", "Draw 2 cards")), Play(1))
    assert game.messages == (
        Message(Report.PLAYS, {"player": "Ana", "card": "Action 1"}),
        Message(Report.DRAWS, {"player": "Ana", "cards": Quantity(2, "card")}),
    )
    assert game.told == ("Ana plays Action 1.", "Ana draws 2 cards.")


def test_objection_and_error_render_the_same_violation():
    game = create_game(create_unit(1, 1, cost=9))
    with pytest.raises(IllegalMove) as caught:
        apply(game, Play(1))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.violation == find_violation(game, Play(1))
    assert error.violation.key is Violation.INSUFFICIENT_SUPPLY
    assert str(error) == objection(game, Play(1)) == "Unit 1 costs 9, and Ana has 5 ready supply."


def test_braces_in_a_parameter_are_not_expanded():
    assert str(Message(Report.PLAYS, {"player": "{card}", "card": "{"})) == "{card} plays {."


@pytest.mark.parametrize(
    ("adjustment", "expected"),
    [
        (Alter(1, 1, attack=2, ready=False), "has 1 damage and gets +2 attack this turn and is exhausted"),
        (Alter(1, health=1, lasting=True), "gets +1 health for good"),
        (Relocate(1, "discard"), "goes to the discards"),
        (Relocate(1, 2), "goes to the Caves"),
        (Transfer(0, 1, "deck", "staging"), "goes from the deck to staging"),
        (Transfer(0, 1, "hand", "supply"), "goes from the hand to the supply"),
    ],
)
def test_adjustment_message_renders_nested_fragments(adjustment, expected):
    game = create_duel(create_unit(2, 2), create_unit(2, 2, id=2))
    assert adjust(game, adjustment).told == (f"By hand: Unit 1 {expected}.",)


def test_message_without_parameters_renders_as_a_plain_str():
    assert repr(str(Message(Violation.GAME_OVER))) == "'The game is over.'"
