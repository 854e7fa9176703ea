"""Profiles, statistics, achievements and card backs."""

import csv
import io
from collections import Counter

from attrition_tabletop.card_art import BACKS
from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.table_client import TableClient
from companion_api.careers.achievements import TOTAL_KEYS


def get_profile_path(laptop, name):
    return "/profiles/" + laptop.post("/profiles", json={"name": name}).json()["id"]


def get_career(laptop, name):
    return laptop.get(get_profile_path(laptop, name)).json()


def get_head_to_head(laptop, name):
    return {
        row["opponent"]: (row["won"], row["lost"], row["margin"])
        for row in get_career(laptop, name)["head_to_head"]
    }


def list_earned_titles(laptop, name):
    return {
        achievement["title"]
        for achievement in get_career(laptop, name)["achievements"]
        if achievement["progress"] == achievement["goal"]
    }


def test_career_sums_its_campaigns(laptop):
    TableClient.open_campaign(laptop).report_results(3, -2, 7)
    TableClient.open_campaign(laptop, ("Cy", "ana")).report_results(4, 0)
    ana = get_career(laptop, "Ana")
    assert [ana["totals"][name] for name in ("wars", "won", "lost", "tied", "victory")] == [5, 2, 2, 1, 1]
    assert (ana["best_margin"], ana["margin"]) == (7, 4)
    assert get_head_to_head(laptop, "Ana") == {"Ben": (2, 1, 8), "Cy": (0, 1, -4)}
    assert [
        campaign["margins"] for campaign in laptop.get(f"{get_profile_path(laptop, 'Ana')}/history").json()
    ] == [
        [-4, 0],
        [3, -2, 7],
    ]


def test_each_of_thirty_achievements_counts_an_existing_total(laptop):
    for seed in range(12):
        seat, events = TableClient.open_campaign(laptop), deal_campaign_events(seed)
        for index in range(0, len(events), 64):
            seat.apply_action(*events[index : index + 64])
    TableClient.open_campaign(laptop, chapter=4).report_results(-1, 1, 5)
    TableClient.open_campaign(laptop).report_results(1, 1, 1)
    TableClient.open_campaign(laptop).report_results(0)
    ana, ben = get_career(laptop, "Ana"), get_career(laptop, "Ben")
    assert Counter(achievement["tier"] for achievement in ana["achievements"]) == {
        "bronze": 10,
        "silver": 10,
        "gold": 10,
    }
    assert set(TOTAL_KEYS) - {*ana["totals"], *ben["totals"]} == set()


def test_achievement_is_listed_with_its_campaign_and_follows_undo(laptop):
    TableClient.open_campaign(laptop).report_results(5)
    seat = TableClient.open_campaign(laptop).report_results(1)
    assert [
        [achievement["title"] for achievement in achievements]
        for achievements in laptop.get(f"{seat.path}/achievements").json()
    ] == [["The Last Crumb"], []]
    seat.undo()
    assert list_earned_titles(laptop, "Ana") == {"First Rind", "A Taste for It"}


def test_purchase_persists_when_its_tokens_are_undone(laptop):
    seat, ana = TableClient.open_campaign(laptop).report_results(1, 1, 1), get_profile_path(laptop, "Ana")
    _, _, costs_two, costs_three, *_ = BACKS
    assert "costs 3" in laptop.post(f"{ana}/back", json={"back": costs_three}).text
    laptop.post(f"{ana}/back", json={"back": costs_two}).raise_for_status()
    seat.undo()
    inventory = get_career(laptop, "Ana")["stores"]
    assert (
        inventory["tokens"],
        [back["key"] for back in inventory["backs"] if back["worn"] and back["owned"]],
    ) == (0, [costs_two])
    seat.redo()
    assert get_career(laptop, "Ana")["stores"]["tokens"] == 0


def test_rename_updates_every_table(laptop):
    seat = TableClient.open_campaign(laptop).report_results(3)
    laptop.post(f"{get_profile_path(laptop, 'Ana')}/name", json={"name": "Anaïs"}).raise_for_status()
    assert seat.refresh_snapshot().view["players"][0]["name"] == "Anaïs"
    assert laptop.get("/tables").json()[0]["title"] == "Anaïs v Ben"
    assert get_head_to_head(laptop, "Ben") == {"Anaïs": (0, 1, -3)}
    assert laptop.post(f"{get_profile_path(laptop, 'Ben')}/name", json={"name": "ANAÏS"}).status_code == 409


def test_merged_career_follows_undo(laptop):
    TableClient.open_campaign(laptop).report_results(3)
    misspelled_seat = TableClient.open_campaign(laptop, ("Anna", "Ben")).report_results(4, 5)
    merge_request = {"into": get_career(laptop, "Ana")["profile"]["id"]}
    laptop.post(f"{get_profile_path(laptop, 'Anna')}/merge", json=merge_request).raise_for_status()
    assert [profile["name"] for profile in laptop.get("/profiles").json()] == ["Ana", "Ben"]
    assert (get_head_to_head(laptop, "Ana"), get_head_to_head(laptop, "Ben")) == (
        {"Ben": (3, 0, 12)},
        {"Ana": (0, 3, -12)},
    )
    misspelled_seat.undo()
    assert (get_head_to_head(laptop, "Ana"), get_head_to_head(laptop, "Ben")) == (
        {"Ben": (2, 0, 7)},
        {"Ana": (0, 2, -7)},
    )
    assert (
        "played each other"
        in laptop.post(f"{get_profile_path(laptop, 'Ben')}/merge", json=merge_request).text
    )


def test_deleting_a_profile_keeps_the_opponents_campaigns(laptop):
    seat = TableClient.open_campaign(laptop).report_results(3, 4)
    laptop.delete(get_profile_path(laptop, "Ana")).raise_for_status()
    assert "Ana" not in laptop.get(seat.path).text
    seat.undo()
    assert get_head_to_head(laptop, "Ben") == {"Former player": (0, 1, -3)}
    laptop.delete(get_profile_path(laptop, "Ben")).raise_for_status()
    assert laptop.get("/tables").json() == []


def test_deleting_a_table_removes_it_from_careers(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("KH 3S concede").report_results(3)
    laptop.delete(f"/tables/{seat.id}").raise_for_status()
    assert get_career(laptop, "Ana")["totals"] == {}
    assert laptop.get(f"{get_profile_path(laptop, 'Ana')}/hall").json()["records"] == []
    assert laptop.get(seat.path).status_code == 404


def test_csv_export_escapes_formulas_and_the_file_name(laptop):
    name = '=1+1;@A1 "Ζωή"/../x'
    TableClient.open_campaign(laptop, (name, "Ben"), played_on="2020-01-02").report_results(-3)
    response = laptop.get(f"{get_profile_path(laptop, name)}/history.csv")
    _, row = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert row[:4] == ["2020-01-02", "'=1+1;'@A1 \"Ζωή\"/../x v Ben", "Classic", "-3"]
    assert (
        response.headers["content-disposition"]
        == "attachment; filename*=UTF-8''1-1-A1-%CE%96%CF%89%CE%AE-..-x-campaigns.csv"
    )
