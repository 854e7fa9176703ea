"""Solo Campaigns through the API: the commander's decisions, virtual cards and the story."""

import gzip
import json
import re

import pytest

from attrition_tabletop import COMMANDERS, read_war
from benchmarks.support.table_client import TableClient
from tests.companion_api.games.solo.clients import (
    choose_next_move,
    finish_chapters,
    open_solo_table,
    play_war,
    request_table,
)

CARD_PATTERN = re.compile(r'"((?:10|[2-9JQKA])[HDCS])"')


def open_war_against_matthias(client):
    """Matthias challenges against a Four and concedes to an Ace, for every seed."""
    return open_solo_table(client, chapter=1, cards="real").report_results(3).apply_action("next_war")


def test_commander_concedes_in_the_players_action(laptop):
    seat = open_war_against_matthias(laptop).play_moves("AH 9S")
    assert (seat.view["orders_aloud"], seat.war["phase"]) == ("Matthias concedes.", "clash")
    assert seat.war["boneyard"]["cards"] == ["9S"]
    assert seat.apply_action("concede").war["turn"] == 2


def test_player_cannot_override_the_commanders_decision(laptop):
    seat = open_war_against_matthias(laptop)
    assert "concedes that Clash" in seat.post_action("AH", "9S", "KC").json()["detail"]
    assert seat.apply_action("AH", "9S").war["turn"] == 2
    seat.play_moves("4H 3S")
    assert seat.war["prompt"] == "Matthias challenges: turn his top card."
    assert "cannot concede for him" in seat.post_action("concede").json()["detail"]
    assert seat.apply_action("KC").view["commander"]["expression"] == "pleased"


def test_undo_does_not_change_the_commanders_decision(laptop):
    seat = open_solo_table(laptop, chapter=1, cards="real").report_results(3, 3).apply_action("next_war")
    for first, second in (("QH", "9S"), ("9D", "9C")):
        seat.apply_action(first)
        decisions = set()
        for _ in range(12):
            decisions.add(seat.apply_action(second).view["orders_aloud"])
            seat.undo()
        assert len(decisions) == 1
        seat.undo()
    assert re.fullmatch("Bastien picks your (left|middle|right) card.", decisions.pop())


def test_virtual_war_has_a_record_that_replays(laptop):
    seat = open_solo_table(laptop, chapter=1)
    play_war(seat)
    war = read_war(laptop.get(f"/campaigns/{seat.id}/wars/1/record").text)
    assert (war.outcome.margin, war.unknown) == (seat.war["outcome"]["margin"], (0, 0))
    assert seat.post_action("draw").status_code == 422
    assert seat.apply_action("next_war").apply_action("draw").view["commander"]["key"] == "matthias"


def test_virtual_table_rejects_undo_and_chosen_cards(laptop):
    seat = open_solo_table(laptop, chapter=1)
    deal = {"type": "deal", "red": [], "black": []}
    for event in (
        "AH",
        deal,
        {"type": "result", "winner": "red", "cards_left": 26},
        "swap_colours",
        "reinforce",
    ):
        assert seat.post_action(event).status_code == 422
    assert not seat.apply_action("draw").snapshot["can_undo"]
    assert seat.post_step(f"/tables/{seat.id}/undo").status_code == 422
    assert open_solo_table(laptop, chapter=1, cards="real").post_action("draw").status_code == 422


def test_no_view_names_a_card_before_it_is_turned(laptop):
    for view in play_war(open_solo_table(laptop, chapter=1)):
        war = view["war"]
        shown = {*war["field"]["cards"], *war["field"]["hidden"], *war["boneyard"]["cards"]}
        # `playable` is sorted, so it does not reveal the deck order.
        war.pop("playable")
        assert set(CARD_PATTERN.findall(json.dumps(view))) <= shown
        assert "salt" not in json.dumps(view)


def test_virtual_decks_are_unchanged_by_a_restart_or_a_restore(open_laptop, tmp_path):
    with open_laptop(tmp_path / "one") as client:
        seat = open_solo_table(client, chapter=1)
        for _ in range(5):
            seat.apply_action(choose_next_move(seat.view))
        backup = client.get("/backup").content
    endings = []
    for directory in ("one", "two"):
        with open_laptop(tmp_path / directory) as seat.client:
            seat.client.post("/backup", content=backup).raise_for_status()
            endings.append(play_war(seat.refresh_snapshot()))
    assert endings[0] == endings[1]
    assert b'"deal"' in gzip.decompress(backup)


def test_phone_cannot_download_the_backup(shared_server):
    assert shared_server.phone.get("/backup").status_code == 403


def test_limited_reserves_applies_only_to_the_player(laptop):
    finish_chapters(laptop, 1)
    assert [player["reserves"] for player in open_solo_table(laptop, chapter=2).view["players"]] == [5, None]


def test_sealed_remark_is_shown_with_its_turn_and_after_the_war(laptop):
    profile = finish_chapters(laptop, 2)
    seat = open_solo_table(laptop, chapter=3, cards="real")
    dossier = laptop.get(f"/story/dossiers/matthias?profile={profile}").json()
    line = seat.play_moves("4H 3S KC").view["commander"]["line"]
    assert line
    assert seat.refresh_snapshot().view["commander"] == seat.view["commander"] | {
        "line": None,
        "expression": "calm",
    }
    assert seat.play_moves("AH 9S").view["orders_aloud"] == "Matthias concedes."
    assert "concede" not in json.dumps(seat.refresh_snapshot().view)
    assert laptop.get(f"{seat.path}/remarks").json() == []
    assert laptop.get(f"/story/dossiers/matthias?profile={profile}").json() == dossier
    remarks = laptop.get(f"{seat.report_results(4).path}/remarks").json()
    assert [(remark["turn"], remark["line"] == line) for remark in remarks] == [
        (0, False),
        (1, True),
        (None, False),
    ]


def test_sealed_batch_error_does_not_identify_the_dead_card(laptop):
    finish_chapters(laptop, 2)
    seat = open_solo_table(laptop, chapter=3, cards="real").play_moves("AH 9S")
    dead, alive = (seat.post_action("AH", card, "3S") for card in ("9S", "9C"))
    assert (dead.status_code, dead.json()) == (422, alive.json())


def test_commander_cannot_count_a_sealed_boneyard(laptop):
    finish_chapters(laptop, 4)
    for has_fog, phase in ((False, "challenge"), (True, "clash")):
        commanders = ["matthias", "marcel", "edmund"]
        seat = open_solo_table(laptop, cards="real", commanders=commanders, modifiers={"fog_of_war": has_fog})
        for card in ("3S", "3C", "4S", "4C", "5S", "5C", "6S", "6C", "7S", "7C"):
            seat.apply_action("AH", card)
        assert seat.play_moves("JH 8S").war["phase"] == phase


def test_finished_chapter_unlocks_the_next_even_if_lost(laptop):
    assert "finished Chapter I," in request_table(laptop, chapter=2).json()["detail"]
    profile = finish_chapters(laptop, 1, margins=(-1, -1, -1))
    story = laptop.get(f"/story?profile={profile}").json()
    assert [chapter["open"] for chapter in story["chapters"]] == [True, True, False, False]
    assert request_table(laptop, chapter=2).status_code == 201
    assert request_table(laptop, "Ben", chapter=2).status_code == 422


def test_custom_campaign_requires_the_finished_story_and_three_commanders(laptop):
    finish_chapters(laptop, 3)
    assert "finished Chapter IV" in request_table(laptop).json()["detail"]
    finish_chapters(laptop, 4)
    assert "three different" in request_table(laptop, commanders=["edmund"] * 3).json()["detail"]
    assert (
        open_solo_table(laptop, commanders=["edmund", "marcel", "lorenzo"]).view["pages"][-1]["commander"]
        == "edmund"
    )


def test_testimony_is_unlocked_by_its_war_and_locked_by_undo(laptop):
    seat = open_solo_table(laptop, chapter=1, cards="real")
    profile = seat.view["players"][0]["profile"]

    def count_unlocked():
        dossier = laptop.get(f"/story/dossiers/marcel?profile={profile}").json()
        return len(laptop.get(f"/story/pages?profile={profile}").json()), len(dossier["records"])

    assert [page["kind"] for page in seat.view["pages"]] == ["setting", "chapter", "briefing"]
    assert (seat.apply_action("abandon").view["pages"], count_unlocked()) == ([], (0, 1))
    assert [page["kind"] for page in seat.report_results(-4).view["pages"]] == ["testimony"]
    assert count_unlocked() == (4, 3)
    seat.undo()
    assert count_unlocked() == (0, 1)


@pytest.mark.parametrize(
    ("key", "fought", "beaten"), [("marcel", 2, 2), ("matthias", 1, 0), ("lorenzo", 1, 0)]
)
def test_each_war_counts_against_its_own_commander(laptop, key, fought, beaten):
    commander = laptop.get(f"/story/dossiers/{key}?profile={finish_chapters(laptop, 2)}").json()["commander"]
    assert (commander["fought"], commander["beaten"]) == (fought, beaten)


def test_next_chapter_is_listed_with_its_own_label(laptop):
    seat = open_solo_table(laptop, chapter=1, cards="real").report_results(3, -2, 5)
    sequel_id = laptop.post(f"/tables/{seat.id}/sequel").json()["table"]
    assert [(row["id"], row["status"]) for row in laptop.get("/tables").json()] == [
        (sequel_id, "Chapter II · War 1 of 3")
    ]
    history = laptop.get(f"/profiles/{seat.view['players'][0]['profile']}/history").json()
    assert {campaign["table"]: campaign["orders"] for campaign in history} == {
        seat.id: "Chapter I",
        sequel_id: "Chapter II",
    }


def test_next_chapter_joins_the_players_running_campaign_of_that_chapter(laptop):
    first, replay = (
        open_solo_table(laptop, chapter=1, cards="real").report_results(3, -2, 5) for _ in range(2)
    )
    running = open_solo_table(laptop, chapter=2, cards="real").report_results(4)
    finish_chapters(laptop, 1, "Ben")
    unrelated = [
        open_solo_table(laptop, "Ben", chapter=2),
        open_solo_table(laptop, chapter=1),
        TableClient.open_campaign(laptop, chapter=2),
    ]
    for seat in (first, replay):
        path = f"/tables/{seat.id}/sequel"
        assert laptop.get(path).json() == laptop.post(path).json() == {"table": running.id}
    existing_ids = {seat.id for seat in (running, *unrelated)}
    assert {row["id"] for row in laptop.get("/tables").json()} == existing_ids

    running.report_results(1, 2)
    sequel_id = laptop.post(f"/tables/{first.id}/sequel").json()["table"]
    assert sequel_id not in existing_ids
    assert laptop.post(f"/tables/{replay.id}/sequel").json() == {"table": sequel_id}


def test_head_to_head_counts_wars_but_not_campaigns_against_commanders(laptop):
    career = laptop.get(f"/profiles/{finish_chapters(laptop, 1, margins=(-3, -2, 5))}").json()
    columns = ("won", "lost", "margin", "victory", "defeat", "draw")
    assert {row["opponent"]: [row[name] for name in columns] for row in career["head_to_head"]} == {
        COMMANDERS["marcel"].name: [0, 1, -3, 0, 0, 0],
        COMMANDERS["matthias"].name: [0, 1, -2, 0, 0, 0],
        COMMANDERS["bastien"].name: [1, 0, 5, 0, 0, 0],
    }
    assert (career["totals"]["campaigns"], career["totals"]["defeat"]) == (1, 1)


def test_guest_finds_by_name_only_players_at_its_table(laptop):
    profiles = {name: finish_chapters(laptop, 1, name) for name in ("Ana", "Ben")}
    guest_key = laptop.get("/invitation", params={"table": open_solo_table(laptop, chapter=2).id}).json()[
        "code"
    ]

    def get_progress(name, **headers):
        story = laptop.get("/story", params={"name": name}, headers=headers).json()
        return story["profile"], story["wars_finished"]

    assert get_progress("ben") == (profiles["Ben"], 3)
    assert get_progress("ana", Authorization=f"Bearer {guest_key}") == (profiles["Ana"], 3)
    assert get_progress("ben", Authorization=f"Bearer {guest_key}") == (None, 0)
