"""Progress through the solo story: chapters, briefings and resuming."""

from playwright.sync_api import expect

from attrition_tabletop import CHAPTERS, story
from tests.companion_api.games.solo.clients import open_solo_table
from tests.companion_api.page.features.solo.actions import (
    MANUAL_TUTORIAL_SETTINGS,
    PLAY_WAR_SCRIPT,
    read_dispatch,
)
from tests.support.page_actions import (
    click_matching_button,
    expect_deck_counts,
    find_accessibility_violations,
)


def test_twelve_wars_with_virtual_cards_unlock_custom_campaigns(shared_server, open_page):
    page = open_page(shared_server, "/new/solo", settings=MANUAL_TUTORIAL_SETTINGS, reduced_motion="reduce")
    page.get_by_label("Your name").fill("Captain Twelve")
    expect(page.get_by_role("button", name="Custom Campaign")).to_be_disabled()
    click_matching_button(page, "Take command")
    clicked_labels = set()
    for chapter in CHAPTERS:
        for war_number in (1, 2, 3):
            assert read_dispatch(page)[-1] == story.war_briefing(chapter.number, war_number).title
            expect(page.get_by_label("Tutorial")).to_have_count(int((chapter.number, war_number) == (1, 1)))
            clicked_labels.update(page.evaluate(PLAY_WAR_SCRIPT))
            expect(page.get_by_role("button", name="Undo")).to_have_count(0)
            click_matching_button(page, "Ask your question")
            titles = read_dispatch(page)
            assert titles[0] == story.testimony(chapter.number, war_number).title
    assert titles[-1] == "The file is closed"
    assert clicked_labels == {"Clash", "Challenge", "Concede", "Continue", "Pick"}

    expect(page.get_by_role("button", name="Custom Campaign")).to_have_attribute("aria-pressed", "true")
    for name in ("Lorenzo", "Bastien", "Sir Edmund"):
        page.locator("form").get_by_role("button", name=f"{name} ·").click()
    page.get_by_label("Total War").check()
    assert find_accessibility_violations(page) == []
    click_matching_button(page, "Take command")
    assert read_dispatch(page) == ["Manoeuvres", "Lorenzo di Taleggio"]
    expect(page.locator(".bar")).to_contain_text("Total War")
    assert find_accessibility_violations(page) == []


def test_big_screen_navigates_to_next_chapter(shared_server, open_page):
    seat = open_solo_table(shared_server.laptop, "Captain Wide", chapter=1, cards="real").report_results(
        3, -2, 5
    )
    big_screen = open_page(shared_server, f"/t/{seat.id}/screen", is_laptop=True)
    page = open_page(shared_server, f"/t/{seat.id}")
    click_matching_button(page, "Ask your question")
    read_dispatch(page)
    expect(big_screen.locator(".bar")).to_contain_text(CHAPTERS[1].title)
    assert big_screen.url.endswith(f"{page.url.partition('#')[2]}/screen")


def test_returning_player_can_resume_unfinished_campaign(shared_server, open_page):
    open_solo_table(shared_server.laptop, "Captain Back", chapter=1, cards="real").report_results(
        3
    ).play_moves("next_war AH 9S")
    open_solo_table(shared_server.laptop, "Captain Other", chapter=1)
    page = open_page(shared_server, "/new/solo", settings={"soloName": "Captain Back"})
    page.get_by_role("link", name="Continue Chapter I · War 2 of 3").click()
    expect_deck_counts(page, 26, 25)


def test_briefing_reopens_after_reload_only_if_unfinished(shared_server, open_page):
    seat = open_solo_table(shared_server.laptop, "Captain Reload", chapter=1)
    page = open_page(shared_server, f"/t/{seat.id}", reduced_motion="reduce")
    click_matching_button(page, "Close")
    page.reload()
    assert read_dispatch(page)[0] == "The Witness Wheels"
    page.reload()
    expect(page.get_by_role("button", name="Clash")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
