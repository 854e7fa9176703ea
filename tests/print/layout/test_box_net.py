import numpy as np
import pytest
from reportlab.lib.units import mm

from print.layout.box_net import BoxNet


def test_opposite_panels_match_and_the_lid_covers_the_opening():
    net = BoxNet.from_stack(22)
    side, front, other_side, back = np.diff([0, *net.creases]) / mm
    assert (side, front) == pytest.approx((other_side, back))
    assert 0.5 < min(side - 22, front - 63.5, net.height / mm - 88.9) <= 2
    lid_fold = max(y for _, y, _, _ in net.list_folds())
    assert (lid_fold - net.height) / mm == pytest.approx(side)
    assert max(y for _, y in net.trace_outline()) > lid_fold + 8 * mm, "the lid has a tuck flap"
