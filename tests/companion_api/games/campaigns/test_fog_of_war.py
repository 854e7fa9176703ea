"""Under Fog of War, no response reveals sealed data."""

import json
import re

import pytest

from attrition_tabletop.core.cards import DECK
from benchmarks.support.table_client import TableClient, open_event_stream, parse_event
from companion_api.common.storage import LogEntry
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.games.campaigns.state import Setup
from companion_api.tables.timeline import Timeline

# Two Wars with the same public state and different cards in the Boneyard.
OPENINGS = (
    "7H QS concede 2D AC 9D 9C 4H JS 8D leave_unseen",
    "3H JC concede 2H AS 5D 5C 6D KS 10H leave_unseen",
)


def test_no_route_distinguishes_two_sealed_wars(open_laptop, tmp_path):
    results = []
    for index, opening in enumerate(OPENINGS):
        with open_laptop(tmp_path / str(index)) as laptop:
            seat = TableClient.open_campaign(laptop, chapter=3).play_moves(opening).play_moves("QH KC")
            path_parameters = {
                "table_id": seat.id,
                "profile_id": seat.view["players"][0]["profile"],
                "place": 1,
                "seat": 0,
            }
            paths = [
                path.removeprefix("/api").format(card=card, **path_parameters)
                for path, methods in laptop.app.openapi()["paths"].items()
                if "get" in methods and re.match(r"/api/(campaigns|profiles|tables$)", path)
                for card in ("7H", "2D")
            ]
            bodies = [laptop.get(path).text for path in paths]
            for card in DECK:
                bodies += [
                    laptop.post(f"{seat.path}/{route}", json={"cards": [card.code]}).text
                    for route in ("boneyard/reading", "reading")
                ]
                bodies.append(seat.post_action(card.code, "next_war").text)
            assert len(paths) > 20
            # A dry run's label describes only the open turn, which is public.
            results.append([re.sub(r'\b[0-9a-f]{12}\b|"touched":[\d.]+', "", body) for body in bodies])
    assert results[0] == results[1]


def test_playable_cards_and_odds_do_not_reveal_the_boneyard(laptop):
    seat = TableClient.open_campaign(laptop, chapter=3).play_moves(OPENINGS[0])
    assert len(seat.war["playable"]) == 52
    seat.play_moves("QH KC")
    assert (seat.war["odds"], seat.war["boneyard"], len(seat.war["playable"])) == (None, None, 25)


def test_settled_turn_appears_only_in_the_action_response(shared_server):
    seat = TableClient.open_campaign(shared_server.phone, ("Fay", "Gus"), chapter=3).play_moves(
        "7H QS concede"
    )
    assert seat.war["field"]["cards"] == ["7H", "QS"]
    with open_event_stream(shared_server.phone, seat.id) as stream:
        assert '"7H", "QS"' not in json.dumps(next(stream))
    assert seat.refresh_snapshot().war["field"] is None
    assert seat.play_moves("KH").undo().war["field"] is None


@pytest.mark.parametrize(
    "revealing_event",
    [
        {"type": "correct", "war": 1, "turn": 1, "was": "7H", "card": "8H"},
        {"type": "correct_note", "war": 1, "entry": 0, "was": "7H", "card": "8H"},
        {"type": "name_casualties", "cards": ["5H"]},
        {"type": "resync", "cards": ["5H"]},
    ],
)
def test_event_that_reads_sealed_data_is_forbidden(laptop, revealing_event):
    assert (
        TableClient.open_campaign(laptop, chapter=3)
        .play_moves(OPENINGS[0])
        .post_action(revealing_event)
        .status_code
        == 403
    )


def test_resync_with_only_deck_sizes_is_accepted(laptop):
    seat = TableClient.open_campaign(laptop, chapter=3).apply_action(
        {"type": "resync", "red": 20, "black": 17}
    )
    assert seat.war["decks"] == {"red": 20, "black": 17}


def test_dead_card_is_rejected(laptop):
    assert (
        "Boneyard"
        in TableClient.open_campaign(laptop, chapter=3).play_moves("7H QS concede").post_action("7H").text
    )


def test_war_is_unsealed_when_it_ends(laptop):
    seat = TableClient.open_campaign(laptop, chapter=3).play_moves(OPENINGS[0])
    profile = seat.view["players"][0]["profile"]
    paths = [
        f"{seat.path}/wars/1",
        f"{seat.path}/wars/1/record",
        f"{seat.path}/seats/0/hall",
        f"/profiles/{profile}/hall",
    ]
    assert {laptop.get(path).status_code for path in paths} == {403}
    assert "7H" in seat.report_results(2).war["boneyard"]["cards"]
    assert {laptop.get(path).status_code for path in paths} == {200}
    seat.apply_action("next_war", "KH")
    assert [laptop.get(path).status_code for path in paths] == [200, 200, 403, 403]


def test_errors_do_not_depend_on_the_boneyard(laptop):
    """In a Battle that waits for Black's champion, each batch is rejected whether `card` is dead or not."""
    seats = [
        TableClient.open_campaign(laptop, chapter=3).play_moves(opening).play_moves("QH QC KH")
        for opening in OPENINGS
    ]
    for card in ("7H", "3H", "9D", "5D", "AD"):
        correction = {"type": "correct", "war": 1, "turn": 4, "was": "QC", "card": card}
        for events in ([card], [correction], ["2S", card, "next_war"]):
            first, second = (seat.post_action(*events) for seat in seats)
            assert (first.status_code, first.text) == (422, second.text)
    assert seats[0].post_action("7H").json()["detail"] == "7♥ is Red's, but Black's champion is due"


@pytest.mark.parametrize(
    "removal", [{"type": "resync"}, {"type": "correct", "war": 1, "turn": 4, "was": "3H", "card": "AD"}]
)
def test_batch_cannot_test_a_card_and_remove_it(laptop, removal):
    first, second = (
        TableClient.open_campaign(laptop, chapter=3).play_moves(moves).post_action("3H", removal)
        for moves in OPENINGS
    )
    assert (first.status_code, first.text) == (422, second.text)


def test_deed_does_not_reveal_which_ace_is_dead(laptop):
    deed = {"type": "deed", "feat": "assassination", "hero": "2D", "other": "AC"}
    seats = [
        TableClient.open_campaign(laptop, chapter=3).play_moves(opening).apply_action(deed)
        for opening in OPENINGS
    ]
    assert seats[0].war == seats[1].war
    counts = laptop.get(f"{seats[0].report_results(2).path}/seats/0/hall/2D").json()["counts"]
    assert counts["Ace assassinations"] == 1


def test_correcting_an_earlier_war_does_not_show_the_last_turn_again(laptop):
    seat = (
        TableClient.open_campaign(laptop, chapter=3)
        .play_moves("KH 3S concede")
        .report_results(5)
        .play_moves("next_war 7H QS concede")
    )
    assert (
        seat.apply_action({"type": "correct", "war": 1, "turn": 1, "was": "KH", "card": "KD"}).war["field"]
        is None
    )
    assert seat.play_moves("2D AC").war["field"]["cards"] == ["2D", "AC"]


def test_repeated_photo_is_rejected_without_advice_to_enter_it_again(laptop):
    seat = TableClient.open_campaign(laptop, chapter=3).play_moves("KH 3S concede")
    (option,) = laptop.post(f"{seat.path}/reading", json={"cards": ["KH", "3S"]}).json()["options"]
    assert (
        seat.post_action(*option["events"])
        .json()["detail"]
        .endswith("already been entered, go on to the next")
    )


@pytest.mark.parametrize(
    "ending",
    [
        ["abandon"],
        ["abandon", "next_war"],
        [{"type": "result", "winner": None}],
        [{"type": "resync", "red": 0}],
        [{"type": "resync", "red": 0}, {"type": "spend_reserve", "side": "red"}],
    ],
)
def test_war_ended_without_cards_cannot_be_resumed(laptop, ending):
    seat = TableClient.open_campaign(laptop, chapter=3).play_moves(OPENINGS[0]).apply_action(*ending)
    assert not seat.snapshot["can_undo"]
    assert "cannot be resumed" in seat.post_step(f"/tables/{seat.id}/undo").json()["detail"]


def test_batch_of_turns_that_ends_the_war_cannot_be_undone(laptop):
    seat = (
        TableClient.open_campaign(laptop, chapter=3)
        .play_moves("7H QS concede")
        .apply_action({"type": "resync", "black": 3})
    )
    assert not seat.apply_action(*["KH", "3S", "concede", "KH", "4S", "concede", "KH", "5S"]).snapshot[
        "can_undo"
    ]


def test_wrong_last_card_can_be_undone(laptop):
    seat = (
        TableClient.open_campaign(laptop, chapter=3)
        .play_moves("7H QS concede")
        .apply_action({"type": "resync", "black": 1})
    )
    assert seat.play_moves("KH 3S").war["outcome"]
    assert seat.undo().play_moves("AS").war["phase"] == "challenge"


@pytest.mark.parametrize(("chapter", "moves"), [(3, ""), (3, "KH"), (2, OPENINGS[0])])
def test_ending_that_reveals_no_sealed_turn_can_be_undone(laptop, chapter, moves):
    seat = TableClient.open_campaign(laptop, chapter=chapter).play_moves(moves)
    assert seat.report_results(3).undo().apply_action("abandon").undo().war["outcome"] is None


def test_final_result_can_be_changed_without_resuming_the_war(laptop):
    change = {"type": "correct_result", "winner": "black", "cards_left": 9}
    seat = TableClient.open_campaign(laptop, chapter=3).play_moves("6H QS KD")
    assert seat.post_action(change).status_code == 422
    assert "1 to 25 cards" in seat.report_results(3).post_action({**change, "cards_left": 26}).text
    first = seat.apply_action(change).view["players"][0]
    assert (first["margins"], first["reserves"]) == ([-9], 4)
    assert not seat.undo().snapshot["can_undo"]


def test_released_log_with_an_undone_abandon_replays():
    setup = Setup(players=({"name": "Ana"}, {"name": "Ben"}), chapter=3)
    log = [
        LogEntry(move, "act", json.dumps([parse_event(move)])) for move in ("7H", "QS", "concede", "abandon")
    ]
    assert Timeline(CAMPAIGNS, setup, [*log, LogEntry("undo", "undo", "[]")]).state.is_sealed


def test_false_turns_that_opened_the_boneyard_cannot_be_undone(open_laptop, tmp_path):
    with open_laptop(tmp_path) as laptop:
        seat = TableClient.open_campaign(laptop, chapter=3).play_moves("7H QS concede")
        seat.apply_action({"type": "resync", "black": 2}).play_moves("KH 3S concede KH 4S")
        assert seat.war["boneyard"]
        assert not seat.undo().undo().snapshot["can_undo"]
        # Neither a new card, which empties the redo list, nor a restart removes the lock.
        assert not seat.play_moves("QH").undo().snapshot["can_undo"]
    with open_laptop(tmp_path) as seat.client:
        assert "only the last turn" in seat.post_step(f"/tables/{seat.id}/undo").json()["detail"]
        seat.play_moves("KH 4S next_war 7H QS concede")
        assert seat.undo().undo().undo().war["started"] is False
