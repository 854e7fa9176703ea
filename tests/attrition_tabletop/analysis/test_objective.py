import numpy as np
import pytest

from attrition_tabletop import BySide
from attrition_tabletop.analysis.objective import build_objective
from attrition_tabletop.campaign import Score
from attrition_tabletop.core.rules import Rules

UNLIMITED = BySide(None, None)


@pytest.mark.parametrize(
    ("score", "reserves"),
    [
        (Score(), UNLIMITED),
        (Score((3,), wars_left=1), UNLIMITED),
        (Score((3, -2)), BySide(4, 1)),
        (Score((20, 20), total_war=True), UNLIMITED),
    ],
)
def test_war_is_played_for_itself_unless_it_passes_on_something_that_matters(score, reserves):
    objective = build_objective(Rules(), score, reserves)
    assert not objective.is_campaign
    assert [objective.get_utility(margin, reserves) for margin in (-9, 0, 1)] == [0, 0.5, 1]


def test_last_total_war_must_make_up_the_deficit():
    objective = build_objective(Rules(), Score((3, -8), total_war=True), UNLIMITED)
    assert [objective.get_utility(margin, UNLIMITED) for margin in (4, 5, 6)] == [0, 0.5, 1]


def test_each_card_of_margin_counts_in_an_earlier_total_war():
    objective = build_objective(Rules(), Score(wars_left=2, total_war=True), UNLIMITED)
    assert objective.get_utility(0, UNLIMITED) == pytest.approx(0.5)
    assert (np.diff(objective.utilities[:, 0, 0]) > 0).all()


def test_each_unused_reserve_helps_its_side_in_the_later_wars():
    objective = build_objective(Rules(), Score(wars_left=2), BySide(5, 5))
    after_win = objective.utilities[26 + 3]
    assert (np.diff(after_win, axis=0) > 0).all()
    assert (np.diff(after_win, axis=1) < 0).all()
    assert np.diagonal(after_win) == pytest.approx(0.75, abs=0.02)
