"""The standings of a round-robin, by entrant."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from attrition_tabletop.core.cards import BLACK, RED
from attrition_tabletop.simulation.tally import Tally

Pair = tuple[str, str]
"""Red's entrant, then Black's."""


class Standing(NamedTuple):
    name: str
    wins: dict[str, int]
    """The number of wins against each other entrant: Campaigns if they were played, otherwise Wars."""
    game_count: int
    challenges_per_war: float

    @property
    def win_count(self) -> int:
        return sum(self.wins.values())


def compute_standings(results: Mapping[Pair, Tally]) -> list[Standing]:
    """Return the standings, most wins first."""
    wins: dict[str, dict[str, int]] = {name: {} for pair in results for name in pair}
    game_counts: Counter[str] = Counter()
    war_counts: Counter[str] = Counter()
    challenge_counts: Counter[str] = Counter()
    for (red, black), tally in results.items():
        winners = tally.campaign_winners or tally.winners
        for side, name, opponent in ((RED, red, black), (BLACK, black, red)):
            wins[name][opponent] = winners[side]
            game_counts[name] += winners.total()
            war_counts[name] += tally.wars
            challenge_counts[name] += tally.challenges[side]
    standings = [
        Standing(name, wins[name], game_counts[name], challenge_counts[name] / war_counts[name])
        for name in wins
    ]
    return sorted(standings, key=lambda standing: -standing.win_count)
