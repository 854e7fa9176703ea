"""A whole War, entered by tapping, in Chromium, Firefox and WebKit."""

import base64

import pytest

from tests.support.card_photos import photograph_cards
from tests.support.engines import open_chromium_tab, open_firefox_tab, open_webkit_tab
from tests.support.page_actions import MOVE_LABELS, get_card_label

# Black loses a Clash, a Challenge and six Battles of four cards each.
WAR_MOVES = """
    QD 10S concede
    9D QS KD
    3H 3C 9H 3S leave_unseen
    4H 4C 10H 4S leave_unseen
    5H 5C JH 5S leave_unseen
    6H 6C QH 6S leave_unseen
    7H 7C KH 7S leave_unseen
    8H 8C AH 8S leave_unseen
"""
RESULT_XPATH = "//section[@aria-label='Result']/h2"
EXPECTED_RESULT = "Ana wins War 1, with 26 cards left"
# The double-tap filter reads `timeStamp`. WebDriver cannot add an earlier listener to change it.
PREPARE_PAGE_SCRIPT = """() => {
    let readCount = 0;
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => 1000 * ++readCount });
    window.scriptErrors = [];
    addEventListener("error", ({ message }) => scriptErrors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => scriptErrors.push(String(reason)));
}"""
SELECT_PHOTO_SCRIPT = """(content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], "photo.jpg"));
    const input = document.querySelector(".photo-buttons input");
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
}"""


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def engine(request):
    return request.param


@pytest.fixture
def tab(engine, request, tmp_path_factory):
    if engine == "chromium":
        tab_context = open_chromium_tab(request.getfixturevalue("browser"))
    else:
        open_tab = {"firefox": open_firefox_tab, "webkit": open_webkit_tab}[engine]
        tab_context = open_tab(tmp_path_factory.mktemp(engine))
    with tab_context as tab:
        yield tab


def start_campaign(tab):
    tab.evaluate(PREPARE_PAGE_SCRIPT)
    tab.click("//a[contains(., 'New Campaign')]")
    for position, name in enumerate(["Ana", "Ben"], start=1):
        tab.type_text(f"(//input[@placeholder='Name'])[{position}]", name)
    tab.click("//button[@type='submit'][not(@disabled)]")


def enter_photo(tab, codes):
    tab.click("//button[normalize-space()='Photo']")
    tab.wait_for_element("//*[contains(@class, 'photo-buttons')]")
    tab.evaluate(SELECT_PHOTO_SCRIPT, base64.b64encode(photograph_cards(" ".join(codes))).decode())
    tab.wait_for_element("//button[normalize-space()='Concede']")
    tab.click("//button[normalize-space()='Tap']")


def finish_war(tab, moves):
    for move in moves:
        label = MOVE_LABELS.get(move) or get_card_label(move)
        tab.click(
            "//section[@aria-label='Controls'][@aria-busy='false']"
            f"//button[not(@disabled)][@aria-label='{label}' or normalize-space()='{label}']"
        )
    assert read_result(tab) == EXPECTED_RESULT
    assert tab.evaluate("() => scriptErrors") == []


def read_result(tab):
    tab.wait_for_element(RESULT_XPATH)
    return tab.evaluate("() => document.querySelector('.outcome h2').textContent")


def test_war_is_played_and_saved_offline_in_standalone_app(standalone_site, engine, tab):
    tab.open_url(standalone_site.url)
    tab.wait_until(
        lambda: tab.evaluate("() => navigator.serviceWorker.controller !== null"),
        "the service worker",
    )
    standalone_site.is_online = False
    tab.reload()
    start_campaign(tab)
    moves = WAR_MOVES.split()
    # The iPhone's engine also runs the scanner, on the first Clash. Chromium does so in other tests.
    if engine == "webkit":
        enter_photo(tab, moves[:2])
        del moves[:2]
    finish_war(tab, moves)
    tab.reload()
    assert read_result(tab) == EXPECTED_RESULT


def test_war_is_played_and_saved_on_server(server, tab):
    tab.open_url(server.build_page_link())
    start_campaign(tab)
    finish_war(tab, WAR_MOVES.split())
    tab.reload()
    assert read_result(tab) == EXPECTED_RESULT
