from attrition_tabletop import Card, Rank
from attrition_tabletop.card_reference import card_reference


def test_card_reference_lists_power_and_beaten_ranks():
    two, nine = card_reference(Card("2C")), card_reference(Card("9H"))
    assert (two.power, two.beats, len(two.loses_to)) == (2, (Rank.ACE,), 11)
    assert "Two to Eight" in nine.note
    assert card_reference(Card("AS")).loses_to == (Rank.TWO,)
