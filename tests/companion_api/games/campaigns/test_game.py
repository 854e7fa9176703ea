"""Campaigns through the API: scores, corrections, rematches and drills."""

from datetime import UTC, datetime, timedelta

import pytest

from attrition_tabletop import Rules
from attrition_tabletop.notation import read_war
from benchmarks.support.dealt_wars import deal_war, list_moves
from benchmarks.support.table_client import TableClient


def get_player_values(seat, field):
    return [player[field] for player in seat.view["players"]]


def create_correction(turn, old_card, card, war=1):
    return {"type": "correct", "war": war, "turn": turn, "was": old_card, "card": card}


def test_view_follows_each_step_of_a_battle(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("9D 9C")
    assert seat.war["prompt"].startswith("Battle: three cards face down each")
    assert (seat.war["decks"], seat.war["stakes"]) == ({"red": 22, "black": 22}, {"red": 4, "black": 4})
    seat.play_moves("4H JS 7D leave_unseen")
    assert seat.war["decks"] == {"red": 22, "black": 26}
    assert seat.war["boneyard"] == {
        "cards": ["9D", "4H", "7D"],
        "unknown": {"red": 1, "black": 0},
        "complete": True,
    }
    assert {"9D", "4H", "7D"}.isdisjoint(seat.war["playable"])


@pytest.mark.parametrize(
    ("chapter", "verdicts", "tokens"),
    [(1, ["victory", "defeat"], [1, 0]), (4, ["defeat", "victory"], [0, 2])],
)
def test_total_war_is_decided_by_the_margins(laptop, chapter, verdicts, tokens):
    seat = TableClient.open_campaign(laptop, chapter=chapter).report_results(3, 2, -10)
    assert (get_player_values(seat, "verdict"), get_player_values(seat, "tokens")) == (verdicts, tokens)
    assert "Campaign is over" in seat.post_action("next_war").text


def test_reserves_and_margins_follow_a_player_who_swaps_colours(laptop):
    seat = (
        TableClient.open_campaign(laptop, chapter=2)
        .play_moves("6H QS KD")
        .apply_action({"type": "spend_reserve", "side": "red"})
        .report_results(4)
    )
    seat.apply_action("next_war", "swap_colours")
    assert (get_player_values(seat, "side"), get_player_values(seat, "reserves")) == (
        ["black", "red"],
        [3, 5],
    )
    assert get_player_values(seat.report_results(6), "margins") == [[4, -6], [-4, 6]]


def test_colours_cannot_be_swapped_during_a_war(laptop):
    assert (
        "only before" in TableClient.open_campaign(laptop).play_moves("KH").post_action("swap_colours").text
    )


def test_abandoned_war_is_repeated_and_not_counted(laptop):
    seat = TableClient.open_campaign(laptop, chapter=2).play_moves("6H QS KD abandon next_war")
    assert (seat.view["wars"], get_player_values(seat, "reserves")) == ([None, 1], [4, 5])
    assert laptop.get(f"{seat.path}/seats/0/hall").json()["records"] == []


@pytest.mark.parametrize("ending", ["abandon", {"type": "result", "winner": "red", "cards_left": 7}])
def test_war_ended_without_cards_has_no_battlefield(laptop, ending):
    assert (
        TableClient.open_campaign(laptop).play_moves("6H QS concede").apply_action(ending).war["field"]
        is None
    )


def test_battlefield_headline_explains_attrition(laptop):
    seat = (
        TableClient.open_campaign(laptop)
        .apply_action({"type": "resync", "red": 3, "black": 9})
        .play_moves("9D 9C")
    )
    assert seat.war["field"]["headline"] == "Red has too few cards for the Battle."


def test_deed_in_a_reported_war_counts_in_the_hall(laptop):
    seat = TableClient.open_campaign(laptop, played_on="2020-02-29")
    seat.apply_action({"type": "deed", "feat": "assassination", "hero": "2C", "other": "AH"}).report_results(
        -3
    )
    ana, ben = get_player_values(seat, "profile")
    assert laptop.get(f"/profiles/{ben}/hall/2C").json()["counts"]["Ace assassinations"] == 1
    assert laptop.get(f"/profiles/{ana}/hall/AH").json()["rivals"] == [{"card": "2C", "defeats": 1}]
    assert laptop.get(f"/profiles/{ana}/history").json()[0]["played_on"] == "2020-02-29"


def test_correction_replays_later_turns(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("6H QS concede KD 3C concede 5H")
    before = seat.view
    seat.apply_action(create_correction(1, "6H", "AH"))
    assert (seat.war["decks"], seat.war["boneyard"]["cards"]) == ({"red": 25, "black": 24}, ["QS", "3C"])
    assert laptop.get(f"{seat.path}/seats/0/hall/AH").json()["counts"]["Confirmed casualties"] == 1
    assert seat.undo().view == before


def test_open_turn_can_be_corrected(laptop):
    assert (
        TableClient.open_campaign(laptop)
        .play_moves("6H QS")
        .apply_action(create_correction(1, "QS", "6S"))
        .war["phase"]
        == "battle"
    )


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (create_correction(1, "6H", "KD"), "Q♠ is already in the Boneyard"),
        (create_correction(1, "6H", "QH"), "equal ranks start a Battle"),
        (create_correction(1, "7H", "8H"), "7♥ was not shown in turn 1"),
        (create_correction(9, "6H", "8H"), "6♥ was not shown in turn 9"),
        (create_correction(1, "6H", "8H", war=2), "no War number 2"),
    ],
)
def test_invalid_correction_is_rejected_with_its_cause(laptop, event, cause):
    assert (
        cause
        in TableClient.open_campaign(laptop)
        .play_moves("6H QS concede 3H QS concede")
        .post_action(event)
        .json()["detail"]
    )


def test_card_in_an_earlier_war_can_be_corrected(laptop):
    seat = (
        TableClient.open_campaign(laptop)
        .play_moves("KH 3S concede")
        .report_results(5)
        .apply_action("next_war")
        .apply_action(create_correction(1, "KH", "KD"))
    )
    records = laptop.get(f"/profiles/{get_player_values(seat, 'profile')[0]}/hall").json()["records"]
    assert [record["card"] for record in records] == ["KD"]


def test_odds_include_unknown_casualties(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("9D 9C 4H JS leave_unseen 6H QS")
    assert seat.war["odds"] == {"cards": 21, "win": [2, 4], "tie": [0, 2], "lose": [15, 17], "unknown": 2}


def test_war_record_replays_to_the_same_war(laptop):
    war, seat = deal_war(7), TableClient.open_campaign(laptop)
    for move in list_moves(war):
        seat.apply_action(move)
    assert read_war(laptop.get(f"{seat.path}/wars/1/record").text) == war
    assert len(laptop.get(f"{seat.path}/wars/1").json()["entries"]) == len(war.turns) + 1


def test_rematch_request_is_idempotent_across_a_restart(open_laptop, tmp_path):
    with open_laptop(tmp_path) as laptop:
        sequel_path = (
            f"/tables/{TableClient.open_campaign(laptop, chapter=2).report_results(1, 2, 3).id}/sequel"
        )
        assert laptop.get(sequel_path).json() == {"table": None}
        first = laptop.post(sequel_path).json()
    with open_laptop(tmp_path) as laptop:
        assert laptop.get(sequel_path).json() == laptop.post(sequel_path).json() == first
        assert [(row["id"], row["status"]) for row in laptop.get("/tables").json()] == [
            (first["table"], "Chapter II · War 1 of 3")
        ]


def test_finished_or_deleted_rematch_is_not_reused(laptop):
    sequel_path = f"/tables/{TableClient.open_campaign(laptop).report_results(1, 2, 3).id}/sequel"
    first = laptop.post(sequel_path).json()["table"]
    TableClient(laptop, laptop.get(f"/campaigns/{first}").json()).report_results(1, 1, 1)
    second = laptop.post(sequel_path).json()["table"]
    laptop.delete(f"/tables/{second}").raise_for_status()
    assert (second != first, laptop.get(sequel_path).json()) == (True, {"table": None})


def test_rematch_against_a_deleted_profile_is_rejected(laptop):
    seat = TableClient.open_campaign(laptop).report_results(1, 2, 3)
    laptop.delete(f"/profiles/{seat.view['players'][1]['profile']}")
    assert "has been deleted" in laptop.post(f"/tables/{seat.id}/sequel").json()["detail"]
    assert [profile["name"] for profile in laptop.get("/profiles").json()] == ["Ana"]


def test_table_list_is_ordered_by_latest_change(laptop, monkeypatch):
    old, new = TableClient.open_campaign(laptop).play_moves("KH"), TableClient.open_campaign(laptop)
    monkeypatch.setattr("companion_api.tables.table.TOUCH_INTERVAL_SECONDS", -1)
    old.play_moves("3S")
    assert [row["id"] for row in laptop.get("/tables").json()] == [old.id, new.id]


def test_players_with_the_same_name_are_rejected(laptop):
    response = laptop.post("/campaigns", json={"players": [{"name": "Ana"}, {"name": " ANA "}]})
    assert "different names" in response.text
    assert laptop.get("/profiles").json() == []


def test_every_drill_frame_has_cards(laptop):
    drills = laptop.get("/manual/drills").json()
    assert len(drills) == 6
    assert all(frame["field"]["cards"] for drill in drills for frame in drill["frames"])
    assert drills[-1]["frames"][-1]["result"]


def test_only_the_boneyard_drill_includes_the_boneyard(laptop):
    drills = {
        drill["title"]: drill["frames"][-1]["boneyard"] for drill in laptop.get("/manual/drills").json()
    }
    assert drills.pop("The Boneyard")["cards"] == ["AD", "AH", "JD"]
    assert "Challenges and Reinforcements" in drills
    assert not any(drills.values())


@pytest.mark.parametrize(("hours_ahead", "status"), [(-12, 201), (14, 201), (39, 422)])
def test_date_later_than_today_in_every_time_zone_is_rejected(laptop, hours_ahead, status):
    played_on = (datetime.now(UTC) + timedelta(hours=hours_ahead)).date().isoformat()
    response = laptop.post(
        "/campaigns", json={"players": [{"name": "A"}, {"name": "B"}], "played_on": played_on}
    )
    assert (response.status_code, "in the future" in response.text) == (status, status == 422)


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ("JD", "J♦ is already in the Boneyard"),
        ("10H", "10♥ is already on the table"),
        (
            create_correction(2, "10H", "JD"),
            "with J♦ there, what was entered after it cannot have happened: J♦ is",
        ),
        ({"type": "name_casualties", "cards": ["AS"]}, "A♠ cannot be an unknown casualty"),
    ],
)
def test_errors_format_cards_with_suit_symbols(laptop, event, expected):
    assert (
        expected
        in TableClient.open_campaign(laptop)
        .play_moves("JD QS concede 10H")
        .post_action(event)
        .json()["detail"]
    )


def create_note_correction(entry, old_card, card, war=1):
    return {"type": "correct_note", "war": war, "entry": entry, "was": old_card, "card": card}


@pytest.mark.parametrize(
    ("note", "old_card", "card", "expected_line"),
    [
        ({"type": "name_casualties", "cards": ["2H", "3H"]}, "2H", "5D", "boneyard 5D 3H"),
        ({"type": "resync", "cards": ["5C", "6C"]}, "5C", "7S", "resync red 22 black 24 7S 6C"),
        ({"type": "resync", "cards": ["2H", "3H", "5H"]}, "5H", "5C", "resync red 22 black 25 2H 3H 5C"),
        ({"type": "resync", "cards": ["5C"], "black": 20}, "5C", "5H", "resync red 22 black 20 5H"),
        ({"type": "deed", "feat": "rescue", "hero": "KD", "other": "6H"}, "6H", "7H", "rescue KD 7H"),
    ],
)
def test_card_in_a_note_can_be_corrected(laptop, note, old_card, card, expected_line):
    seat = (
        TableClient.open_campaign(laptop, chapter=2)
        .play_moves("9D 9C 4H JS leave_unseen")
        .apply_action(note)
        .play_moves("KH 3S concede")
    )
    assert old_card in laptop.get(f"{seat.path}/wars/1").json()["entries"][1]["cards"]
    seat.apply_action(create_note_correction(1, old_card, card))
    assert laptop.get(f"{seat.path}/wars/1/record").text.splitlines()[-2:] == [expected_line, "KH 3S"]


@pytest.mark.parametrize(
    ("entry", "old_card", "card", "expected"),
    [
        (1, "5H", "6H", "6♥ was already in the Boneyard"),
        (1, "5H", "7H", "7♥ was already in the Boneyard"),
        (1, "5H", "KH", "K♥ is already in the Boneyard"),
        (1, "8H", "9H", "8♥ is not in that entry"),
        (0, "6H", "9H", "6♥ is not in that entry"),
        (9, "5H", "9H", "5♥ is not in that entry"),
    ],
)
def test_invalid_note_correction_is_rejected(laptop, entry, old_card, card, expected):
    seat = (
        TableClient.open_campaign(laptop)
        .play_moves("6H QS concede")
        .apply_action({"type": "resync", "cards": ["5H", "7H"]})
        .play_moves("KH")
    )
    assert expected in seat.post_action(create_note_correction(entry, old_card, card)).json()["detail"]


def test_single_war_finishes_its_campaign(laptop):
    seat = TableClient.open_campaign(laptop, chapter=None, rules={"war_count": 1}).report_results(-4)
    assert (seat.view["finished"], seat.view["winner"], seat.view["title"]) == (True, 1, "Classic · 1 War")


def test_house_rules_apply_to_play_corrections_and_the_record(laptop):
    rules = {"layer_size": 2, "lowest_rank": 7, "reserve_count": 2, "war_count": 5}
    seat = TableClient.open_campaign(laptop, chapter=2, rules=rules)
    assert (len(seat.war["playable"]), get_player_values(seat, "reserves")) == (32, [2, 2])
    seat.play_moves("9D 9C 8H JS 7D")
    seat.apply_action(create_correction(1, "7D", "7H"))
    assert (seat.war["decks"], seat.war["phase"]) == ({"red": 13, "black": 16}, "clash")
    record = laptop.get(f"/campaigns/{seat.id}/wars/1/record").text
    assert read_war(record).rules == Rules(**rules)
    assert not seat.report_results(1, 1, 1, 1).view["finished"]


@pytest.mark.parametrize("rules", [{"layer_size": 0}, {"war_count": 10}, {"lowest_rank": 13}, {"layers": 2}])
def test_invalid_rules_are_rejected(laptop, rules):
    setup = {"players": [{"name": "A"}, {"name": "B"}], "rules": rules}
    assert laptop.post("/campaigns", json=setup).status_code == 422


def test_rematch_keeps_indices_that_were_set_during_the_campaign(laptop):
    seat = TableClient.open_campaign(laptop)
    seat.apply_action({"type": "set_indices", "indices": "dutch"})
    sequel_id = laptop.post(f"/tables/{seat.report_results(1, 2, 3).id}/sequel").json()["table"]
    assert laptop.get(f"/campaigns/{sequel_id}").json()["view"]["indices"] == "dutch"


def test_indices_change_during_a_campaign(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("KH 4S concede")
    assert (seat.view["indices"], seat.view["letters"]["Q"]) == (None, ["Q"])
    seat.apply_action({"type": "set_indices", "indices": "dutch"})
    assert (seat.view["indices"], seat.view["letters"]["Q"], seat.war["turn"]) == ("dutch", ["V"], 2)
