from attrition_tabletop.core.cards import BLACK, RED, Card
from attrition_tabletop.notation import read_war
from print.components.diagrams import list_piles


def test_piles_reveal_only_the_losers_hidden_cards():
    (turn,) = read_war("9D 9C 4H JS 7D 2H").turns
    assert list_piles(turn, RED)[1].cards == (Card("7D"), Card("2H"), Card("4H"))
    assert list_piles(turn, BLACK)[1].cards == (None, None, Card("JS"))


def test_pile_has_a_champion_only_after_it_is_revealed():
    turn = read_war("9D 9C 4H 4S ...").turn
    assert [pile.has_champion for pile in list_piles(turn, RED)] == [False, True, False]
