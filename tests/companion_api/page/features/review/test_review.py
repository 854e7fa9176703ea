"""The review screen, the profile's accuracy and the puzzles."""

from playwright.sync_api import expect

from tests.companion_api.careers.test_reviews import compute_review, play_short_war
from tests.support.page_actions import click_buttons, find_accessibility_violations, navigate_to


def test_war_is_reviewed_and_its_mistakes_become_puzzles(shared_server, open_page):
    table = play_short_war(shared_server.laptop, ("Reviewed Red", "Reviewed Black"))
    page = open_page(shared_server, f"/t/{table.id}")
    page.get_by_role("link", name="Review this War").click()
    expect(page.get_by_role("img", name="The chance of Reviewed Red")).to_be_visible()
    errors = [decision for decision in compute_review(table)[-1]["review"]["decisions"] if decision["cost"]]
    expect(page.locator(".decisions li")).to_have_count(len(errors))
    assert not find_accessibility_violations(page)
    page.locator(".decisions button").first.click()
    expect(page.get_by_role("dialog", name=f"Turn {errors[0]['turn']}")).to_contain_text(errors[0]["reason"])
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)

    side = max(errors, key=lambda decision: decision["cost"])["side"]
    mistakes = [decision for decision in errors if decision["side"] == side and decision["cost"] >= 0.1]
    navigate_to(page, f"/profile/{table.view['players'][side == 'black']['profile']}")
    page.get_by_role("link", name="from your mistakes").click()
    expect(page.get_by_text(f"0 of {len(mistakes)} solved")).to_be_visible()
    for mistake in mistakes:
        click_buttons(page, "Concede" if mistake["challenged"] else "Challenge")
        expect(page.get_by_role("heading", name="Right")).to_be_visible()
        click_buttons(page, "Next puzzle")
    page.reload()
    expect(page.get_by_text("You have solved them all.")).to_be_visible()
