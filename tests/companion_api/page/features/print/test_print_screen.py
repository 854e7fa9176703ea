"""The print screen, from a choice to the downloaded file."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.support.server import Server
from print.documents import render_files
from print.jobs import PrintJob
from print.options import Offset
from print.output.offset_store import load_offset
from tests.support.page_actions import (
    click_buttons,
    download_file,
    find_accessibility_violations,
    get_button,
    navigate_to,
)
from tests.support.pdf_reading import extract_all_text, load_pages, render_image

VIEWPORT_SIZES = [(320, 568), (360, 640), (390, 844), (844, 390)]
COUNT_COLOURED_PIXELS = """(canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, index) => index % 4 === 0 && red - data[index + 2] > 100).length;
}"""


@pytest.fixture(scope="module")
def print_server(tmp_path_factory):
    """A server with its own saved printer offset."""
    directory = tmp_path_factory.mktemp("print")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("ATTRITION_CONFIG", str(directory))
        server = Server(directory / "data")
        yield server
        server.kill()


def wait_for_preview(page):
    expect(page.get_by_text("Up to date.")).to_be_visible()
    expect(page.locator(".pdf-preview[aria-busy=true]")).to_have_count(0)


def assert_screen_is_valid(page):
    for width, height in VIEWPORT_SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (width, height)
    assert find_accessibility_violations(page) == []


def test_lost_card_is_previewed_and_downloaded_with_the_chosen_options(print_server, open_page):
    page = open_page(print_server, "/print", locale="en-US")
    expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")
    page.get_by_label("Only these cards").fill("1X")
    expect(page.get_by_role("status").filter(has_text="'1X' is not a card")).to_be_visible()
    expect(get_button(page, "Download")).to_have_count(0)

    page.get_by_label("Only these cards").fill("qs")
    page.get_by_label("Card to add").select_option(label="Seven of Hearts")
    click_buttons(page, "Add")
    page.get_by_label("Style").select_option("jumbo")
    page.get_by_label("Card size").select_option("bridge")
    page.get_by_label("Emmental").check()
    wait_for_preview(page)
    assert page.get_by_role("img", name="A page of the file").evaluate(COUNT_COLOURED_PIXELS) > 100
    job = PrintJob(paper="letter", style="jumbo", size="bridge", back="emmental", only="QS 7H")
    assert download_file(page, "Download").read_bytes() == render_files(job)["deck.pdf"]

    Image.new("RGB", (900, 600), "blue").save(picture := io.BytesIO(), "PNG")
    file = {"name": "back.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.get_by_label("Choose a picture").set_input_files(file)
    page.get_by_text("Printer settings").click()
    page.get_by_label("Two-sided printing").select_option("face-up")
    expect(page.get_by_role("img", name="The picture, faded")).to_be_visible()
    wait_for_preview(page)
    assert_screen_is_valid(page)
    (backs,) = load_pages(download_file(page, "Download the backs").read_bytes())
    assert (render_image(backs, 1)[..., 2] < 20).sum() == pytest.approx(2 * 51.7 * 82.9, rel=0.06)

    page.get_by_label("What to print").select_option("orders")
    page.get_by_label("Red player").fill("W" * 40)
    page.get_by_label("II: The Closing Passes").check()
    page.emulate_media(color_scheme="dark")
    wait_for_preview(page)
    assert_screen_is_valid(page)
    text = extract_all_text(download_file(page, "Download").read_bytes())
    assert (text.count("Briefing"), "W" * 40 in text.replace(" ", "")) == (1, True)

    page.reload()
    expect(page.get_by_label("Style")).to_have_value("jumbo")
    expect(page.get_by_label("Red player")).to_have_value("")


def test_calibration_saves_the_offset_for_the_edge_that_was_measured(print_server, open_page):
    page = open_page(print_server, "/print/calibrate/1")
    page.get_by_role("link", name="I have printed it").click()
    expect(page.get_by_role("heading", name="Step 2 of 3")).to_be_focused()
    click_buttons(page, "Start again with the short edge")
    expect(page.get_by_label("Flip edge")).to_have_value("short")
    assert "flipped on the short edge" in extract_all_text(download_file(page, "Download").read_bytes())
    navigate_to(page, "/print/calibrate/2")
    page.get_by_label("X: right is plus").select_option("1.5")
    page.get_by_label("Y: up is plus").select_option("-2")
    assert_screen_is_valid(page)
    click_buttons(page, "Save the offset")
    expect(page.get_by_text("corrected for an offset of 1.5,-2 mm")).to_be_visible()
    assert (load_offset("short"), load_offset("long")) == (Offset(1.5, -2), Offset())
