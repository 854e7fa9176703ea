import pytest

from attrition_tabletop.intervals import estimate_mean, wilson


def test_intervals_match_reference_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert estimate_mean({1: 2, 3: 2}) == pytest.approx((2, 1.96 * (4 / 3 / 4) ** 0.5), abs=1e-3)
