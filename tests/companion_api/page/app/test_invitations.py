"""Join links and typed codes: the server-wide key, and the guest key of one table."""

import re

from playwright.sync_api import expect

from benchmarks.support.chromium import PHONE_HOST
from benchmarks.support.table_client import TableClient
from tests.support.page_actions import (
    click_buttons,
    download_file,
    enter_moves,
    expect_deck_counts,
    get_button,
)


def get_guest_code(server, seat):
    return server.laptop.get("/invitation", params={"table": seat.id}).json()["code"]


def get_guest_link(server, seat):
    return server.build_page_link(f"/t/{seat.id}", PHONE_HOST).replace(
        server.secret, get_guest_code(server, seat)
    )


def open_without_key(server, open_page, url=None):
    page = open_page(server)
    expect(get_button(page, "Invite another phone")).to_be_visible()
    page.evaluate("localStorage.removeItem('secret')")
    page.goto("about:blank")
    page.goto(url or server.build_page_link("/", PHONE_HOST).partition("?")[0])
    return page


def test_table_invitation_and_url_omit_server_key(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop)
    page = open_page(shared_server, f"/t/{seat.id}")
    click_buttons(page, "Menu", "Invite a phone")
    expect(page.locator(".invite code")).to_have_text(
        " ".join(re.findall("....", get_guest_code(shared_server, seat)))
    )
    assert shared_server.secret not in page.url + page.content()


def test_secret_is_absent_from_request_urls_referrers_and_logs(server, open_page):
    page, requests = open_page(server, "/settings"), []
    page.on("request", lambda request: requests.append(request))
    page.goto("about:blank")
    page.goto(
        server.build_page_link(
            f"/t/{TableClient.open_campaign(server.laptop).report_results(3).apply_action('next_war').id}",
            PHONE_HOST,
        )
    )
    enter_moves(page, "6H QS")
    click_buttons(page, "Field Manual")
    download_file(page, "War record")
    assert {request.resource_type for request in requests} >= {
        "document",
        "script",
        "stylesheet",
        "font",
        "image",
        "fetch",
    }
    for request in requests:
        assert server.secret not in request.url.partition("#")[0]
        assert not request.headers.get("referer")
    server.laptop.get(f"/nowhere?key={server.secret}")
    server.process.kill()
    assert server.process.stdout.read() == server.stderr_path.read_text() == ""


def test_page_url_grants_access_in_another_browser(shared_server, open_page):
    home_page = open_page(shared_server)
    expect(get_button(home_page, "Invite another phone")).to_be_visible()
    expect(
        get_button(open_without_key(shared_server, open_page, home_page.url), "Invite another phone")
    ).to_be_visible()

    guest_page = open_without_key(
        shared_server,
        open_page,
        get_guest_link(shared_server, TableClient.open_campaign(shared_server.laptop)),
    )
    expect_deck_counts(guest_page, 26, 26)
    expect_deck_counts(open_without_key(shared_server, open_page, guest_page.url), 26, 26)


def test_full_access_is_kept_after_guest_link_or_outdated_link(shared_server, open_page):
    page = open_page(shared_server)
    expect(get_button(page, "Invite another phone")).to_be_visible()
    page.goto(get_guest_link(shared_server, TableClient.open_campaign(shared_server.laptop)))
    expect_deck_counts(page, 26, 26)
    page.goto(shared_server.build_page_link("/", PHONE_HOST).replace(shared_server.secret, "a" * 20))
    page.reload()
    expect(page.get_by_role("link", name="New Campaign")).to_be_visible()


def test_guest_link_works_after_server_key_is_replaced(server, open_page):
    seat, page = TableClient.open_campaign(server.laptop), open_page(server)
    expect(get_button(page, "Invite another phone")).to_be_visible()
    server.secret = server.laptop.post("/secret").json()["secret"]
    server.laptop.headers["Authorization"] = f"Bearer {server.secret}"
    page.goto("about:blank")
    page.goto(get_guest_link(server, seat))
    enter_moves(page, "6H QS concede")
    expect_deck_counts(page, 25, 26)


def test_guest_keeps_two_tables_and_can_upgrade_to_full_access(shared_server, open_page):
    first_seat, second_seat, uninvited_seat = (
        TableClient.open_campaign(shared_server.laptop, (name, "Gus")) for name in ("Eli", "Fay", "Hal")
    )
    page = open_without_key(shared_server, open_page)
    page.get_by_label("Code or link").fill(get_guest_code(shared_server, first_seat).upper())
    click_buttons(page, "Join")
    expect(page.get_by_label("Red army")).to_contain_text("Eli")
    page.goto(get_guest_link(shared_server, second_seat))
    expect(page.get_by_label("Red army")).to_contain_text("Fay")
    page.reload()

    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("main").get_by_role("link")).to_contain_text(
        ["type it", "Fay v Gus", "Eli v Gus", "Field Manual", "Print & backup", "Settings"]
    )
    expect(page.get_by_role("main").get_by_role("link")).to_have_count(6)
    expect(page.get_by_role("button")).to_have_count(0)
    page.get_by_role("link", name="Eli v Gus").click()
    enter_moves(page, "6H QS concede")
    expect_deck_counts(page, 25, 26)

    page.goto(page.url.replace(first_seat.id, uninvited_seat.id))
    expect(page.get_by_text("This invitation is for one table.")).to_be_visible()
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="type it").click()
    page.get_by_label("Code or link").fill(shared_server.secret)
    click_buttons(page, "Join")
    expect(page.get_by_role("link", name="New Campaign")).to_be_visible()


def test_guest_has_access_to_rematch(shared_server, open_page):
    seat = TableClient.open_campaign(shared_server.laptop).report_results(3, 2, 1)
    page = open_without_key(shared_server, open_page, get_guest_link(shared_server, seat))
    click_buttons(page, "Rematch")
    enter_moves(page, "6H QS concede")
    expect_deck_counts(page, 25, 26)
