"""The screen wake lock and audio playback, which browsers allow only during a user gesture."""

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import enter_moves, get_button, navigate_to

# WebKit grants the first lock only during a gesture.
GESTURE_ONLY_WAKE_LOCK_SCRIPT = """
    window.locks = [];
    navigator.wakeLock.request = async () => {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        locks.push({ released: false, release() { this.released = true; } });
        return locks.at(-1);
    };
"""


def test_wake_lock_is_requested_on_click_when_none_is_held(shared_server, open_page):
    page = open_page(shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}")
    page.add_init_script(GESTURE_ONLY_WAKE_LOCK_SCRIPT)
    page.reload()
    enter_moves(page, "6H QS concede")
    assert page.evaluate("locks.map((lock) => lock.released)") == [False]
    page.evaluate("locks[0].release()")
    enter_moves(page, "7H")
    assert page.evaluate("locks.map((lock) => lock.released)") == [True, False]


def test_audio_resumes_on_click_and_wake_lock_lasts_until_war_ends(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, "/settings", settings={"sound": True})
    page.evaluate(
        """() => {
            window.calls = [];
            AudioContext.prototype.resume = () => calls.push(window.event?.type);
            navigator.wakeLock.request = async () =>
                calls.push("lock") && { release: () => calls.push("release") };
        }"""
    )
    navigate_to(page, f"/t/{seat.id}")
    enter_moves(page, "6H")
    seat.refresh_snapshot().apply_action("abandon")
    expect(get_button(page, "Next War")).to_be_visible()
    expect(page.locator("html")).to_have_js_property("ownerDocument.defaultView.calls.length", 3)
    assert sorted(page.evaluate("calls")) == ["click", "lock", "release"]
