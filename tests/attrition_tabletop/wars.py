"""Builders of Wars and cards for tests."""

from functools import cache
from random import Random

from attrition_tabletop import BySide, Card, Dealer, Rank, Rules, read_war
from attrition_tabletop.simulation import play_out
from attrition_tabletop.strategy import AtRandom

RULE_SETS = (
    Rules(),
    Rules(layer_size=1),
    Rules(layer_size=6, two_beats_ace=False),
    Rules(layer_size=2, lowest_rank=Rank.SEVEN, reserve_count=2, war_count=1),
    Rules(lowest_rank=Rank.TEN),
)


def build_war(*lines):
    return read_war("\n".join(lines))


def parse_cards(names):
    return tuple(map(Card, names.split()))


def deal_war(seed, rate=0.3):
    random = Random(seed)
    return play_out(Dealer.shuffled(random), BySide(AtRandom(rate), AtRandom(rate)), random)


@cache
def sample_situations():
    """Return the Situation of every Challenge decision in 100 seeded Wars."""
    situations, random = [], Random(7)

    def record_situation(situation):
        situations.append(situation)
        return 0.3

    for _ in range(100):
        play_out(Dealer.shuffled(random), BySide(record_situation, record_situation), random)
    return situations
