"""A match's table reports its score and its result, and the tournament follows every change to it."""

from tests.companion_api.tournaments.actions import list_pairs, read_points


def test_table_reports_its_result_and_undo_withdraws_it(create_tournament, laptop):
    tournament = create_tournament(2)
    (match,) = tournament.pair_round()
    table = tournament.open_table(match)
    assert tournament.open_table(match).id == table.id == tournament.list_matches()[0]["table_id"]
    table.apply_action("swap_colours").play_moves("KH 3S concede")
    assert tournament.list_matches()[0]["score"] == {"war_number": 1, "wins": [0, 0], "decks": [25, 26]}
    table.report_results(7)
    expected = {"winner": "Ben", "margin": 7, "forfeit": False, "source": "table"}
    assert tournament.list_matches()[0]["result"] == expected
    table.undo()
    assert (tournament.list_matches()[0]["status"], tournament.read_view()["finished"]) == ("playing", False)
    table.redo()
    assert read_points(tournament) == {"Ben": 1, "Ana": 0}
    assert [row["id"] for row in laptop.get("/tables?finished=true").json()] == [table.id]
    assert laptop.get("/tables").json() == []
    assert [row["id"] for row in laptop.get("/tables?tournaments=true").json()] == [tournament.id]
    laptop.delete(f"/tables/{table.id}").raise_for_status()
    assert tournament.list_matches()[0]["result"] == expected | {"source": "organiser"}


def test_campaign_match_has_the_modifiers_and_reveals_nothing_sealed(create_tournament):
    tournament = create_tournament(2, war_count=3, modifiers={"fog_of_war": True, "total_war": True})
    table = tournament.open_table(tournament.pair_round()[0]).play_moves("KH 3S concede")
    assert table.war["sealed"]
    assert not any(card in tournament.send("GET").text for card in ('"KH"', '"3S"', "boneyard"))
    table.report_results(3, 2)
    assert tournament.list_matches()[0]["score"]["wins"] == [2, 0]
    table.report_results(-10)
    result = tournament.list_matches()[0]["result"]
    assert (result["winner"], result["margin"]) == ("Ben", 5)


def test_organiser_overrides_the_table_and_the_table_overrides_a_player(create_tournament):
    tournament = create_tournament(2)
    (match,) = tournament.pair_round()
    table = tournament.open_table(match)
    assert tournament.as_player("Ben").enter_result(match, "Ben", 1)["result"]["source"] == "player"
    table.report_results(4)
    assert read_points(tournament)["Ana"] == 1
    overridden = tournament.enter_result(match, None)
    assert (overridden["result"]["winner"], overridden["table_result"]["winner"]) == (None, "Ana")
    assert tournament.call("DELETE", f"/matches/{match['id']}/result")["result"]["source"] == "table"


def test_knockout_draw_is_played_again_and_a_later_undo_keeps_the_bracket(create_tournament):
    tournament = create_tournament(3, "knockout")
    _, match = tournament.pair_round()
    drawn_table = tournament.open_table(match).report_results(0)
    waiting = tournament.list_matches()[1]
    assert (waiting["status"], waiting["replay_count"]) == ("waiting", 1)
    table = tournament.open_table(match).report_results(-2)
    assert table.id != drawn_table.id
    assert list_pairs(tournament.pair_round()) == ["Cy v Ana"]
    table.undo().report_results(5)
    disputed = tournament.list_matches(1)[1]
    assert (disputed["result"]["winner"], disputed["table_result"]["winner"]) == ("Cy", "Ben")
