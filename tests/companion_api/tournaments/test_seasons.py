"""Seasons and ratings are derived from the logs, so they follow corrections, merges and restores."""

from openskill.models import PlackettLuce

from benchmarks.support.tournament_client import TournamentClient
from tests.companion_api.tournaments.actions import list_pairs, play_round, read_points, read_profile_ids


def read_ratings(client):
    return {row["name"]: row["rating"] for row in client.get("/ratings").json()}


def read_season(client, name="Spring"):
    standings = client.get("/seasons/standings", params={"name": name}).json()["standings"]
    return [(row["name"], row["points"], row["titles"], row["tournament_count"]) for row in standings]


def test_ratings_equal_the_librarys_in_date_order_and_skip_forfeits(create_tournament, laptop):
    for played_on, winner, is_forfeit in (("03", None, False), ("01", "Ben", False), ("02", "Ana", True)):
        tournament = create_tournament(2, played_on=f"2026-{played_on}-01")
        tournament.enter_result(tournament.pair_round()[0], winner, forfeit=is_forfeit)
    model = PlackettLuce()
    after_loss = model.rate([[model.rating()], [model.rating()]], ranks=[1, 0])
    after_draw = model.rate(after_loss, ranks=[0, 0])
    history = laptop.get(f"/profiles/{read_profile_ids(laptop)['Ana']}/rating").json()
    assert [(point["rating"], point["opponent"], point["points"]) for point in history] == [
        (round(60 * after_loss[0][0].mu), "Ben", 0),
        (round(60 * after_draw[0][0].mu), "Ben", 0.5),
    ]
    assert list_pairs(create_tournament(3, "knockout", seeding="rating").pair_round()) == ["Ben", "Cy v Ana"]


def test_season_and_ratings_follow_undo_rename_merge_and_deletion(create_tournament, laptop):
    first = create_tournament(2, season="Spring")
    table = first.open_table(first.pair_round()[0]).report_results(3)
    second = TournamentClient.create(laptop, ["Anna", "Cy"], season="spring")
    play_round(second)
    play_round(create_tournament(2, season="Autumn", played_on="2020-01-01"))
    assert laptop.get("/seasons").json() == ["spring", "Autumn"]
    rating = read_ratings(laptop)["Ana"]
    table.undo()
    assert read_ratings(laptop)["Ana"] < rating
    table.redo()
    profile_ids = read_profile_ids(laptop)
    laptop.post(f"/profiles/{profile_ids['Anna']}/merge", json={"into": profile_ids["Ana"]})
    laptop.post(f"/profiles/{profile_ids['Ben']}/name", json={"name": "Benno"})
    assert read_season(laptop) == [("Ana", 2, 2, 2), ("Cy", 0, 0, 1), ("Benno", 0, 0, 1)]
    merged_rating = read_ratings(laptop)["Ana"]
    assert merged_rating > rating
    laptop.delete(f"/profiles/{profile_ids['Cy']}")
    assert read_points(second) == {"Ana": 1, "Former player (1)": 0}
    assert read_ratings(laptop).keys() == {"Ana", "Benno"}
    assert read_ratings(laptop)["Ana"] == merged_rating
    laptop.delete(f"/tournaments/{second.id}")
    assert (read_ratings(laptop)["Ana"], second.send("GET").status_code) == (rating, 404)


def test_entrants_who_are_merged_keep_distinct_names_and_are_not_rated(laptop):
    play_round(tournament := TournamentClient.create(laptop, ["Anna", "Ana"]))
    profile_ids = read_profile_ids(laptop)
    laptop.post(f"/profiles/{profile_ids['Anna']}/merge", json={"into": profile_ids["Ana"]})
    assert (read_points(tournament), read_ratings(laptop)) == ({"Ana": 1, "Ana (1)": 0}, {})


def test_backup_carries_a_tournament_with_its_tables_and_merged_profiles(open_laptop, tmp_path):
    with open_laptop(tmp_path / "first") as laptop:
        tournament = TournamentClient.create(laptop, ["Anna", "Ben", "Cy", "Di"], season="Spring")
        paper_match, table_match = tournament.pair_round()
        tournament.enter_result(paper_match, "Anna", 2)
        tournament.open_table(table_match).report_results(-6)
        target_id = laptop.post("/profiles", json={"name": "Ana"}).json()["id"]
        laptop.post(f"/profiles/{read_profile_ids(laptop)['Anna']}/merge", json={"into": target_id})
        final_match = tournament.pair_round()[0]
        expected = tournament.read_view()["rounds"], read_season(laptop), read_ratings(laptop)
        backup = laptop.get("/backup").content
        tournament.enter_result(final_match, "Ana")
        diverged_backup = laptop.get("/backup").content
    with open_laptop(tmp_path / "second") as laptop:
        laptop.post("/profiles", json={"name": "Ben"})
        tournament = TournamentClient(laptop, tournament.id)
        for changed_count in (2, 0):
            assert laptop.post("/backup", content=backup).json()["new_or_further"] == changed_count
            assert (tournament.read_view()["rounds"], read_season(laptop), read_ratings(laptop)) == expected
        tournament.call("POST", "/players", players=["Ed"])
        laptop.post("/backup", content=diverged_backup).raise_for_status()
        assert len(laptop.get("/tournaments").json()) == 2
        assert read_season(laptop)[:2] == [("Ana", 2, 0, 1), ("Ben", 1, 0, 1)]


def test_deleting_both_players_of_a_table_keeps_its_result(create_tournament, laptop):
    tournament = create_tournament(2)
    tournament.open_table(tournament.pair_round()[0]).report_results(3)
    for profile_id in read_profile_ids(laptop).values():
        laptop.delete(f"/profiles/{profile_id}").raise_for_status()
    assert tournament.read_view()["winners"] == ["Former player (1)"]
