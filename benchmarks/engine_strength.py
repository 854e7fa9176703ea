"""Measure the engine's win rate against Matthias, and a decision's CPU time in simulated Wars."""

import argparse
from collections import Counter
from functools import partial
from heapq import nlargest
from operator import itemgetter
from statistics import fmean, quantiles
from time import process_time
from typing import NamedTuple

from attrition_tabletop.analysis.engine_strategy import EngineStrategy
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.core.cards import RED
from attrition_tabletop.intervals import wilson
from attrition_tabletop.simulation import simulate
from attrition_tabletop.simulation.tally import Tally
from attrition_tabletop.strategy import Situation
from benchmarks.timing import measure_seconds

ROUND_WAR_COUNT = 50
REFERENCE_WAR_COUNT = 500
RETIMED_COUNT, RETIMING_COUNT = 5, 3
"""Other processes distort one timing, so a round's five slowest decisions are timed three more times."""


class Round(NamedTuple):
    """Times are in Wars of Matthias against himself."""

    tally: Tally
    decision_times: list[float]
    slowest_time: float


def measure_reference_war_seconds() -> float:
    workload = partial(simulate, "matthias", "matthias", REFERENCE_WAR_COUNT)
    return measure_seconds(workload, process_time) / REFERENCE_WAR_COUNT


def measure_round(strategy: EngineStrategy, seed: int) -> Round:
    timings: list[tuple[float, Situation]] = []

    def decide(situation: Situation) -> float:
        start_time = process_time()
        choice = strategy(situation)
        timings.append((process_time() - start_time, situation))
        return choice

    tally = simulate(decide, "matthias", ROUND_WAR_COUNT, seed=seed)
    slowest_decisions = [
        partial(strategy, situation) for _, situation in nlargest(RETIMED_COUNT, timings, key=itemgetter(0))
    ]
    retimings = [
        [
            measure_reference_war_seconds(),
            *(measure_seconds(each, process_time) for each in slowest_decisions),
        ]
        for _ in range(RETIMING_COUNT)
    ]
    war_seconds, *slowest_seconds = map(min, zip(*retimings, strict=True))
    return Round(tally, [seconds / war_seconds for seconds, _ in timings], max(slowest_seconds) / war_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wars", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=2000)
    parser.add_argument("--levels", type=int, nargs="+", default=[Memory.PERFECT])
    arguments = parser.parse_args()
    # The first Wars of a process build the referee's tables.
    simulate("engine", "matthias", 1)
    simulate("matthias", "matthias", REFERENCE_WAR_COUNT)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.wars // ROUND_WAR_COUNT)
    for level in arguments.levels:
        rounds = [measure_round(EngineStrategy(Memory(level)), seed) for seed in seeds]
        winners = sum((each.tally.winners for each in rounds), Counter())
        war_count, times = winners.total(), [time for each in rounds for time in each.decision_times]
        low, high = wilson(winners[RED], war_count)
        print(
            f"Level {level}: won {winners[RED] / war_count:.1%} ({low:.1%} to {high:.1%}) and tied "
            f"{winners[None] / war_count:.1%} of {war_count} Wars. {len(times)} decisions, in Wars: "
            f"mean {fmean(times):.0f}, 99th percentile {quantiles(times, n=100)[-1]:.0f}, maximum "
            f"{max(times):.0f}, slowest when timed again {max(each.slowest_time for each in rounds):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
