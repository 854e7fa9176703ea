from itertools import combinations
from statistics import fmean

from attrition_tabletop import COMMANDERS, Card, Situation
from attrition_tabletop.commanders import bastien, edmund, lorenzo, marcel, matthias
from tests.attrition_tabletop.wars import parse_cards, sample_situations

LOW_CARDS = "2H 2D 3H 3D 4H 4D 5H 5D 6D 7D 8D"


def build_situation(own, enemy, deck=25, dead=""):
    return Situation(Card(own), Card(enemy), deck, boneyard=frozenset(parse_cards(dead)))


def test_marcel_challenges_for_strong_cards_at_good_odds():
    assert marcel(build_situation("7H", "8S"))
    assert not marcel(build_situation("3H", "4S"))
    assert not marcel(build_situation("JH", "QS"))
    assert marcel(build_situation("JH", "QS", 14, LOW_CARDS))


def test_matthias_uses_odds_from_boneyard():
    assert not matthias(build_situation("6H", "JS"))
    assert matthias(build_situation("6H", "JS", 14, LOW_CARDS))
    assert matthias(build_situation("6H", "9S"))
    assert not matthias(build_situation("6H", "9S", 20, "AH AD KH KD QH"))


def test_bastien_keeps_enough_cards_for_a_layer():
    probabilities = [bastien(build_situation("3H", "4S", deck)) for deck in range(1, 26)]
    assert probabilities == sorted(probabilities)
    assert probabilities[2] == 0 < probabilities[3] < 0.8 < probabilities[-1]


def test_edmund_prefers_uncertain_rescues():
    assert (
        edmund(build_situation("6H", "JS"))
        > edmund(build_situation("6H", "KS"))
        > edmund(build_situation("3H", "4S"))
        > 0
    )
    assert not edmund(build_situation("6H", "KS", 23, "AH AD"))


def test_lorenzo_challenges_more_as_deck_shrinks():
    enemies = parse_cards("4S 7S 9S JS KS")
    assert [
        sum(lorenzo(build_situation("3H", enemy, deck)) for enemy in enemies) for deck in (25, 12, 4)
    ] == [1, 3, 5]


def test_commander_pairs_differ_in_a_fifth_of_decisions():
    for first, second in combinations(COMMANDERS.values(), 2):
        assert (
            fmean(
                abs(first.strategy(situation) - second.strategy(situation))
                for situation in sample_situations()
            )
            > 0.2
        ), (first.key, second.key)
