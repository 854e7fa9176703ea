"""Catching up after missed turns: python -m benchmarks.hands_free_interruptions --wars 100

In each simulated War there is no look during one to five turns. Then the players spread the Boneyard, and
play on. The tracker has caught up if it ends with the right result and the right size of each army.
"""

from collections import Counter
from random import Random

import click

from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import War
from benchmarks.hands_free_streams import FRAME_RATES
from benchmarks.synthetic.evaluation import evaluate_tracker
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import PlayerSimulator
from benchmarks.synthetic.scenarios import deal_war
from benchmarks.synthetic.stream import MEASURED_ERROR_RATES, simulate_looks
from scanner.tracking.parameters import SequenceParameters

MIN_TURN_COUNT = 14


class InterruptedPlayers(PlayerSimulator):
    def __init__(self, style: PlayStyle, random: Random, war: War) -> None:
        super().__init__(style, random, (1280, 720))
        self._first_index = random.randint(4, len(war.turns) - 9)
        self._end_index = self._first_index + random.randint(1, 5)
        self.gap_times: list[float] = []
        """When the camera stopped, and when it resumed."""

    def _play_turn(self, turn: Turn, is_last: bool) -> None:
        index = self.scenario.turn_count
        if index == self._first_index:
            self.gap_times.append(self.time)
            # A shorter gap is not taken for an interruption.
            self.time += SequenceParameters().interruption_seconds
        elif index >= self._end_index and len(self.gap_times) == 1 and not self._leftovers:
            self.gap_times.append(self.time)
            self.time += 3
            self._habits.spread_boneyard(self._boneyard, is_clash_open=False, is_for_camera=True)
        super()._play_turn(turn, is_last)


def _evaluate_seed(seed: int) -> str:
    random = Random(seed)
    while len((war := deal_war(random)).turns) < MIN_TURN_COUNT:
        pass
    players = InterruptedPlayers(PlayStyle.create_random(random), random, war)
    scenario = players.play_wars([war])
    start_time, end_time, *_ = *players.gap_times, scenario.duration
    looks = simulate_looks(scenario, random.choice(FRAME_RATES), MEASURED_ERROR_RATES, random)
    evaluation = evaluate_tracker(scenario, (look for look in looks if not start_time < look.time < end_time))
    actual, *others = evaluation.wars
    is_right = not others and (actual.outcome, actual.army_sizes) == (war.outcome, war.army_sizes)
    return f"{'right' if is_right else 'wrong'}, with {'a' if evaluation.questions else 'no'} question"


def main(wars: int = 20, first: int = 2000) -> None:
    counts = Counter[str]()
    for seed in range(first, first + wars):
        counts[verdict := _evaluate_seed(seed)] += 1
        print(f"  seed {seed}: {verdict}", flush=True)
    for verdict, count in sorted(counts.items()):
        print(f"The result was {verdict}: {count}")


if __name__ == "__main__":
    options: list[click.Parameter] = [
        click.Option(["--wars"], default=20),
        click.Option(["--first"], default=2000),
    ]
    click.Command("interruptions", callback=main, params=options, help=__doc__)()
