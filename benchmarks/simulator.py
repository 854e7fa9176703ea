"""Measure the CPU time of one War, relative to the time of shuffling both armies."""

from functools import partial
from random import Random
from time import process_time

from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.cards import ARMIES, BySide
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.simulation import play_out, simulate
from benchmarks.support.dealt_wars import deal_war
from benchmarks.timing import Workload, measure_seconds

WAR_COUNT = 250
ROUND_COUNT = 15
SHUFFLES_PER_WAR = 10


def shuffle_armies() -> None:
    random, red_cards, black_cards = Random(1), list(ARMIES.red), list(ARMIES.black)
    for _ in range(WAR_COUNT * SHUFFLES_PER_WAR):
        random.shuffle(red_cards)
        random.shuffle(black_cards)


def play_out_wars() -> None:
    random, strategy = Random(1), COMMANDERS["matthias"].strategy
    for _ in range(WAR_COUNT):
        play_out(Dealer.shuffled(random), BySide(strategy, strategy), random)


def deal_wars() -> None:
    for seed in range(WAR_COUNT):
        deal_war(seed, challenge_rate=0.2)


def main() -> None:
    workloads: dict[str, Workload] = {
        f"simulate, {strategy}": partial(simulate, strategy, strategy, WAR_COUNT)
        for strategy in ("random:0", "random:0.2", "random:0.5", "random:1", *COMMANDERS)
    }
    workloads |= {"play_out, matthias": play_out_wars, "Dealer, move by move": deal_wars}
    print("                         µs / War   shuffles")
    for name, workload in workloads.items():
        round_durations = [
            (
                measure_seconds(shuffle_armies, process_time) / SHUFFLES_PER_WAR,
                measure_seconds(workload, process_time),
            )
            for _ in range(ROUND_COUNT)
        ]
        shuffle_seconds, war_seconds = map(min, zip(*round_durations, strict=True))
        print(f"{name:22} {war_seconds / WAR_COUNT * 1e6:10.0f} {war_seconds / shuffle_seconds:10.1f}")


if __name__ == "__main__":
    main()
