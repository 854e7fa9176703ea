from functools import cache, partial
from random import Random

import pytest

from attrition_tabletop import BySide, Dealer, Side, War, read_war, write_war
from attrition_tabletop.analysis import review as review_module
from attrition_tabletop.analysis.engine import Effort
from attrition_tabletop.analysis.ratings import Rating, Review, ReviewStep
from attrition_tabletop.analysis.review import Reviewer
from attrition_tabletop.analysis.tree_search import SearchSize
from attrition_tabletop.campaign import Score
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.simulation import play_out
from attrition_tabletop.strategy import AtRandom
from tests.attrition_tabletop.analysis.brute_force import deal_snapshots
from tests.attrition_tabletop.wars import build_war

SHORT_WAR = War(rules=Rules(lowest_rank=9))
LOW_EFFORT = Effort(SearchSize(1, 50, 300), endgame_work_limit=2000, max_endgame_card_count=16)
review_war = partial(review_module.review_war, effort=LOW_EFFORT)


@cache
def review_dealt_war(seed):
    war = deal_snapshots(seed, SHORT_WAR)[1]
    return war, review_war(war)


@pytest.mark.parametrize(
    ("seed", "initial_war", "turn_count"), [(1, SHORT_WAR, 7), (2, SHORT_WAR, 9), (1, War(), 3)]
)
def test_wars_that_share_a_prefix_have_equal_reviews_of_it(seed, initial_war, turn_count):
    """The second War continues with reshuffled decks, so even its contradictions must not reach back."""
    snapshots, first_war = deal_snapshots(seed, initial_war)
    prefix, random = snapshots[turn_count].war, Random(seed)
    second_war = play_out(Dealer.shuffled(random, prefix), BySide(AtRandom(0.5), AtRandom(0.5)), random)
    assert first_war.history != second_war.history
    expected_steps = review_war(prefix).steps
    assert any(step.decision for step in expected_steps)
    for war in (first_war, second_war):
        reviewer = Reviewer(war, effort=LOW_EFFORT)
        assert tuple(map(reviewer.compute_step, range(turn_count + 1))) == expected_steps


def test_chances_do_not_depend_on_the_choice_or_on_the_reinforcement():
    endings = ("6H QS", "6H QS KD", "QS 6H 2D", "6H QS QD ...")
    decisions = [review_war(build_war("KH 10S", ending)).decisions[1] for ending in endings]
    assert [decision.challenged for decision in decisions] == [False, True, True, True]
    assert len({decision._replace(challenged=False) for decision in decisions}) == 1


def test_only_permitted_and_completed_decisions_are_rated():
    war = build_war("reserves red 1", "2H AS", "6H QS KD", "3H 9S", "9D 9C 4H JS", "KH 10S", "QH 8S ...")
    assert [(decision.turn, decision.side) for decision in review_war(war).decisions] == [
        (2, "red"),
        (5, "black"),
    ]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_luck_and_skill_add_up_to_the_result(seed):
    war, review = review_dealt_war(seed)
    result = {Side.RED: 1, Side.BLACK: 0, None: 0.5}[war.outcome.winner]
    assert [review.steps[0].red_chance, review.steps[-1].red_chance] == [0.5, result]
    assert review.compute_skill(Side.RED) + review.compute_luck(Side.RED) == pytest.approx(result - 0.5)
    assert review.compute_luck(Side.BLACK) == pytest.approx(-review.compute_luck(Side.RED))
    assert [step.turn for step in review.steps] == list(range(len(war.turns) + 1))


def test_seed_changes_only_estimates():
    war, review = review_dealt_war(1)
    pairs = list(zip(review.decisions, review_war(read_war(write_war(war)), seed=2).decisions, strict=True))
    assert {first.is_exact for first, _ in pairs} == {False, True}
    for first, second in pairs:
        assert (first.win_if_challenge == second.win_if_challenge) == first.is_exact


@pytest.mark.parametrize(
    ("win_if_challenge", "margin_of_error", "rating", "cost"),
    [
        (0.4, 0.1, Rating.BEST, 0),
        (0.52, 0, Rating.CLOSE, 0),
        (0.58, 0.1, Rating.CLOSE, 0),
        (0.58, 0, Rating.INACCURACY, 0.08),
        (0.65, 0.1, Rating.MISTAKE, 0.15),
        (1, 0, Rating.BLUNDER, 0.5),
    ],
)
def test_difference_within_the_margin_of_error_costs_nothing(win_if_challenge, margin_of_error, rating, cost):
    decision = (
        review_dealt_war(1)[1]
        .decisions[0]
        ._replace(
            challenged=False,
            win_if_challenge=win_if_challenge,
            win_if_concede=0.5,
            margin_of_error=margin_of_error,
            memory_challenges=win_if_challenge > 0.5,
        )
    )
    assert (decision.rating, decision.cost) == (rating, pytest.approx(cost))


def test_reason_names_the_reinforcement_that_the_dealer_had():
    named_count = 0
    for seed in (1, 2, 3):
        snapshots = deal_snapshots(seed, SHORT_WAR)[0]
        for decision in review_dealt_war(seed)[1].decisions:
            reinforcement = snapshots[decision.turn - 1].decks.of(decision.side)[1]
            if "had to be" in decision.reason:
                named_count += 1
                verb = "beats" if reinforcement.beats(decision.enemy) else ""
                assert f"had to be {reinforcement.symbol}, which {verb}" in decision.reason
            assert decision.reason.count(".") == 1
    assert named_count >= 3


def test_review_counts_cards_from_the_turn_that_contradicts_the_order():
    review = review_war(build_war("KH 10S", "QH 9S", "KH 8S", "3H 7S"))
    assert [decision.is_order_known for decision in review.decisions] == [True, True, False, False]
    assert review.first_counted_turn == 3


def test_reported_result_ends_the_graph():
    review = review_war(build_war("KH 10S", "result black 4"))
    assert [step.red_chance for step in review.steps][::2] == [0.5, 0]


def test_total_war_is_rated_by_the_campaign():
    war = review_dealt_war(1)[0]
    deficit = -war.outcome.get_signed_margin(Side.RED)
    review = review_war(war, score=Score((deficit, 0), total_war=True))
    assert review.is_campaign
    assert review.steps[-1].red_chance == 0.5


def test_accuracy_skill_and_turning_point_of_a_blunder():
    template = (
        review_dealt_war(1)[1].decisions[0]._replace(side=Side.RED, challenged=False, margin_of_error=0)
    )
    good = template._replace(win_if_challenge=0.5, win_if_concede=0.7)
    blunder = template._replace(win_if_challenge=0.8, win_if_concede=0.2)
    review = Review(
        (ReviewStep(0, 0.5), ReviewStep(1, 0.7, good), ReviewStep(2, 0.2, blunder), ReviewStep(3, 0))
    )
    assert review.compute_accuracy(Side.RED) == pytest.approx(0.2 / 0.8)
    assert review.compute_accuracy(Side.BLACK) is None
    assert (review.compute_skill(Side.RED), review.compute_luck(Side.RED)) == pytest.approx((-0.6, 0.1))
    assert review.turning_point == (2, pytest.approx(-0.5), True)
