"""Whole tournaments through the API: each format, late arrivals, drops, corrections and changes by hand."""

from itertools import combinations

import pytest

from tests.companion_api.tournaments.actions import assert_refused, list_pairs, play_round, read_points


@pytest.mark.parametrize(("format", "round_count"), [("swiss", 3), ("round_robin", 5), ("knockout", 3)])
def test_tournament_runs_to_its_end(create_tournament, format, round_count):
    tournament = create_tournament(5, format, **{"round_count": 3} if format == "swiss" else {})
    assert tournament.read_view()["planned_round_count"] == round_count
    pairs = [frozenset(match["players"]) for _ in range(round_count) for match in play_round(tournament)]
    view = tournament.read_view()
    assert (view["finished"], view["winners"], view["standings"][0]["name"]) == (True, ["Ana"], "Ana")
    assert len(set(pairs)) == len(pairs)
    if format == "round_robin":
        assert set(pairs) >= set(map(frozenset, combinations(read_points(tournament), 2)))
    assert_refused(tournament.send("POST", "/rounds"), 409, f"over after {round_count} rounds")


def test_next_round_needs_every_result(create_tournament):
    assert_refused(create_tournament(1).send("POST", "/rounds"), 409, "at least two players")
    (tournament := create_tournament(4)).pair_round()
    assert_refused(tournament.send("POST", "/rounds"), 409, "Ana v Cy in round 1")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"players": ["Ana", "ANA"]}, "ANA is in the list twice"),
        ({"players": ["Ana", ""]}, "name of player 2: cannot be blank"),
        ({"players": [f"P{index}" for index in range(65)], "format": "round_robin"}, "holds 64 players"),
        ({"players": ["P"] * 1025}, "at most 1024"),
        ({"name": "x" * 101}, "name: has more than 100 characters"),
        ({"players": ["Ana"], "round_count": 31}, "holds 30 rounds"),
        ({"format": "ladder"}, "'swiss', 'round_robin' or 'knockout'"),
    ],
)
def test_refused_tournament_creates_no_profile(laptop, body, cause):
    assert_refused(laptop.post("/tournaments", json={"name": "Friday", **body}), 422, cause)
    assert laptop.get("/profiles").json() == laptop.get("/tournaments").json() == []


def test_invalid_result_is_refused(create_tournament):
    tournament = create_tournament(3)
    match, bye = tournament.pair_round()
    for match_id, body, status_code, cause in (
        (match["id"], {"winner": "Cy"}, 422, "Cy is not in the match Ana v Ben"),
        (match["id"], {"winner": "Ana", "margin": 27}, 422, "from 0 to 26"),
        (match["id"], {"winner": "Ana", "margin": -1}, 422, "from 0 to 26"),
        (match["id"], {"winner": None, "margin": 2}, 422, "A draw has no margin"),
        (bye["id"], {"winner": "Cy"}, 409, "A bye has no result"),
        ("r2m1", {"winner": "Ana"}, 404, "no match r2m1"),
    ):
        assert_refused(tournament.send("PUT", f"/matches/{match_id}/result", **body), status_code, cause)
    assert tournament.enter_result(match, " ben ", 26)["result"]["winner"] == "Ben"


def test_swiss_correction_changes_the_standings_and_the_round_can_be_paired_again(create_tournament):
    tournament = create_tournament(4)
    first_match = play_round(tournament)[0]
    pairs = list_pairs(tournament.pair_round())
    tournament.enter_result(first_match, "Cy", 4)
    assert read_points(tournament) == {"Cy": 1, "Ben": 1, "Ana": 0, "Di": 0}
    assert list_pairs(tournament.list_matches()) == pairs == ["Ben v Ana", "Cy v Di"]
    tournament.call("DELETE", "/rounds/2")
    assert_refused(tournament.send("DELETE", "/rounds/2"), 409, "not the current round")
    assert_refused(tournament.send("DELETE", "/rounds/1"), 409, "has a result")
    assert [set(match["players"]) for match in tournament.pair_round()] == [{"Ben", "Cy"}, {"Ana", "Di"}]


def test_late_arrival_drop_and_forfeit(create_tournament):
    tournament = create_tournament(3)
    tournament.pair_round()
    players = tournament.call("POST", "/players", players=["Di", "ana"])["players"]
    assert [player["is_unpaired"] for player in players] == [False, False, False, True]
    tournament.call("POST", "/matches", players=["Di", "Cy"])
    tournament.call("DELETE", "/players/0?forfeit=true")
    first, second = tournament.list_matches()
    assert (first["result"]["winner"], first["result"]["forfeit"]) == ("Ben", True)
    assert (second["players"], second["table_number"]) == (["Di", "Cy"], 2)
    tournament.enter_result(second, None, forfeit=True)
    assert read_points(tournament) == {"Ben": 1, "Ana": 0, "Cy": 0, "Di": 0}
    assert {name for match in play_round(tournament) for name in match["players"]} == {"Ben", "Cy", "Di"}
    tournament.call("POST", "/players", players=["Ana"])
    assert sum(len(match["players"]) for match in tournament.pair_round()) == 4


def test_pairing_by_hand_pairs_the_former_opponents_and_spares_other_tables(create_tournament):
    tournament = create_tournament(7)
    matches = tournament.pair_round()
    assert list_pairs(matches) == ["Ana v Di", "Ed v Ben", "Cy v Flo", "Gus"]
    tournament.enter_result(matches[2], "Cy")
    for players, expected in (
        (["Ana", "Ben"], ["Ana v Ben", "Di v Ed", "Cy v Flo", "Gus"]),
        (["Ben", "Ana"], ["Ben v Ana", "Di v Ed", "Cy v Flo", "Gus"]),
        (["Di", "Gus"], ["Ben v Ana", "Di v Gus", "Cy v Flo", "Ed"]),
    ):
        tournament.call("POST", "/matches", players=players)
        assert list_pairs(tournament.list_matches()) == expected
    assert_refused(tournament.send("POST", "/matches", players=["Ed", "Cy"]), 409, "Cy v Flo")
    assert [match["table_number"] for match in tournament.list_matches()] == [1, 2, 3, None]
    assert read_points(tournament)["Cy"] == 1


def test_knockout_seeds_byes_and_late_arrival(create_tournament):
    tournament = create_tournament(6, "knockout")
    assert list_pairs(tournament.pair_round()) == ["Ana", "Di v Ed", "Ben", "Cy v Flo"]
    tournament.call("POST", "/players", players=["Gus"])
    assert list_pairs(tournament.list_matches()) == ["Ana", "Di v Ed", "Ben v Gus", "Cy v Flo"]
    assert_refused(tournament.send("POST", "/players", players=["Hal", "Ivy"]), 409, "takes a bye")


def test_knockout_correction_seats_the_new_winner_until_the_next_match_has_a_result(create_tournament):
    tournament = create_tournament(4, "knockout")
    semifinal = play_round(tournament)[0]
    path = f"/matches/{semifinal['id']}/result"
    assert_refused(tournament.send("PUT", path, winner=None), 422, "needs a winner")
    (final,) = tournament.pair_round()
    tournament.enter_result(semifinal, "Di", 2)
    assert list_pairs(tournament.list_matches()) == ["Di v Ben"]
    assert_refused(tournament.send("DELETE", path), 409, "who plays in round 2")
    tournament.enter_result(final, "Di", 1)
    assert_refused(tournament.send("PUT", path, winner="Ana"), 409, "Di v Ben in round 2")
    assert tournament.enter_result(semifinal, "Di", 9)["result"]["margin"] == 9
    assert [row["name"] for row in tournament.read_view()["standings"][:2]] == ["Di", "Ben"]


def test_knockout_drop_and_double_forfeit_give_byes(create_tournament):
    tournament = create_tournament(8, "knockout")
    matches = play_round(tournament)
    tournament.enter_result(matches[1], None, forfeit=True)
    tournament.call("DELETE", "/players/1")
    assert list_pairs(play_round(tournament)) == ["Ana", "Cy"]
    assert list_pairs(play_round(tournament)) == ["Ana v Cy"]
    assert tournament.read_view()["winners"] == ["Ana"]


def test_knockout_without_a_played_final(create_tournament):
    tournament = create_tournament(4, "knockout")
    tournament.enter_result(play_round(tournament)[0], "Ana", 20)
    assert tournament.call("DELETE", "/players/0")["winners"] == ["Ben"]
    tournament.call("POST", "/players", players=["Ana"])
    tournament.enter_result(tournament.pair_round()[0], None, forfeit=True)
    assert (tournament.read_view()["finished"], tournament.read_view()["winners"]) == (True, [])


def test_clock_starts_with_the_round_and_can_be_paused_and_set(create_tournament):
    tournament = create_tournament(2, round_minutes=20)
    (match,) = tournament.pair_round()
    paused = tournament.call("PUT", "/clock", is_running=False)["clock"]
    assert 1100 < paused["remaining_seconds"] < 1200
    assert tournament.read_view()["clock"] == paused
    clock = tournament.call("PUT", "/clock", remaining_seconds=0)["clock"]
    assert clock["is_running"] and clock["remaining_seconds"] < 0
    tournament.enter_result(match, None)
    assert tournament.read_view()["clock"] is None


def test_organiser_steps_can_be_undone_and_redone(create_tournament, laptop):
    play_round(tournament := create_tournament(2))
    for revision, (step, points) in enumerate((("undo", 0), ("redo", 1)), 2):
        laptop.post(f"/tables/{tournament.id}/{step}", json={"id": step, "revision": revision})
        assert read_points(tournament)["Ana"] == points
