"""The solo tutorial."""

from playwright.sync_api import expect

from tests.companion_api.games.solo.clients import choose_next_move, open_solo_table
from tests.companion_api.page.features.solo.actions import (
    MANUAL_TUTORIAL_SETTINGS,
    PLAY_WAR_SCRIPT,
    read_dispatch,
)
from tests.support.page_actions import click_matching_button, navigate_to


def play_until_commander_challenges(seat):
    while not seat.view["commander"]["challenging"]:
        seat.apply_action("next_war" if seat.war["outcome"] else choose_next_move(seat.view))
    return seat


def test_autoplay_waits_until_challenge_lesson_is_dismissed(shared_server, open_page):
    seat = play_until_commander_challenges(open_solo_table(shared_server.laptop, "Captain Slow", chapter=1))
    page = open_page(shared_server, "/", settings={"tutorial": True})
    page.clock.install()
    navigate_to(page, f"/t/{seat.id}")
    lesson = page.get_by_label("Tutorial").filter(has_text="He may challenge too")
    expect(lesson).to_be_visible()
    page.clock.run_for(5000)
    expect(page.get_by_role("region", name="Controls")).to_have_attribute("aria-busy", "false")
    expect(lesson).to_be_visible()
    revision = seat.snapshot["revision"]
    assert seat.refresh_snapshot().snapshot["revision"] == revision

    with page.expect_response("**/actions"):
        click_matching_button(page, "Got it")
    assert seat.refresh_snapshot().snapshot["revision"] == revision + 1


def test_tutorial_lasts_one_war_and_restarts_after_reset(shared_server, open_page):
    seat = open_solo_table(shared_server.laptop, "Captain Again", chapter=1)
    page = open_page(
        shared_server, f"/t/{seat.id}", settings=MANUAL_TUTORIAL_SETTINGS, reduced_motion="reduce"
    )
    lesson = page.get_by_label("Tutorial")
    read_dispatch(page)
    expect(lesson).to_contain_text("You are Red")
    page.evaluate(PLAY_WAR_SCRIPT)
    click_matching_button(page, "Ask your question")
    read_dispatch(page)
    read_dispatch(page)
    expect(page.locator(".bar")).to_contain_text("War 2")
    expect(lesson).to_have_count(0)

    for name in ("Menu", "Settings", "Reset the tutorial", "Close"):
        click_matching_button(page, name)
    expect(lesson).to_contain_text("You are Red")
