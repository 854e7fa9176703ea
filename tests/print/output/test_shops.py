import io

import numpy as np
import pytest
from PIL import Image

from print.cards import save_cards
from print.deck import create_deck_pieces, deck_pdf
from print.options import CardOptions
from print.output.shops import render_card_pngs
from tests.support.pdf_reading import (
    MM_PER_POINT,
    load_pages,
    render_darkness,
)


def test_shop_pdf_has_one_face_per_page_with_trim_and_bleed_boxes():
    front, back = load_pages(deck_pdf(CardOptions(layout="shop"), ["QS"]))
    for page in (front, back):
        assert np.array(page.get_trimbox()) * MM_PER_POINT == pytest.approx([3, 3, 66.5, 91.9], abs=0.01)
        assert np.array(page.get_bleedbox()) * MM_PER_POINT == pytest.approx([0, 0, 69.5, 94.9], abs=0.01)
    assert render_darkness(back)[[0, 0, -2, -2], [0, -2, 0, -2]].min() > 0.5, (
        "the back's colour fills the bleed"
    )


@pytest.mark.parametrize(
    ("layout", "size", "size_pixels"),
    [
        ("mpc", "poker", (822, 1122)),
        ("gamecrafter", "poker", (825, 1125)),
        ("gamecrafter", "bridge", (750, 1125)),
    ],
)
def test_pngs_have_each_shops_required_size(tmp_path, layout, size, size_pixels):
    options = CardOptions(layout=layout, size=size)
    directory = save_cards(create_deck_pieces(options, "QS 7H marcel"), options, "Cards", tmp_path / "cards")
    names = ["001-QS.png", "002-7H.png", "003-marcel-back.png", "003-marcel.png", "back.png"]
    assert sorted(path.name for path in directory.iterdir()) == names
    for name in names:
        assert Image.open(io.BytesIO((directory / name).read_bytes())).size == size_pixels
    back = np.array(Image.open(io.BytesIO((directory / "back.png").read_bytes())).convert("L"))
    assert max(back[0].max(), back[-1].max(), back[:, 0].max(), back[:, -1].max()) < 128


def test_tts_sheet_fits_4096_pixels_and_ends_with_the_hidden_face():
    files = render_card_pngs(create_deck_pieces(CardOptions(layout="tts"), "QS marcel 7H"), "tts")
    assert list(files) == [
        "sheet-1-fronts-2-cards.png",
        "sheet-1-backs.png",
        "sheet-2-fronts-1-card.png",
        "sheet-2-backs.png",
    ], "a commander is not shuffled into the deck"
    fronts, backs = (np.array(Image.open(io.BytesIO(png))) for png in list(files.values())[:2])
    assert fronts.shape == backs.shape == (7 * 573, 10 * 409, 3)
    assert abs(fronts[-573:, -409:].astype(int) - backs[:573, :409]).mean() < 1
    assert fronts[:573, : 2 * 409].std() > 50 > fronts[:573, 2 * 409 :].std()
