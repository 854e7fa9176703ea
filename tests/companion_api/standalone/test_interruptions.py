"""The built app on a slow link, without a link, and after the phone has slept."""

from benchmarks.support.static_site import start_campaign
from tests.support.card_photos import photograph_cards
from tests.support.page_actions import click_buttons, enter_moves, expect_deck_counts, get_button
from tests.support.standalone import select_photo

FAKE_CAMERA_FLAGS = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
COUNT_FRAMES = """() => {
    window.frameCount = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...options) {
        frameCount += Boolean(message.target?.endsWith("/frames"));
        postMessage.call(this, message, ...options);
    };
}"""
WAIT_FOR_FRAMES = """async () => {
    for (frameCount = 0; frameCount < 2; ) await new Promise((done) => setTimeout(done, 50));
}"""


def limit_link(session, kilobits_per_second):
    """A rate of None is unlimited."""
    rate = kilobits_per_second * 125 if kilobits_per_second else -1
    conditions = {"offline": False, "latency": 300, "downloadThroughput": rate, "uploadThroughput": rate}
    session.send("Network.emulateNetworkConditions", conditions)


def test_slow_link_delays_only_the_part_that_is_downloading(open_app, standalone_site):
    page = open_app(None, service_workers="block")
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    limit_link(session, 400)
    with page.expect_worker() as event:
        page.goto(standalone_site.url)
    page.get_by_role("link", name="New Campaign").wait_for()
    assert event.value.evaluate("self.runtime === undefined")
    limit_link(session, None)
    start_campaign(page)

    standalone_site.is_online = False
    click_buttons(page, "Photo")
    select_photo(page, photograph_cards("6H QS"))
    page.get_by_text("needs the internet the first time").wait_for()

    standalone_site.is_online = True
    limit_link(session, 400)
    select_photo(page, photograph_cards("6H QS"))
    click_buttons(page, "Tap")
    enter_moves(page, "KH 3S concede")
    expect_deck_counts(page, 26, 25)
    assert event.value.evaluate("runtime.pyodide.runPython(\"'numpy' not in __import__('sys').modules\")")


def test_camera_and_taps_work_after_sleep(open_app, launch_chromium):
    with launch_chromium(*FAKE_CAMERA_FLAGS) as chromium:
        page = open_app(browser=chromium, service_workers="block")
        start_campaign(page)
        enter_moves(page, "KH")
        page.evaluate(COUNT_FRAMES)
        click_buttons(page, "Watch")
        page.evaluate(WAIT_FOR_FRAMES)

        # A sleeping phone ends the camera's track, and freezes the page with its worker.
        page.evaluate("document.querySelector('video').srcObject.getVideoTracks()[0].stop()")
        session = page.context.new_cdp_session(page)
        session.send("Page.setWebLifecycleState", {"state": "frozen"})
        session.send("Page.setWebLifecycleState", {"state": "active"})
        page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
        page.wait_for_selector("video")
        page.evaluate(WAIT_FOR_FRAMES)
        assert page.evaluate("document.querySelector('video').srcObject.active")

        get_button(page, "Tap").click()
        enter_moves(page, "3S concede")
        expect_deck_counts(page, 26, 25)
        page.context.close()
