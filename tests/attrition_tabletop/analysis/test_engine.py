from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from attrition_tabletop import BySide, Dealer, RuleError, Side, War, reports
from attrition_tabletop.analysis.engine import Engine
from attrition_tabletop.analysis.knowledge import infer_knowledge
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.policy import Policy
from attrition_tabletop.analysis.rollouts import Rollouts
from attrition_tabletop.campaign import Score
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.dealer import shuffle_armies
from attrition_tabletop.war import Phase
from tests.attrition_tabletop.analysis import brute_force
from tests.attrition_tabletop.wars import build_war


def generate_endgames(initial_war, card_counts, seed_count):
    """Yield each snapshot that has one of `card_counts` and a decision, and the War at its Clash."""
    for seed in range(seed_count):
        for snapshot in brute_force.deal_snapshots(seed, initial_war)[0]:
            at_clash = snapshot.war.compare(snapshot.decks.red[0], snapshot.decks.black[0])
            if at_clash.may_challenge and sum(at_clash.army_sizes) in card_counts:
                yield snapshot, at_clash


def orient_values(red_values, side):
    return [value if side is Side.RED else 1 - value for value in red_values]


@pytest.mark.parametrize(
    ("initial_war", "score"),
    [
        (War(), Score()),
        (War(rules=Rules(lowest_rank=9)), Score()),
        (War(rules=Rules(layer_size=2, lowest_rank=9)), Score()),
        (War(rules=Rules(lowest_rank=9), reserves=BySide(2, 3)), Score()),
        (War(rules=Rules(lowest_rank=9)), Score((4, -7), total_war=True)),
    ],
)
def test_endgame_values_equal_brute_force(initial_war, score):
    def get_utility(war):
        return (np.sign(score.lead + war.outcome.get_signed_margin(Side.RED)) + 1) / 2

    fractional_count = 0
    for snapshot, war in generate_endgames(initial_war, (7, 10, 11), seed_count=30):
        if all(len(brute_force.list_open_indices(snapshot.war, side)) <= 5 for side in Side):
            decks = BySide(*(brute_force.enumerate_decks(snapshot, side) for side in Side))
            expected = brute_force.solve_choices(snapshot.war, war.turn.cards, decks, get_utility)
            evaluation = Engine(war, score=score).evaluate_choices()
            assert evaluation.is_exact
            assert evaluation.chances == pytest.approx(orient_values(expected, war.may_challenge), abs=1e-9)
            fractional_count += any(0.01 < value < 0.99 and value != 0.5 for value in expected)
    assert fractional_count >= 1


def test_endgame_without_the_order_equals_brute_force_over_all_orders():
    endgames = [
        (snapshot, war) for snapshot, war in generate_endgames(War(), [7], 25) if min(war.army_sizes) == 3
    ]
    assert endgames
    for snapshot, at_clash in endgames:
        war = reports.resync(snapshot.war, [])
        decks = BySide(*(Counter(permutations(deck)) for deck in snapshot.decks))
        expected = brute_force.solve_choices(war, at_clash.turn.cards, decks)
        evaluation = Engine(war.compare(*at_clash.turn.cards)).evaluate_choices()
        assert evaluation.chances == pytest.approx(orient_values(expected, at_clash.may_challenge), abs=1e-9)


def test_tree_search_is_close_to_the_solver():
    errors = []
    for _, war in generate_endgames(War(), [16], seed_count=20):
        engine = Engine(war)
        errors += list(
            np.subtract(engine.sample_choices(Memory.PERFECT).chances, engine.solve_choices().chances)
        )
    assert len(errors) >= 10
    assert np.mean(np.abs(errors)) < 0.04


class ConstantPolicy(Policy):
    def choose(self, sides, *arguments):
        return sides == 0


class ZeroRandom(Random):
    def randbytes(self, count):
        return bytes(count)


@pytest.mark.parametrize(
    "war",
    [
        War(),
        War(reserves=BySide(3, None)),
        War(rules=Rules(layer_size=1, lowest_rank=10)),
        War(rules=Rules(layer_size=5, lowest_rank=7)),
        War(rules=Rules(two_beats_ace=False)),
    ],
)
def test_rollouts_end_as_the_dealer_does(war):
    """Red always challenges, Black never does, and both pick the first card of a layer."""
    random = Random(1)
    deals = [shuffle_armies(random, war.rules) for _ in range(150)]
    expected_margins = []
    for dealer in (Dealer(deal, war) for deal in deals):
        while not dealer.war.outcome:
            decide = dealer.challenge if dealer.war.may_challenge is Side.RED else dealer.concede
            {Phase.CLASH: dealer.clash, Phase.CHALLENGE: decide, Phase.BATTLE: dealer.battle}[
                dealer.war.phase
            ]()
        expected_margins.append(dealer.war.outcome.get_signed_margin(Side.RED))
    decks = BySide(*(np.array([[card.number for card in deal.of(side)] for deal in deals]) for side in Side))
    policy = ConstantPolicy(
        infer_knowledge(war), war.rules, BySide(Memory.PERFECT, Memory.PERFECT), war.reserves
    )
    rollouts = Rollouts(war, decks, policy, ZeroRandom())
    rollouts.play()
    assert rollouts.margins.tolist() == expected_margins


def test_choice_in_a_rollout_does_not_depend_on_an_unseen_reinforcement():
    war = War()
    # Red's Three loses to Black's Nine. The Reinforcement is a Two in one rollout, and an Ace in the other.
    red_decks = [[1, 0, *range(2, 26)], [1, 12, 0, *range(2, 12), *range(13, 26)]]
    black_deck = [33, *range(26, 33), *range(34, 52)]
    policy = Policy(infer_knowledge(war), war.rules, BySide(Memory.PERFECT, Memory.PERFECT), war.reserves)
    rollouts = Rollouts(war, BySide(np.array(red_decks), np.array([black_deck] * 2)), policy, Random(1))
    rollouts.play()
    assert rollouts.decisions[0].choices.tolist() == [True, True]


def test_equal_sides_start_with_an_even_chance():
    assert Engine(War()).estimate_chance() == pytest.approx(0.5, abs=0.03)


def test_engine_refuses_an_open_battle():
    with pytest.raises(RuleError, match="between turns, or at a lost Clash"):
        Engine(build_war("9H 9S ..."))
