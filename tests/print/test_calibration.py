from pathlib import Path

import numpy as np
import pytest

from tests.support.pdf_reading import extract_all_text, get_page_size, load_pages, render_darkness


@pytest.mark.parametrize("flip", ["long", "short"])
def test_calibration_cross_aligns_with_the_scale_and_the_proof_is_offset(run_print, paper, flip):
    run_print("calibrate", "--paper", paper, "--flip", flip, "--offset", "2,-3", "-o", "sheet.pdf")
    pdf = Path("sheet.pdf").read_bytes()
    back = load_pages(pdf)[1]
    width, height = get_page_size(back)
    ink = render_darkness(back, 10)
    front_view = ink[::-1, ::-1] if flip == "long" else ink

    def locate_cross(y):
        rows = slice(round((y - 8) * 10), round((y + 8) * 10))
        patch = front_view[rows] > 0.5
        column, row = (np.flatnonzero(patch.sum(axis) > 100).mean() + 0.5 for axis in (0, 1))
        return column / 10, (rows.start + row) / 10

    assert locate_cross(height / 2) == pytest.approx((width / 2, height / 2), abs=0.15)
    assert locate_cross(height / 2 - 78) == pytest.approx((width / 2 - 2, height / 2 - 78 + 3), abs=0.15)
    assert f"flipped on the {flip} edge" in extract_all_text(pdf)
