"""The size and origin of the first page load, and offline loading through the service worker."""

import pytest
from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.support.page_actions import get_button


@pytest.mark.parametrize("is_table_route", [False, True])
def test_first_page_load_is_under_300_kb_and_same_origin(shared_server, open_page, is_table_route):
    page = open_page(
        shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}" if is_table_route else "/"
    )
    expect(get_button(page, "Undo" if is_table_route else "Invite another phone")).to_be_visible()
    page.evaluate("Promise.all([document.fonts.ready, ...[...document.images].map(image => image.decode())])")
    entries = page.evaluate(
        "performance.getEntries().filter(entry => entry.decodedBodySize).map(entry => entry.toJSON())"
    )
    decoded_bytes = sum(entry["decodedBodySize"] for entry in entries)
    print(decoded_bytes, "bytes;", sum(entry["transferSize"] for entry in entries), "sent")
    assert decoded_bytes < 300_000
    assert all(entry["name"].startswith("https://laptop.test:") for entry in entries)


def test_page_installs_and_opens_offline_with_trusted_certificate(server, open_page, launch_chromium):
    with launch_chromium("--ignore-certificate-errors") as chromium:
        page = open_page(server, browser=chromium, service_workers="allow")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.reload()
        expect(get_button(page, "Invite another phone")).to_be_visible()
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
        server.process.kill()
        page.reload()
        expect(page.get_by_text("The laptop is out of reach")).to_be_visible()
