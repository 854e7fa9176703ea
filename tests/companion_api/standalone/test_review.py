"""The analysis engine in the built app, where numpy has 32-bit indices and no `numpy.random`."""

from playwright.sync_api import expect

from tests.companion_api.careers.test_reviews import compute_review, play_short_war
from tests.support.page_actions import navigate_to


def test_review_equals_that_of_the_laptop(open_app, laptop, tmp_path):
    table = play_short_war(laptop)
    (backup_path := tmp_path / "war.backup").write_bytes(laptop.get("/backup").content)
    decisions = compute_review(table)[-1]["review"]["decisions"]
    page = open_app("/files", service_workers="block")
    page.get_by_label("Restore a backup").set_input_files(backup_path)
    page.get_by_text("Restored 1 table").wait_for()
    navigate_to(page, f"/review/{table.id}/1")
    page.get_by_role("button", name="All decisions").click()
    expect(page.locator(".decisions li")).to_contain_text([decision["reason"] for decision in decisions])
