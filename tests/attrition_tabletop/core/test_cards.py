import copy
import pickle

import pytest

from attrition_tabletop import DECK, Card, InputError, Rank, Side


@pytest.mark.parametrize("name", ["10H", "10h", "th", "TH", "10♥", "T♡", "10♥\ufe0f", " 10H "])
def test_card_parses_alternative_spellings(name):
    assert Card(name) is Card("10H")


@pytest.mark.parametrize("name", ["", "1H", "11S", "QX", "Q", "H10", "?", None])
def test_card_rejects_invalid_names(name):
    with pytest.raises(InputError, match="is not a card"):
        Card(name)


def test_each_army_has_26_cards():
    assert len(set(DECK)) == 52
    assert {card.suit.value for card in DECK if card.side is Side.RED} == {"H", "D"}
    assert sum(card.side is Side.BLACK for card in DECK) == 26


def test_higher_rank_wins_except_two_beats_ace():
    exceptions = [
        (first, second) for first in Rank for second in Rank if first.beats(second) != (first > second)
    ]
    assert exceptions == [(Rank.TWO, Rank.ACE), (Rank.ACE, Rank.TWO)]


def test_card_is_interned_and_immutable():
    assert copy.deepcopy(Card("QS")) is pickle.loads(pickle.dumps(Card("QS"))) is Card("QS")
    with pytest.raises(AttributeError):
        Card("QS").rank = Rank.ACE
