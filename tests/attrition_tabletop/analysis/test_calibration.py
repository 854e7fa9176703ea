import numpy as np
import pytest

from attrition_tabletop import BySide, War
from attrition_tabletop.analysis import calibration
from attrition_tabletop.analysis.calibration import compute_calibrated_mean
from attrition_tabletop.analysis.engine import PLAY_EFFORT, Engine
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.reports import resync

MARGINS = np.repeat([5, -5], [7500, 2500])


def test_scale_of_two_squares_the_odds():
    assert compute_calibrated_mean((MARGINS > 0) * 1.0, MARGINS, 2) == pytest.approx(9 / 10, abs=1e-3)


def test_lead_from_earlier_wars_is_not_scaled():
    margins, utilities = np.array([5, -5]), np.array([1, 0.5])
    assert compute_calibrated_mean(utilities, margins, 2) == 0.75


@pytest.mark.parametrize(("margin", "expected"), [(3, 1), (0, 0.5), (-3, 0)])
def test_certain_result_stays_certain(margin, expected):
    assert compute_calibrated_mean(np.full(10, expected), np.full(10, margin), 1.3) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("reserves", "memory", "is_scaled"),
    [(None, Memory.PERFECT, True), (0, Memory.PERFECT, False), (None, Memory.COUNTING, False)],
)
def test_favourite_gains_only_if_it_has_choices_and_remembers_the_order(
    monkeypatch, reserves, memory, is_scaled
):
    war = resync(War(reserves=BySide(reserves, reserves)), [], BySide(26, 18))
    engine = Engine(war, memory=memory, effort=PLAY_EFFORT)
    chance = engine.estimate_chance()
    monkeypatch.setattr(calibration, "MAX_LOG_ODDS_SCALE", 1)
    unscaled_chance = engine.estimate_chance()
    assert unscaled_chance > 0.6
    assert chance > unscaled_chance + 0.02 if is_scaled else chance == unscaled_chance
