"""Photos and hands-free play in the standalone app, offline once it has loaded."""

from playwright.sync_api import expect

from attrition_tabletop.order_code import OrderCode
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.sheet import starter_set
from benchmarks.support.static_site import start_campaign
from tests.companion_api.hands_free.test_page import create_camera_flags
from tests.companion_api.page.features.zones.actions import play_opening
from tests.print.zones.paper import photograph_card, render_fronts
from tests.support.card_photos import photograph_cards, photograph_order_sheet
from tests.support.page_actions import click_buttons, click_matching_button, expect_deck_counts, get_button
from tests.support.standalone import go_offline, select_photo

FAKE_DEVICE_FLAG = "--use-fake-device-for-media-stream"


def upload_invalid_photo(page):
    click_buttons(page, "Photo")
    select_photo(page, b"not an image")
    page.get_by_text("The image is damaged, or this browser cannot decode its format").wait_for()


def test_photo_enters_clash_after_invalid_file_is_reported(open_app, standalone_site):
    page = open_app()
    start_campaign(page)
    go_offline(page, standalone_site)
    upload_invalid_photo(page)
    select_photo(page, photograph_cards("6H QS"))
    click_buttons(page, "Concede")
    expect_deck_counts(page, 25, 26)


def test_order_sheet_photo_starts_campaign(open_app, standalone_site):
    page = open_app("/new/campaigns")
    go_offline(page, standalone_site)
    select_photo(page, photograph_order_sheet(OrderCode.for_chapter(3, "Ida", "Jo")))
    page.get_by_label("Black army").wait_for()
    expect(page.get_by_label("Black army")).to_contain_text("Jo")
    expect(page.get_by_role("banner")).to_contain_text("The Blind Wheel")


def test_zones_card_is_detected_by_its_marks(open_app, standalone_site, launch_chromium, tmp_path):
    (card_image,) = render_fronts(CardSet(starter_set().cards[:1]))
    (film_path := tmp_path / "camera.mjpeg").write_bytes(photograph_card(card_image) * 2)
    flags = "--use-fake-ui-for-media-stream", f"--use-file-for-fake-video-capture={film_path}"
    with launch_chromium(FAKE_DEVICE_FLAG, *flags) as chromium:
        page = open_app("/new/zones", browser=chromium, reduced_motion="reduce")
        go_offline(page, standalone_site)
        play_opening(page)
        click_matching_button(page, "Play a card")
        click_matching_button(page, "Camera")
        page.get_by_text("Tap it to play it.").wait_for()
        expect(page.locator(".z-tile")).to_have_count(1)
        expect(page.locator(".z-tile")).to_contain_text("Cellar Mouse")
        page.context.close()


def test_filmed_concede_and_rescue_are_entered_without_a_tap(
    open_app, standalone_site, launch_chromium, tmp_path
):
    # The film plays in real time, so it is slow enough for a busy machine that reads one frame a second.
    flags = create_camera_flags(
        tmp_path / "film.mjpeg", "KH 10S\n6H QS KD", lead_seconds=8, tail_seconds=15, time_scale=5
    )
    with launch_chromium(*flags) as chromium:
        page = open_app(browser=chromium, reduced_motion="reduce")
        start_campaign(page)
        go_offline(page, standalone_site)
        # The film starts when the camera opens, so an upload loads the scanner first.
        upload_invalid_photo(page)
        click_buttons(page, "Watch")
        page.locator(".viewfinder text", has_text="K♥").wait_for()
        page.get_by_text("A Rescue. Black loses Q♠.").wait_for()
        expect_deck_counts(page, 26, 24)
        expect(page.locator(".question")).to_have_count(0)
        page.context.close()


def test_denied_camera_is_reported(open_app, standalone_site, launch_chromium):
    with launch_chromium(FAKE_DEVICE_FLAG, "--deny-permission-prompts") as chromium:
        page = open_app(browser=chromium)
        start_campaign(page)
        go_offline(page, standalone_site)
        click_buttons(page, "Watch")
        alert = page.get_by_role("region", name="Camera").get_by_role("alert")
        expect(alert).to_contain_text("The browser may not use the camera.")
        expect(get_button(page, "Try again")).to_be_visible()
        page.context.close()
