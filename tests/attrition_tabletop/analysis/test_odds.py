from itertools import combinations

from attrition_tabletop import Card, War, count_odds
from attrition_tabletop.core.cards import ARMIES
from tests.attrition_tabletop.wars import build_war, parse_cards


def test_odds_count_living_cards():
    odds = count_odds(build_war("KH AS", "6H QS ..."))
    assert (odds.cards, odds.win, odds.tie, odds.lose) == (24, (3, 3), (2, 2), (19, 19))
    assert count_odds(War()) is None


def test_odds_give_exact_range_with_unknown_casualties():
    war = build_war("9D 9C 4H JS", "AH 3S", "KH 4S", "KD 5S", "6H QS ...")
    queen, deck = Card("QS"), set(ARMIES.red) - set(parse_cards("9D 4H 6H"))
    decks = [deck - set(unseen) for unseen in combinations(deck - set(parse_cards("AH KH KD")), 2)]
    wins = [sum(card.beats(queen) for card in deck) for deck in decks]
    losses = [sum(queen.beats(card) for card in deck) for deck in decks]
    odds = count_odds(war)
    assert (odds.win, odds.lose) == ((min(wins), max(wins)), (min(losses), max(losses)))
    assert (str(odds.win), odds.tie, odds.unknown) == ("3 to 4", (0, 2), 2)


def test_two_is_not_counted_against_an_ace_without_the_exception():
    assert count_odds(build_war("rules two-beats-ace=no", "9H AS ...")).win == (0, 0)
