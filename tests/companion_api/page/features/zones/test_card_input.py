"""Uploading a card sheet, and scanning a card with the camera."""

from playwright.sync_api import expect

from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.sheet import starter_set
from tests.attrition_tabletop.zones.builders import build_csv, read_starter_rows
from tests.companion_api.page.features.zones.actions import play_opening
from tests.print.zones.paper import photograph_card, render_fronts
from tests.support.page_actions import click_matching_button

HEADER, *ROWS = read_starter_rows()


def test_uploaded_sheet_is_validated_and_html_is_escaped(shared_server, open_page):
    page = open_page(shared_server, "/new/zones", reduced_motion="reduce")

    def upload_sheet(name, ability):
        csv_bytes = build_csv([HEADER, [1, name, *ROWS[0][2:6], ability, *ROWS[0][7:]], *ROWS[1:]])
        page.get_by_label("Upload").set_input_files(
            {"name": "mine.csv", "mimeType": "text/csv", "buffer": csv_bytes}
        )

    upload_sheet("Mouse", "On Pley: draw a card")
    expect(page.get_by_text("Row 2, column G (ability)")).to_contain_text(
        "did you mean 'On Play: draw a card'?"
    )
    upload_sheet("<b>Mouse</b>", "On Play: <img src=x> sing")
    expect(page.get_by_text("2 decks, in the lists above.")).to_be_visible()
    expect(page.get_by_text("The referee will not enforce text on <b>Mouse</b>.")).to_be_visible()
    play_opening(page)
    click_matching_button(page, "Play a card")
    page.get_by_role("button", name="<b>Mouse").click()
    expect(page.locator("mark")).to_have_text("Resolve <b>Mouse</b> yourselves: On Play: <img src=x> sing")


def test_card_detected_by_camera_is_played(shared_server, open_page, launch_chromium, tmp_path):
    (card_image,) = render_fronts(CardSet(starter_set().cards[:1]))
    (tmp_path / "camera.mjpeg").write_bytes(photograph_card(card_image) * 2)
    fake_camera_flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with launch_chromium(
        *fake_camera_flags, f"--use-file-for-fake-video-capture={tmp_path / 'camera.mjpeg'}"
    ) as chromium:
        page = open_page(shared_server, "/new/zones", browser=chromium, reduced_motion="reduce")
        play_opening(page)
        click_matching_button(page, "Play a card")
        click_matching_button(page, "Camera")
        expect(page.get_by_text("Tap it to play it.")).to_be_visible(timeout=30_000)
        expect(page.locator(".z-tile")).to_have_count(1)
        click_matching_button(page, "Cellar Mouse")
        expect(page.get_by_role("group", name="Ana's staging")).to_contain_text("Cellar Mouse")
