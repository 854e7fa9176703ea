import pytest

from attrition_tabletop import Card
from attrition_tabletop.core.combat_math import explain_comparison
from tests.attrition_tabletop.wars import parse_cards


@pytest.mark.parametrize(
    ("pair", "winner", "text"),
    [
        ("10S KH", "KH", "King 13 against Ten: a difference of 3."),
        ("AS 2H", "2H", "Two against Ace 14: the one exception."),
        ("9S 9H", None, "Nine against Nine: equal ranks."),
    ],
)
def test_combat_math_explains_each_comparison_kind(pair, winner, text):
    math = explain_comparison(*parse_cards(pair))
    assert math.winner is (winner and Card(winner))
    assert math.text.startswith(text)
