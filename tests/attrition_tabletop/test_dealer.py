from collections import Counter
from random import Random

import pytest

from attrition_tabletop import BySide, Card, Dealer, InputError, Phase, RuleError, War, read_war, write_war
from attrition_tabletop.core.cards import ARMIES
from attrition_tabletop.simulation import play_out
from attrition_tabletop.strategy import AtRandom
from tests.attrition_tabletop.wars import RULE_SETS, build_war, deal_war, parse_cards


def build_dealer(red, black):
    red, black = parse_cards(red), parse_cards(black)
    return Dealer((red, black), build_war(f"resync red {len(red)} black {len(black)}"))


def test_last_survivor_played_is_drawn_first():
    dealer = build_dealer("6H KD", "QS 3C 4C")
    dealer.clash()
    dealer.challenge()
    assert dealer.clash().table == parse_cards("KD 3C")


def test_battle_picks_from_opposing_layer_and_shows_all_casualties():
    dealer = build_dealer("9D 4H 5H 6H 2D", "9C 3S JS 7S")
    dealer.clash()
    (turn,) = dealer.battle(BySide(red=1, black=2)).turns
    assert (turn.champions, turn.hidden) == (parse_cards("6H JS"), parse_cards("4H 5H"))
    assert dealer.clash().turns[-1].cards == parse_cards("2D 7S")


def test_seed_determines_the_war():
    assert deal_war(4) == deal_war(4) != deal_war(5)


@pytest.mark.parametrize("red", [ARMIES.red[1:], ARMIES.black, (Card("2H"), *ARMIES.red[:-1])])
def test_dealer_rejects_deck_that_differs_from_army(red):
    with pytest.raises(InputError, match="Red's deck"):
        Dealer((red, ARMIES.black))


def test_rejected_move_draws_no_card():
    dealer = build_dealer("9D 4H 5H 6H", "9C 3S JS 7S")
    for move in (dealer.challenge, dealer.concede, dealer.battle):
        with pytest.raises(RuleError):
            move()
    assert dealer.clash().table == parse_cards("9D 9C")
    for move in (dealer.clash, lambda: dealer.battle(BySide(3, 0))):
        with pytest.raises(RuleError):
            move()
    assert dealer.battle().turns[-1].champions == parse_cards("4H 3S")


def generate_positions(rules, random):
    """Yield each state of a War of random legal cards, in which half the hidden casualties stay unknown."""
    war = War(reserves=BySide(3, None), rules=rules)
    while war.outcome is None:
        yield war
        if war.phase is Phase.CHALLENGE and random.random() < 0.5:
            war = war.concede()
        elif war.phase is Phase.CASUALTIES and random.random() < 0.5:
            war = war.show(None)
        else:
            war = war.show(random.choice(sorted(war.possible)))
    yield war


@pytest.mark.parametrize("rules", RULE_SETS)
def test_shuffled_dealer_finishes_a_war_from_any_position(rules):
    random, phases = Random(3), set()
    for war in (position for _ in range(3) for position in generate_positions(rules, random)):
        phases.add(war.phase)
        dealer = Dealer.shuffled(random, war)
        assert dealer.war == war or war.phase is Phase.CASUALTIES
        finished_war = play_out(dealer, BySide(AtRandom(0.4), AtRandom(0.4)), random)
        assert finished_war.history[: len(war.history)] == war.history
        assert read_war(write_war(finished_war)) == finished_war
    assert phases >= {Phase.CLASH, Phase.CHALLENGE, Phase.BATTLE, Phase.OVER}


def test_shuffled_dealer_draws_unknown_casualties_evenly_from_their_candidates():
    war, random = build_war("9D 9C 4H JS", "KH 3S"), Random(1)
    candidates = set(ARMIES.red) - set(parse_cards("9D 4H KH"))
    counts = Counter()
    for _ in range(460):
        counts.update(set(ARMIES.red) - war.dead - set(Dealer.shuffled(random, war).decks.red))
    assert counts.keys() == candidates
    assert counts.total() == 2 * 460
    assert 20 < min(counts.values()) <= max(counts.values()) < 60


def test_decks_begin_with_the_face_down_stakes_during_a_battle():
    war = build_war("resync red 5 black 4", "9D 9C ...")
    dealer = Dealer((parse_cards("4H 5H 6H 2D"), parse_cards("3S JS 7S")), war)
    assert dealer.battle(BySide(red=1, black=2)).turns[-1].champions == parse_cards("6H JS")
