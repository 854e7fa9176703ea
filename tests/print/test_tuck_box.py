import numpy as np
import pytest
from reportlab.lib.units import mm

from print.choices import STACK_RANGE_MM
from print.layout.box_net import BoxNet
from print.tuck_box import box_pdf
from tests.support.pdf_reading import get_page_size, load_pages, measure_margin, render_darkness


@pytest.mark.parametrize("stack", [*STACK_RANGE_MM, 22])
def test_box_has_clearance_around_the_stack_and_fits_the_paper(paper, stack):
    (page,) = load_pages(box_pdf(paper, stack_mm=stack))
    assert measure_margin(page) >= 5

    # In a pixel row through the panels, the navy side panels are the long dark runs.
    net, ink = BoxNet.from_stack(stack), render_darkness(page, 10)
    bottom = (get_page_size(page)[1] - (net.bounds[3] + net.bounds[1]) / mm) / 2
    row = ink[len(ink) - round((bottom + 0.7) * 10)][100:] > 0.6
    edges = np.flatnonzero(np.diff(row)) / 10
    side_front_and_side = edges[edges < edges[0] + 2 * stack + 70].max() - edges[0]
    assert side_front_and_side == pytest.approx(2 * (stack + 1.5) + 63.5 + 1.5, abs=0.4)
