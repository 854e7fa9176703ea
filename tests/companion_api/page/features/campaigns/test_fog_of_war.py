"""What the page receives and shows under Fog of War."""

import re

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, enter_moves, get_button

RECORD_RESPONSES_SCRIPT = """
    window.received = "";
    const originalFetch = fetch;
    window.fetch = async (...request) => {
        const response = await originalFetch(...request);
        const recorder = new WritableStream({ write: (text) => { received += text } });
        response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(recorder).catch(() => {});
        return response;
    };
"""


def test_joining_client_receives_no_casualties(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, ("Una", "Vic"), chapter=3).play_moves(
        "7H QS concede 2D AC"
    )
    page = open_page(shared_server, f"/t/{seat.id}", settings={"coach": True})
    page.add_init_script(RECORD_RESPONSES_SCRIPT)
    page.reload()
    expect(page.locator(".key:not([aria-disabled])")).to_have_count(26)
    enter_moves(page, "5H KS")
    expect(page.locator(".key:not([aria-disabled])")).to_have_count(25)
    expect(page.get_by_label("Coach")).to_have_count(0)
    click_buttons(page, "Field Manual")
    for name in ("Chronicle", "Boneyard", "Hall"):
        click_buttons(page, name)
        expect(page.get_by_role("dialog")).to_contain_text("sealed until this War ends")
    received = re.sub(r'"playable":\[.*?\]', "", page.evaluate("received"))
    assert '"5H"' in received
    assert not re.search('"(7H|QS|2D|AC)"|7♥|A♣', received)


def test_big_screen_clears_resolved_turn(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, chapter=3).play_moves("6H QS")
    page = open_page(shared_server, f"/t/{seat.id}/screen", is_laptop=True, settings={"autoplay": False})
    expect(page.locator(".facing")).to_have_count(2)
    seat.apply_action("concede")
    expect(page.locator(".headline")).to_contain_text("Red loses")
    expect(page.locator(".facing")).to_have_count(0)


def test_result_can_be_changed_but_not_undone(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop, chapter=3).play_moves("6H QS concede")
    page = open_page(shared_server, f"/t/{seat.id}", settings={"way": "results"})
    click_buttons(page, "Enter the result")
    expect(page.get_by_role("dialog")).to_contain_text("cannot be resumed")
    click_buttons(page, "Ana", "7")
    expect(get_button(page, "Next War")).to_be_visible()
    expect(get_button(page, "Undo")).to_be_disabled()
    click_buttons(page, "Change the result", "Ben", "9")
    expect(page.get_by_role("heading", name="Ben wins War 1, with 9 cards left")).to_be_visible()
