"""Compare the review's estimated chances with the results of Wars in which both sides follow the review.

A War stops at its first solved decision. The exact chance there is the mean of the results that best play
would go on to give, so it replaces the result, with less noise.
"""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.engine import Engine, Evaluation, orient_chance
from attrition_tabletop.analysis.replay import generate_turns
from attrition_tabletop.core.cards import RED, BySide
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.simulation import play_out
from attrition_tabletop.simulation.strategy_loader import load_strategy
from attrition_tabletop.war import CLASH, War

BIN_EDGES = (0.55, 0.6, 0.7, 0.8)
BOOTSTRAP_COUNT = 1000
RATED_DECISION_COUNT = 2
"""The decisions that are rated in each War of `--players`, which is cheaper to play than to rate."""
SLOPES = np.arange(0.05, 2, 0.01)

type Floats = NDArray[np.float64]


class RatedWar(NamedTuple):
    red_chances: list[float]
    """The estimate after each rated choice."""
    red_result: float


def get_red_chance(war: War, evaluation: Evaluation, is_challenge: bool) -> float:
    assert war.may_challenge
    chance = evaluation.win_if_challenge if is_challenge else evaluation.win_if_concede
    return orient_chance(chance, war.may_challenge)


def get_red_result(war: War) -> float:
    assert war.outcome
    return float(war.outcome.winner is RED) if war.outcome.winner else 0.5


def play_review_war(seed: int) -> RatedWar:
    random = Random(seed)
    dealer, red_chances = Dealer.shuffled(random), list[float]()
    while not (war := dealer.war).outcome:
        if war.may_challenge:
            engine = Engine(war, seed=seed)
            evaluation = engine.evaluate_choices()
            is_challenge = engine.should_challenge(evaluation)
            if evaluation.is_exact:
                return RatedWar(red_chances, get_red_chance(war, evaluation, is_challenge))
            red_chances.append(get_red_chance(war, evaluation, is_challenge))
            (dealer.challenge if is_challenge else dealer.concede)()
        elif war.phase is CLASH:
            dealer.clash()
        else:
            dealer.battle(BySide(*random.choices(range(war.rules.layer_size), k=2)))
    return RatedWar(red_chances, get_red_result(war))


def play_strategy_war(strategy_name: str, seed: int) -> RatedWar:
    random, strategy = Random(seed), load_strategy(strategy_name)
    war = play_out(Dealer.shuffled(random), BySide(strategy, strategy), random)
    decisions = [
        (before.compare(*turn.cards[:2]), not turn.conceded)
        for before, turn in generate_turns(war)
        if turn.conceded or turn.challenger
    ]
    red_chances = [
        get_red_chance(at_clash, Engine(at_clash, seed=seed).evaluate_choices(), is_challenge)
        for at_clash, is_challenge in random.sample(decisions, min(RATED_DECISION_COUNT, len(decisions)))
    ]
    return RatedWar(red_chances, get_red_result(war))


def load_or_play(play_war: Callable[[int], RatedWar], cache_directory: Path | None, seed: int) -> RatedWar:
    if cache_directory is None:
        return play_war(seed)
    if not (path := cache_directory / f"{seed}.json").exists():
        path.write_text(json.dumps(play_war(seed)))
    return RatedWar(*json.loads(path.read_text()))


def sum_by_bin(war: RatedWar) -> Floats:
    """Return three rows by bin: the number of estimates, the favourite's chances, and its results."""
    red_chances = np.array(war.red_chances)
    chances = np.maximum(red_chances, 1 - red_chances)
    results = np.where(red_chances >= 0.5, war.red_result, 1 - war.red_result)
    bins = np.digitize(chances, BIN_EDGES)
    return np.array([np.bincount(bins, values, len(BIN_EDGES) + 1) for values in (None, chances, results)])


def compute_log_losses(war: RatedWar) -> Floats:
    """Return the loss of the estimates with their log-odds multiplied by each of `SLOPES`."""
    chances = np.clip(war.red_chances, 1e-4, 1 - 1e-4)
    log_odds = np.outer(SLOPES, np.log(chances / (1 - chances)))
    return np.asarray((np.logaddexp(0, log_odds) - war.red_result * log_odds).sum(axis=1))


def format_estimate(values: Floats, format_spec: str) -> str:
    """Format `values[0]` with the 95 % interval of the other values, which are its bootstrap samples."""
    low, high = np.quantile(values[1:], [0.025, 0.975])
    return f"{values[0]:{format_spec}} ({low:{format_spec}} to {high:{format_spec}})"


def print_report(wars: list[RatedWar]) -> None:
    # The estimates of one War share its result, so the bootstrap resamples whole Wars.
    war_count = len(wars)
    resamples = np.random.default_rng(0).multinomial(war_count, [1 / war_count] * war_count, BOOTSTRAP_COUNT)
    war_weights = np.vstack([np.ones(war_count), resamples])
    sums = np.einsum("sw,wrb->rbs", war_weights, [sum_by_bin(war) for war in wars])
    for counts, chances, results in (*sums.swapaxes(0, 1), sums.sum(axis=1)):
        print(
            f"{counts[0]:6.0f} estimates, mean {chances[0] / counts[0]:.1%}: result minus estimate "
            + format_estimate((results - chances) / counts, "+.1%")
        )
    counts, chances, results = sums
    errors = abs(results - chances).sum(axis=0) / counts.sum(axis=0)
    print(f"The last row is all bins together. Mean absolute error: {format_estimate(errors, '.1%')}")
    best_slopes = SLOPES[(war_weights @ [compute_log_losses(war) for war in wars]).argmin(axis=1)]
    print(f"The factor on the log-odds that fits best: {format_estimate(best_slopes, '.2f')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wars", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=2000, help="Lower seeds were used for fitting.")
    parser.add_argument("--players", help="A strategy that plays both sides, in place of the review.")
    parser.add_argument("--cache", type=Path, help="A directory that keeps each War for the next run.")
    arguments = parser.parse_args()
    play_war = partial(play_strategy_war, arguments.players) if arguments.players else play_review_war
    cache_directory = arguments.cache and arguments.cache / (arguments.players or "review")
    if cache_directory:
        cache_directory.mkdir(parents=True, exist_ok=True)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.wars)
    print_report([load_or_play(play_war, cache_directory, seed) for seed in seeds])


if __name__ == "__main__":
    main()
