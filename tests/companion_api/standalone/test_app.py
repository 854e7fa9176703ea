"""The built app in Chromium: features offline, durability, two tabs, updates and backups."""

import shutil
import zipfile

from playwright.sync_api import expect

from benchmarks.standalone_kills import run_kill_test
from benchmarks.support.static_site import SUBPATH, start_campaign, wait_until_cached
from benchmarks.support.table_client import TableClient
from tests.support.page_actions import (
    click_buttons,
    download_file,
    enter_moves,
    expect_deck_counts,
    get_button,
    navigate_to,
)
from tests.support.pdf_reading import extract_all_text
from tests.support.standalone import go_offline

# Resolves to the name of the error, if the write fails.
WRITE_BYTES = """(count) => new Promise((resolve) => {
    const request = indexedDB.open("other");
    request.onupgradeneeded = () => request.result.createObjectStore("bytes");
    request.onsuccess = () => {
        const transaction = request.result.transaction("bytes", "readwrite");
        transaction.objectStore("bytes").put(new Uint8Array(count).map(() => 256 * Math.random()), 0);
        transaction.oncomplete = transaction.onabort = () => resolve(transaction.error?.name);
    };
})"""
# Chromium on Linux has no share sheet.
STUB_SHARE_SHEET = """() => {
    window.sharedFile = new Promise((resolve) => {
        navigator.share = async ({ files: [file] }) =>
            resolve([file.name, file.type, [...await file.bytes()]]);
    });
}"""


def test_features_work_offline_after_one_visit(open_app, standalone_site):
    page = open_app()
    go_offline(page, standalone_site)
    assert all(path.startswith(SUBPATH) for path in standalone_site.requested_paths)
    page.reload()
    start_campaign(page, ("Ζωή 🧀 婷さ한", "Ben"))
    enter_moves(page, "6H QS KD")
    expect_deck_counts(page, 26, 25)
    page.get_by_text("Results", exact=True).click()
    for label in ("Next War", "Next War", None):
        click_buttons(page, "Enter the result", "Ben", "7", *filter(None, [label]))
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    text = extract_all_text(download.value.path().read_bytes())
    assert "Ζωή" in text and "婷さ한" in text

    navigate_to(page, "/new/zones")
    assert "xl/workbook.xml" in zipfile.ZipFile(download_file(page, "Template")).namelist()
    assert download_file(page, "Print the starter decks").read_bytes().startswith(b"%PDF")
    for path, text in (
        ("/new/solo", "Marcel"),
        ("/profiles", "Ben"),
        ("/manual", "Challenges and Reinforcements"),
    ):
        navigate_to(page, path)
        expect(page.locator("body")).to_contain_text(text)
        assert page.evaluate(
            "Promise.all([...document.images].map((image) => image.decode())).then(() => true)"
        )

    navigate_to(page, "/files")
    click_buttons(page, "Download the kit")
    expect(page.get_by_text("needs the internet")).to_be_visible()
    standalone_site.is_online = True
    assert "deck.pdf" in zipfile.ZipFile(download_file(page, "Download the kit")).namelist()


def test_killed_tab_loses_no_acknowledged_step(browser, standalone_site):
    with browser.new_context() as context:
        result = run_kill_test(context, standalone_site.url, kill_count=2)
    assert result.acknowledged_count >= 4
    assert result.lost_count == 0


def test_two_tabs_share_one_table(open_app):
    start_campaign(first := open_app())
    second = open_app(first.url.partition("#")[2], context=first.context)
    enter_moves(second, "KH")
    enter_moves(first, "3S concede")
    expect_deck_counts(second, 26, 25)


def test_full_quota_refuses_the_tap_and_keeps_the_game(open_app, standalone_site):
    page = open_app(service_workers="block")
    session, origin = page.context.new_cdp_session(page), standalone_site.url.removesuffix(SUBPATH)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 4_000_000})
    start_campaign(page)
    enter_moves(page, "KH 3S")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium checks the quota again only when a write exceeds its cached allowance.
    assert page.evaluate(WRITE_BYTES, 5_000_000) == "QuotaExceededError"
    click_buttons(page, "Concede")
    expect(page.get_by_text("Free some space")).to_be_visible()
    expect_deck_counts(page, 25, 25)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    enter_moves(page, "concede")
    page.reload()
    page.locator(".pad").wait_for()
    expect_deck_counts(page, 26, 25)


def test_update_during_a_war_waits_for_the_tab_and_keeps_the_game(open_app, standalone_site, tmp_path):
    start_campaign(page := open_app())
    enter_moves(page, "KH")
    wait_until_cached(page)
    standalone_site.directory = shutil.copytree(standalone_site.directory, tmp_path / "update")
    index, worker = (
        standalone_site.directory / name for name in ("index.html", "standalone-service-worker.js")
    )
    index.write_text(index.read_text("utf-8").replace("<body>", "<body data-updated>"), "utf-8")
    worker.write_text(
        worker.read_text("utf-8").replace('"index.html", "revision": "', '"index.html", "revision": "2'),
        "utf-8",
    )
    page.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
    }""")
    enter_moves(page, "3S concede")
    context, path = page.context, page.url.partition("#")[2]
    page.goto(standalone_site.url.removesuffix(SUBPATH))
    page.evaluate(f"""async () => {{
        const registration = await navigator.serviceWorker.getRegistration("{SUBPATH}");
        while (registration.waiting) await new Promise((done) => setTimeout(done, 50));
    }}""")
    updated = open_app(path, context=context)
    updated.locator("body[data-updated] .pad").wait_for()
    expect_deck_counts(updated, 26, 25)


def test_phone_and_laptop_exchange_backups_without_duplicates(open_app, laptop, tmp_path):
    TableClient.open_campaign(laptop, ("ana", "Cy")).report_results(3)
    start_campaign(page := open_app(service_workers="block"))
    navigate_to(page, "/")
    expect(page.get_by_label("Backup reminder")).to_be_visible()
    navigate_to(page, "/files")
    for new_count in (1, 0):
        backup = download_file(page, "Save a backup").read_bytes()
        assert laptop.post("/backup", content=backup).json()["new_or_further"] == new_count
        (path := tmp_path / f"{new_count}.backup").write_bytes(laptop.get("/backup").content)
        page.get_by_label("Restore a backup").set_input_files(path)
        expect(page.get_by_text(f"Restored {new_count} table")).to_be_visible()
    assert len(laptop.get("/profiles").json()) == 3

    page.evaluate(STUB_SHARE_SHEET)
    click_buttons(page, "Save a backup")
    name, media_type, content = page.evaluate("sharedFile")
    assert (name.endswith(".backup.txt"), media_type) == (True, "text/plain")
    assert laptop.post("/backup", content=bytes(content)).json()["tables"] == 2
    expect(get_button(page, "Replace the secret")).to_have_count(0)
