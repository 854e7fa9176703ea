from hypothesis import given
from hypothesis import strategies as st

from print.layout.imposition import impose_pages


@given(st.integers(1, 50))
def test_imposition_uses_each_page_once_with_the_next_on_its_reverse(sheet_count):
    spreads = impose_pages(4 * sheet_count)
    assert sorted(page for spread in spreads for page in (spread.left, spread.right)) == [
        *range(1, 4 * sheet_count + 1)
    ]
    for outside, inside in zip(spreads[::2], spreads[1::2], strict=True):
        assert (inside.left, inside.right) == (outside.right + 1, outside.left - 1)
