"""The tracker's accuracy on simulated detections: python -m benchmarks.hands_free_streams --campaigns 100

Each Campaign is three Wars, with sorting, shuffling, counting, breaks, spread Boneyards and swapped colours.
With --single, each is one War. With --blind, each is one War in which one played card is never detected.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import click

from benchmarks.synthetic import scenarios
from benchmarks.synthetic.evaluation import Result, print_report, run_scenario
from benchmarks.synthetic.scene import Scenario, Segment
from benchmarks.synthetic.stream import MEASURED_ERROR_RATES, simulate_looks

FRAME_RATES = (5, 7.5, 10)


def _pick_played_card(scenario: Scenario, random: Random) -> Segment:
    landings = {(card, time) for _, card, time in scenario.plays}
    return random.choice([segment for segment in scenario.cards if (segment.card, segment.start) in landings])


def _evaluate_seed(seed: int, single: bool, blind: bool) -> Result:
    scenario, _, random = (
        scenarios.create_scenario(seed) if single or blind else scenarios.create_campaign(seed)
    )
    unread = _pick_played_card(scenario, random) if blind else None
    looks = simulate_looks(scenario, random.choice(FRAME_RATES), MEASURED_ERROR_RATES, random, unread)
    return run_scenario(f"seed {seed}", scenario, looks)


def main(campaigns: int = 20, first: int = 2000, single: bool = False, blind: bool = False) -> None:
    print(MEASURED_ERROR_RATES)
    with ProcessPoolExecutor() as pool:
        print_report(
            pool.map(partial(_evaluate_seed, single=single, blind=blind), range(first, first + campaigns))
        )


if __name__ == "__main__":
    options: list[click.Parameter] = [
        click.Option(["--campaigns"], default=20),
        click.Option(["--first"], default=2000),
        click.Option(["--single"], is_flag=True),
        click.Option(["--blind"], is_flag=True),
    ]
    click.Command("streams", callback=main, params=options, help=__doc__)()
