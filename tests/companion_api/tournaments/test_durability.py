"""A tournament survives kills of the server, and a step that cannot be saved changes nothing."""

import sqlite3

from benchmarks.tournament_kills import run_kill_test
from companion_api.storage.database import Database
from tests.companion_api.tournaments.actions import read_points


def test_killed_server_loses_no_pairing_or_result(tmp_path):
    result = run_kill_test(tmp_path, player_count=3, round_count=1)
    assert result == (5, 2, 0, 0, 0)


def test_step_whose_commit_fails_is_forgotten(create_tournament, monkeypatch):
    tournament = create_tournament(2)

    def fail_commit(database, *_):
        database.rollback()
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "__exit__", fail_commit)
        assert tournament.send("POST", "/players", players=["Cy"]).status_code == 507
    assert read_points(tournament).keys() == {"Ana", "Ben"}
    assert tournament.call("POST", "/players", players=["Di"])["revision"] == 1
