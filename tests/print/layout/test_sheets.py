from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.units import mm

from print.choices import MAX_OFFSET_MM
from print.layout.sheets import plan_sheet
from print.options import CardOptions, Offset
from print.piece import CARD_WIDTH


@given(
    st.sampled_from(["a4", "letter"]),
    st.sampled_from(["duplex", "fronts", "fold"]),
    st.sampled_from(["poker", "bridge"]),
    st.floats(0, 3),
    st.tuples(*[st.floats(-MAX_OFFSET_MM, MAX_OFFSET_MM)] * 2),
)
def test_slots_never_overlap_or_leave_the_printable_area(paper, layout, size, bleed, offset):
    sheet = plan_sheet(CardOptions(paper, layout, bleed=bleed, offset=Offset(*offset), size=size))
    cell_width, cell_height = (length + 2 * sheet.bleed for length in sheet.card_size)
    assert len(sheet.fronts) >= 2
    for positions, step in (
        ({s.x for s in sheet.fronts}, cell_width),
        ({s.y for s in sheet.fronts}, cell_height),
    ):
        assert all(second - first >= step - 1e-6 for first, second in pairwise(sorted(positions)))
    border = 0 if bleed else 3 * mm * sheet.card_width / CARD_WIDTH
    for slot, slack in [*((slot, 0) for slot in sheet.fronts), *((slot, border) for slot in sheet.backs)]:
        assert min(slot.x, sheet.width - slot.x) - cell_width / 2 + slack >= 5 * mm
        assert min(slot.y, sheet.height - slot.y) - cell_height / 2 + slack >= 5 * mm
