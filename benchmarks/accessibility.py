"""Check every screen for overflowing text and WCAG 2.2 AA violations, with 40-letter names.

Usage: python -m benchmarks.accessibility [--screenshots DIRECTORY] [SCREEN_NAME_PREFIX...]
"""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import click
import httpx2
from playwright.sync_api import Page, sync_playwright

from attrition_tabletop.zones.moves import OpeningHand, Supply, Toss
from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.dealt_wars import deal_war, list_moves
from benchmarks.support.page_audit import find_overflows, find_wcag_violations, set_text_scale
from benchmarks.support.server import Server, run_server
from benchmarks.support.table_client import TableClient

NAMES = ("Wolfeschlegelsteinhausenbergerdorffwoman", "Maximiliana Montgomery-Featherstonehaugh")
VIEWPORTS = ((320, 568), (360, 640), (390, 844), (640, 360))
TEXT_SCALE_PERCENTS = (100, 200)


class Screen(NamedTuple):
    name: str
    path: str
    labels: tuple[str, ...] = ()
    """The names of the buttons that lead from `path` to this screen."""
    ready_selector: str = "h1"


def create_screens(server: Server) -> list[Screen]:
    """Create a table in each state, and return the screens that show them."""
    client = server.laptop
    finished = (
        TableClient.open_campaign(client, NAMES, chapter=4).play_moves("6H QS KD").report_results(3, -2, 5)
    )
    running = TableClient.open_campaign(client, NAMES, chapter=2).report_results(-4)
    running.play_moves("next_war 9D 9C 4H JS leave_unseen 6H QS")
    battle = TableClient.open_campaign(client, NAMES, chapter=3).play_moves("6H QS QD 5H 5S 4D JC 7D")
    rules = {"war_count": 9, "lowest_rank": 7, "layer_size": 6, "reserve_count": 20}
    variant = TableClient.open_campaign(client, NAMES, chapter=4, rules=rules, indices="swedish")
    variant.report_results(*[12, -11] * 4).play_moves("next_war 9D 9C")
    solo_setup = {"players": [{"name": NAMES[0]}, {"name": "-"}], "chapter": 1}
    solo = TableClient(client, client.post("/solo", json=solo_setup).raise_for_status().json())
    table, profile = f"/t/{running.id}", f"/profile/{running.view['players'][0]['profile']}"
    return [
        Screen("home", "/"),
        Screen("setup", "/new/campaigns", ("Your own mix",)),
        Screen("table-tap", table, ("Tap",)),
        Screen("table-photo", table, ("Photo",)),
        Screen("table-watch", table, ("Watch",)),
        Screen("table-results", table, ("Results",)),
        Screen("table-result", table, ("Results", "Enter the result", NAMES[0])),
        Screen("table-assassination", table, ("Results", "Two over Ace")),
        Screen("table-rescue", table, ("Results", "A Rescue")),
        Screen("table-chronicle", table, ("Field Manual",)),
        Screen("table-boneyard", table, ("Field Manual", "Boneyard")),
        Screen("table-hall", table, ("Field Manual", "Hall", NAMES[1])),
        Screen("table-menu", table, ("Menu",)),
        Screen("table-invite", table, ("Menu", "Invite a phone")),
        Screen("table-catch-up", table, ("Menu", "Catch up on missed turns")),
        Screen("table-abandon", table, ("Menu", "Abandon this War")),
        Screen("table-battle", f"/t/{battle.id}", ("Tap",)),
        Screen("table-variant", f"/t/{variant.id}", ("Tap",)),
        Screen("table-variant-results", f"/t/{variant.id}", ("Results",)),
        Screen("table-finished", f"/t/{finished.id}"),
        Screen("big-screen", f"{table}/screen"),
        Screen("solo-setup", "/new/solo"),
        Screen("solo-briefing", f"/t/{solo.id}"),
        Screen("solo-table", f"/t/{solo.id}", ("Close", "Clash")),
        Screen("solo-dossier", f"/t/{solo.id}", ("Dossier",)),
        Screen("profiles", "/profiles"),
        Screen("profile", profile),
        Screen("profile-hall", profile, ("Hall",)),
        Screen("profile-achievements", profile, ("Achievements",)),
        Screen("profile-backs", profile, ("Backs",)),
        Screen("manual", "/manual"),
        Screen("settings", "/settings"),
        Screen("files", "/files"),
        Screen("print", "/print"),
        *(Screen(f"print-calibration-{step}", f"/print/calibrate/{step}") for step in (1, 2, 3)),
        *create_review_screens(client),
        *create_zones_screens(client),
        *create_club_screens(client),
    ]


def create_review_screens(client: httpx2.Client) -> list[Screen]:
    seat = TableClient.open_campaign(client, NAMES)
    seat.play_moves(" ".join(list_moves(deal_war(1))))
    return [
        Screen("review-link", f"/t/{seat.id}"),
        Screen("review", f"/review/{seat.id}/1", ready_selector="main svg:not(.icon)"),
        Screen("review-puzzles", f"/puzzles/{seat.view['players'][0]['profile']}"),
    ]


def create_zones_screens(client: httpx2.Client) -> list[Screen]:
    decks = client.get("/zones-cards").raise_for_status().json()["decks"]
    setup = {"players": [{"name": name, "deck": deck} for name, deck in zip(NAMES, decks, strict=False)]}
    seat = TableClient(client, client.post("/zones", json=setup).raise_for_status().json())
    seat.apply_action(asdict(Toss(0)), asdict(OpeningHand(0)), asdict(OpeningHand(1)), asdict(Supply()))
    return [
        Screen("zones-setup", "/new/zones"),
        Screen("zones-table", f"/t/{seat.id}"),
        Screen("zones-picker", f"/t/{seat.id}", ("Play a card",)),
        Screen("zones-menu", f"/t/{seat.id}", ("Menu",)),
    ]


def create_club_screens(client: httpx2.Client) -> list[Screen]:
    players = [*NAMES, *(name[::-1].capitalize() for name in NAMES), "Ana"]
    setup = {"name": NAMES[0], "format": "swiss", "players": players}
    tournament_id = client.post("/tournaments", json=setup).raise_for_status().json()["id"]
    client.post(f"/tournaments/{tournament_id}/rounds").raise_for_status()
    match = client.get(f"/tournaments/{tournament_id}").json()["rounds"][0]["matches"][0]
    result = {"winner": match["players"][0], "margin": 12}
    client.put(f"/tournaments/{tournament_id}/matches/{match['id']}/result", json=result).raise_for_status()
    path = f"/club/{tournament_id}"
    return [
        *(Screen(f"club-{page}", f"/club/{page}") for page in ("tournaments", "seasons", "ratings", "new")),
        Screen("club-pairings", path),
        Screen("club-match", path, ("More for",)),
        Screen("club-standings", path, ("Standings",)),
        Screen("club-players", path, ("Players",)),
        Screen("club-menu", path, ("Menu",)),
        Screen("club-room", f"{path}/room"),
    ]


def open_screen(page: Page, server: Server, screen: Screen) -> None:
    page.goto("about:blank")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.build_page_link(screen.path))
    page.locator(screen.ready_selector).first.wait_for(timeout=120_000)
    for label in screen.labels:
        page.wait_for_timeout(450)  # The page drops a second click within 400 ms as a double tap.
        dialogs = page.locator("dialog[open]")
        (dialogs.last if dialogs.count() else page).get_by_role("button", name=label).last.click()
    page.wait_for_timeout(500)


def audit_screen(page: Page, screen: Screen, screenshot_directory: Path | None) -> dict[str, list[str]]:
    """Return each problem, with the conditions under which it appears."""
    conditions: dict[str, list[str]] = defaultdict(list)
    for index, (width, height) in enumerate(VIEWPORTS):
        page.set_viewport_size({"width": width, "height": height})
        theme = "dark" if index % 2 else "light"
        page.emulate_media(color_scheme="dark" if theme == "dark" else "light")
        for percent in TEXT_SCALE_PERCENTS:
            set_text_scale(page, percent)
            # axe is slow, and one viewport for each theme covers its rules.
            runs_axe = percent == 100 and index in (0, len(VIEWPORTS) - 1)
            condition = f"{width}x{height}-{percent}"
            for problem in find_overflows(page) + (find_wcag_violations(page) if runs_axe else []):
                conditions[problem].append(condition)
            if screenshot_directory:
                page.screenshot(path=screenshot_directory / f"{condition}-{screen.name}.png")
    return conditions


@click.command()
@click.argument("prefixes", nargs=-1)
@click.option("--screenshots", "screenshot_directory", type=click.Path(file_okay=False, path_type=Path))
def main(prefixes: tuple[str, ...], screenshot_directory: Path | None) -> None:
    with run_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(reduced_motion="reduce", service_workers="block")
        page.add_init_script("""if (origin !== "null") localStorage.settings ??= '{"coach": true}'""")
        screens = [screen for screen in create_screens(server) if screen.name.startswith(prefixes or "")]
        problem_count = 0
        for screen in screens:
            open_screen(page, server, screen)
            for problem, conditions in audit_screen(page, screen, screenshot_directory).items():
                problem_count += 1
                print(f"{screen.name}: {problem} ({', '.join(conditions)})", flush=True)
        print(f"{len(screens)} screens, {problem_count} problems")


if __name__ == "__main__":
    main()
