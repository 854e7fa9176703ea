from statistics import fmean

import pytest

from attrition_tabletop import COMMANDERS
from attrition_tabletop.die_table import derive_faces, load_die_table, locate_cell
from tests.attrition_tabletop.wars import sample_situations


@pytest.mark.parametrize("key", COMMANDERS)
def test_die_table_approximates_its_strategy(key):
    faces, strategy = load_die_table(key).faces, COMMANDERS[key].strategy
    assert faces == derive_faces(key), "run: python -m attrition_tabletop.die_table"
    table_probabilities = [
        faces[row][column] / 6
        for row, column in (locate_cell(key, situation) for situation in sample_situations())
    ]
    strategy_probabilities = [strategy(situation) for situation in sample_situations()]
    assert fmean(table_probabilities) == pytest.approx(fmean(strategy_probabilities), abs=0.04)
    assert (
        fmean(
            abs(actual - expected)
            for actual, expected in zip(table_probabilities, strategy_probabilities, strict=True)
        )
        < 0.25
    )


@pytest.mark.parametrize("key", COMMANDERS)
def test_die_table_is_blank_only_in_unreachable_cells(key):
    faces = load_die_table(key).faces
    blank_cells = {
        (row, column) for row, cells in enumerate(faces) for column, roll in enumerate(cells) if roll is None
    }
    assert blank_cells == ({(1, 0), (2, 0), (2, 1)} if key == "marcel" else set())
