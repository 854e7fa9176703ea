"""The correction of a sampled chance for the weak play in its rollouts.

Beyond the search tree, a rollout's choices are greedy. Better players turn an advantage into a win more
often, so the log-odds of winning the War are scaled up. `benchmarks.engine_calibration` checks the scale.
"""

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.objective import score_leads

MAX_LOG_ODDS_SCALE = 1.3
SATURATION_CHOICE_COUNT = 12
"""The number of remaining choices in a War, both sides together, from which the whole scale applies."""


def compute_log_odds_scale(choice_count: float) -> float:
    """Return the scale for rollouts with a mean of `choice_count` choices. With none, they are unbiased."""
    return 1 + (MAX_LOG_ODDS_SCALE - 1) * min(choice_count / SATURATION_CHOICE_COUNT, 1)


def compute_calibrated_mean(utilities: NDArray[np.float64], margins: NDArray[np.intp], scale: float) -> float:
    """Return the mean of `utilities`, weighted so that the log-odds of a positive margin grow by `scale`.

    The weights depend on the War alone, so a lead from earlier Wars of a Campaign is not scaled.
    """
    scores = score_leads(margins)
    # Half a win and half a loss keep the odds finite.
    odds = (scores.sum() + 0.5) / ((1 - scores).sum() + 0.5)
    return float(np.average(utilities, weights=odds ** ((scale - 1) * scores)))
