"""Compare the simulator with the game author's Monte Carlo results for random Challenge strategies."""

import os
from math import sqrt

from attrition_tabletop.intervals import Z_SCORE_95, estimate_mean
from attrition_tabletop.simulation import simulate
from attrition_tabletop.simulation.tally import Tally

WAR_COUNT = 20_000
PUBLISHED_WAR_COUNT = 40_000
"""The sample size of the published mean turns and ties. It is assumed for the share of long Wars too."""

# Challenge rate: (% of Wars with 42 turns or more, mean turns, % ties), each rounded to one decimal.
PUBLISHED_STATISTICS = {
    0: (15.7, 36.1, 8.2),
    0.1: (5.7, 33.8, 7.2),
    0.2: (1.6, 31.7, 6.4),
    0.3: (0.3, 29.9, 5.8),
}
ROUNDING_ERROR = 0.1 / sqrt(12)


def compare_with_published(challenge_rate: float, tally: Tally) -> dict[str, tuple[float, float, float]]:
    """Return the simulated value, the published value and the z-score of their difference, by statistic."""
    long_war_percent, mean_turns, tie_percent = PUBLISHED_STATISTICS[challenge_rate]
    mean, margin_of_error = estimate_mean(tally.turns)
    long_war_count = sum(count for turn_count, count in tally.turns.items() if turn_count >= 42)
    # Each value is (simulated, published, variance for one War).
    statistics = {
        "42+ turns, %": (
            100 * long_war_count / tally.wars,
            long_war_percent,
            long_war_percent * (100 - long_war_percent),
        ),
        "mean turns": (mean, mean_turns, (margin_of_error / Z_SCORE_95) ** 2 * tally.wars),
        "ties, %": (100 * tally.winners[None] / tally.wars, tie_percent, tie_percent * (100 - tie_percent)),
    }
    return {
        name: (
            simulated,
            published,
            (simulated - published)
            / sqrt(variance * (1 / tally.wars + 1 / PUBLISHED_WAR_COUNT) + ROUNDING_ERROR**2),
        )
        for name, (simulated, published, variance) in statistics.items()
    }


def main() -> None:
    print(f"{WAR_COUNT:,} Wars per rate\nRate  Statistic     Simulated Published z-score")
    for challenge_rate in PUBLISHED_STATISTICS:
        strategy = f"random:{challenge_rate}"
        tally = simulate(strategy, strategy, WAR_COUNT, jobs=min(os.cpu_count() or 1, 8))
        for name, (simulated, published, z_score) in compare_with_published(challenge_rate, tally).items():
            print(f"{challenge_rate:<5} {name:13} {simulated:9.2f} {published:9.1f} {z_score:+7.1f}")


if __name__ == "__main__":
    main()
