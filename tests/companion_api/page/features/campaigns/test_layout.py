"""The layout and animations of the table screen in small viewports."""

import pytest
from playwright.sync_api import expect

from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.table_client import TableClient
from tests.support.page_actions import click_buttons, enter_moves, get_button, wait_until_idle


def get_board_overflow(page):
    page.evaluate("document.fonts.ready")
    return page.locator(".board").evaluate("(board) => board.scrollHeight - board.clientHeight")


def test_suits_have_distinct_shapes_and_keypad_fits_small_viewport(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).play_moves("6H QS")
    page = open_page(
        shared_server, f"/t/{seat.id}", viewport={"width": 320, "height": 560}, settings={"leftHanded": True}
    )
    for name in ("2 of Hearts", "Ace of Diamonds", "Concede"):
        expect(get_button(page, name)).to_be_in_viewport(ratio=1)
    assert get_button(page, "Concede").bounding_box()["x"] < get_button(page, "Undo").bounding_box()["x"]
    mask_script = "[...document.querySelectorAll('.pip')].map(pip => getComputedStyle(pip).maskImage)"
    assert {mask_url[-7:-2] for mask_url in page.evaluate(mask_script)} == {"H.svg", "D.svg", "S.svg"}


def test_lessons_coach_and_scoreboard_fit_360_by_560(shared_server, open_page):
    page = open_page(
        shared_server,
        f"/t/{TableClient.open_campaign(shared_server.laptop, chapter=2).id}",
        viewport={"width": 360, "height": 560},
        settings={"tutorial": True, "coach": True},
        reduced_motion="reduce",
    )
    wait_until_idle(page)
    for moves in ("", "6H QS", "QD", "4H JS"):
        enter_moves(page, moves)
        expect(page.locator(".lesson")).to_be_visible()
        for input_mode in ("Photo", "Results", "Tap"):
            click_buttons(page, input_mode)
            assert get_board_overflow(page) == 0, (moves, input_mode)


@pytest.mark.parametrize("height", [580, 640])
def test_result_and_last_turn_fit_small_viewport(shared_server, open_page, height):
    seat = TableClient.open_campaign(shared_server.laptop, (f"Anastasia {height}", f"Benedict {height}"))
    for event in deal_campaign_events(1):
        if seat.apply_action(event).war["outcome"]:
            break
    page = open_page(shared_server, f"/t/{seat.id}", viewport={"width": 360, "height": height})
    expect(page.locator(".outcome .honours")).to_have_count(2)
    expect(page.locator(".field-of-battle .cards")).to_be_visible()
    assert get_board_overflow(page) == 0


@pytest.mark.parametrize("height", [640, 700, 780])
def test_flip_animation_of_last_cards_completes(shared_server, open_page, height):
    seat = (
        TableClient.open_campaign(shared_server.laptop)
        .apply_action({"type": "resync", "red": 1})
        .play_moves("4H")
    )
    page = open_page(shared_server, f"/t/{seat.id}", viewport={"width": 360, "height": height})
    enter_moves(page, "JS")
    expect(get_button(page, "Next War")).to_be_visible()
    # An animation that is restarted is cancelled first, which rejects its promise.
    page.locator(".felt").evaluate(
        "(element) => Promise.all(element.getAnimations({subtree: true}).map(({finished}) => finished))"
    )
    box = page.locator(".black .facing").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(5 / 7, abs=0.02)


@pytest.mark.parametrize(("reduced_motion", "is_animated"), [("no-preference", True), ("reduce", False)])
def test_clash_animation_does_not_block_input_and_respects_reduced_motion(
    shared_server, open_page, reduced_motion, is_animated
):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(
        shared_server,
        f"/t/{seat.id}",
        reduced_motion=reduced_motion,
        settings={"speed": "slow", "sound": True},
    )
    enter_moves(page, "6H QS")
    duration = page.locator(".pikeman").first.evaluate(
        "element => getComputedStyle(element).animationDuration"
    )
    assert (duration != "0s") == is_animated
    assert page.evaluate("document.querySelector('.dock').getAnimations({subtree: true}).length") == 0
    enter_moves(page, "concede")
