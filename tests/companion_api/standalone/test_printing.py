"""The print screen in the standalone app, which has neither Pillow nor a configuration directory."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.page_actions import click_buttons, download_file, navigate_to
from tests.support.standalone import START_TIMEOUT_MS

PICTURE_PATH = Path(__file__).parents[3] / "examples" / "table.jpg"


def test_card_with_a_picture_back_is_previewed_and_corrected_by_the_saved_offset(open_app):
    page = open_app("/print/calibrate/2")
    page.get_by_label("X: right is plus").select_option("1.5")
    click_buttons(page, "Save the offset")
    navigate_to(page, "/print")
    page.get_by_label("Only these cards").fill("QS")
    page.get_by_label("Choose a picture").set_input_files(PICTURE_PATH)
    expect(page.get_by_text("The back shows")).to_be_visible(timeout=START_TIMEOUT_MS)
    for text in ("offset of 1.5,0 mm", "Page 1 of 2", "Tabletop Simulator need the laptop"):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.get_by_role("option", name="MakePlayingCards")).to_have_count(0)
    assert b"/DCTDecode" in download_file(page, "Download").read_bytes()
