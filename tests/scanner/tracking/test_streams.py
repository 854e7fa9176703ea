"""Whole Wars with every kind of disturbance, as simulated detections with errors."""

from itertools import takewhile
from random import Random

import pytest

from attrition_tabletop.notation import read_war, write_war
from benchmarks.hands_free_streams import FRAME_RATES
from benchmarks.synthetic.evaluation import compute_entry_delays, evaluate_tracker
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import simulate_play
from benchmarks.synthetic.scenarios import create_campaign, create_scenario, deal_war
from benchmarks.synthetic.scene import rewind_war
from benchmarks.synthetic.stream import MEASURED_ERROR_RATES, ErrorRates, simulate_looks
from scanner.tracking import Tracker, TrackerOptions


def evaluate_seed(seed, errors):
    random = Random(seed)
    scenario = simulate_play(deal_war(random), PlayStyle.create_random(random), random)
    return scenario, evaluate_tracker(scenario, simulate_looks(scenario, 5 + seed % 2 * 5, errors, random))


@pytest.mark.parametrize("seed", range(6))
def test_a_war_is_tracked_exactly_and_with_low_latency(seed):
    scenario, evaluation = evaluate_seed(seed, ErrorRates(missed=0.02, unsure=0.02, false_positive=0.001))
    assert evaluation.is_exact
    assert evaluation.questions == ()
    delays = compute_entry_delays(scenario, evaluation)
    assert sum(delay <= 0.5 for delay in delays) >= 0.95 * len(delays) > 20


@pytest.mark.parametrize("seed", range(3))
def test_high_error_rates_cause_questions_and_never_a_silent_error(seed):
    _, evaluation = evaluate_seed(
        seed, ErrorRates(missed=0.1, unsure=0.1, misclassified=0.02, false_positive=0.01, repeat=0.85)
    )
    assert evaluation.is_exact or evaluation.questions


def test_a_last_card_beside_an_uncleared_loser_causes_no_question(reference_data):
    scenario, _, random = create_scenario(160093)
    looks = simulate_looks(scenario, random.choice(FRAME_RATES), MEASURED_ERROR_RATES, random)
    evaluation = evaluate_tracker(scenario, looks)
    assert (evaluation.is_exact, evaluation.questions) == (True, ())


@pytest.mark.parametrize(
    ("seed", "war_index", "end_time"),
    [(800210, 2, 295), (800270, 1, 190)],
    ids=["stale card", "prolonged sorting"],
)
def test_the_first_turn_of_a_later_war_is_not_taken_for_sorting(seed, war_index, end_time):
    scenario, _, random = create_campaign(seed)
    looks = simulate_looks(scenario, random.choice(FRAME_RATES), MEASURED_ERROR_RATES, random)
    # Tracking starts at the last turn of the previous War.
    last_turn_index = sum(len(war.turns) for war in scenario.wars[:war_index]) - 1
    start_time = min(time for index, _, time in scenario.plays if index == last_turn_index) - 0.3
    record, _ = write_war(scenario.wars[war_index - 1]).strip().rsplit("\n", 1)
    tracker = Tracker(read_war(record), options=TrackerOptions(war_count=None))
    for look in takewhile(lambda look: look.time < end_time, looks):
        if look.time > start_time:
            tracker.see(look)
    assert tracker.war.turns[0].comparisons == scenario.wars[war_index].turns[0].comparisons


@pytest.mark.parametrize(
    ("seed", "war_index", "turn_count", "end_time"),
    [(802270, 1, 6, 312), (801240, 0, 15, 235)],
    ids=["candidate of an uncertain card played two turns later", "count just after a spread"],
)
def test_a_clash_is_not_taken_for_cards_that_were_seen_before(seed, war_index, turn_count, end_time):
    scenario, _, random = create_campaign(seed)
    looks = simulate_looks(scenario, random.choice(FRAME_RATES), MEASURED_ERROR_RATES, random)
    first_turn_index = sum(len(war.turns) for war in scenario.wars[:war_index])
    start_time = min(time for index, _, time in scenario.plays if index == first_turn_index) - 1
    tracker = Tracker(rewind_war(scenario.wars[war_index]))
    for look in takewhile(lambda look: look.time < end_time, looks):
        if look.time > start_time:
            tracker.see(look)
    actual, expected = (
        [turn.comparisons for turn in war.turns[:turn_count]]
        for war in (tracker.war, scenario.wars[war_index])
    )
    assert actual == expected
