"""95 % confidence intervals for simulation results."""

from collections.abc import Mapping
from math import sqrt

Z_SCORE_95 = 1.959964


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Return the Wilson score interval of the rate `hits / trials`. It is valid near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    centre = (hits + Z_SCORE_95**2 / 2) / (trials + Z_SCORE_95**2)
    half_width = (
        Z_SCORE_95 * sqrt(hits * (trials - hits) / trials + Z_SCORE_95**2 / 4) / (trials + Z_SCORE_95**2)
    )
    return (centre - half_width if hits else 0.0), (centre + half_width if hits < trials else 1.0)


def estimate_mean(counts: Mapping[int, int]) -> tuple[float, float]:
    """Return the mean of a {value: count} histogram, and the half-width of its interval."""
    sample_count = sum(counts.values())
    if not sample_count:
        return 0.0, 0.0
    total = sum(value * count for value, count in counts.items())
    sum_of_squares = sum(value * value * count for value, count in counts.items())
    variance = (sum_of_squares * sample_count - total * total) / (sample_count * max(sample_count - 1, 1))
    return total / sample_count, Z_SCORE_95 * sqrt(variance / sample_count)
