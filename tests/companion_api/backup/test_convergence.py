"""Backups that are exchanged between hosts converge, and each War and each player counts once."""

import gzip
import json

import pytest

from benchmarks.support.table_client import TableClient
from companion_api.backup.archive import write_backup
from companion_api.backup.restoration import restore_backup
from companion_api.common.models import derive_id
from companion_api.common.ports import InlineExecutor
from companion_api.common.storage import Listing


def restore(client, backup):
    return client.post("/backup", content=backup).raise_for_status().json()["new_or_further"]


def list_tables(client):
    return client.get("/tables").json() + client.get("/tables?finished=true").json()


def get_war_counts(client):
    profiles = client.get("/profiles").json()
    return {
        row["name"]: client.get(f"/profiles/{row['id']}").json()["totals"].get("wars", 0) for row in profiles
    }


def get_profile_ids(seat):
    return [player["profile"] for player in seat.view["players"]]


def exchange_backups(open_laptop, directories, round_count):
    """Return each host's table count and War counts after every round."""
    results, backup = [], None
    for directory in directories * round_count:
        with open_laptop(directory) as client:
            if backup:
                restore(client, backup)
            backup = client.get("/backup").content
            results.append((len(list_tables(client)), get_war_counts(client)))
    return results[1:]


@pytest.fixture
def diverge(open_laptop, tmp_path):
    """Create two hosts whose one table shares a first War, and continue it with a function on each."""

    def create_hosts(*continuations):
        with open_laptop(tmp_path / "origin") as client:
            snapshot, backup = (
                TableClient.open_campaign(client).report_results(5).snapshot,
                client.get("/backup").content,
            )
        directories = [tmp_path / f"host-{index}" for index in range(len(continuations))]
        for directory, continue_table in zip(directories, continuations, strict=True):
            with open_laptop(directory) as client:
                restore(client, backup)
                continue_table(TableClient(client, snapshot))
        return directories

    return create_hosts


@pytest.mark.parametrize(
    ("first", "second", "war_count"),
    [
        (lambda seat: seat.report_results(1), lambda seat: seat.report_results(-2), 3),
        (lambda seat: seat.report_results(1, 2), lambda seat: seat.report_results(1, 2), 3),
        (lambda seat: seat.report_results(1, 2), lambda seat: seat.undo().report_results(4), 3),
        (
            lambda seat: seat.apply_action("next_war").play_moves("KH"),
            lambda seat: seat.apply_action("next_war").play_moves("QH"),
            1,
        ),
    ],
    ids=["different Wars", "same Wars entered twice", "shared War corrected", "unfinished"],
)
def test_diverged_table_converges_and_a_shared_war_counts_once(
    diverge, open_laptop, first, second, war_count
):
    results = exchange_backups(open_laptop, diverge(first, second), 4)
    assert results == [(2, {"Ana": war_count, "Ben": war_count})] * 7


def test_three_hosts_converge(diverge, open_laptop):
    directories = diverge(*(lambda seat, margin=margin: seat.report_results(margin) for margin in (1, 2, 3)))
    assert exchange_backups(open_laptop, directories, 4)[1:] == [(3, {"Ana": 4, "Ben": 4})] * 10


@pytest.mark.parametrize("index", [0, 1])
def test_shared_war_still_counts_after_either_branch_is_deleted(diverge, open_laptop, index):
    directories = diverge(lambda seat: seat.report_results(1), lambda seat: seat.report_results(2))
    exchange_backups(open_laptop, directories, 2)
    with open_laptop(directories[0]) as client:
        client.delete(f"/tables/{list_tables(client)[index]['id']}").raise_for_status()
        assert get_war_counts(client) == {"Ana": 2, "Ben": 2}


def test_duplicate_branches_in_a_backup_are_restored_once(laptop):
    seat = TableClient.open_campaign(laptop).report_results(5)
    *lines, table = gzip.decompress(laptop.get("/backup").content).splitlines()
    duplicate = json.dumps({**json.loads(table), "id": derive_id(derive_id(seat.id))}).encode()
    assert restore(laptop, gzip.compress(b"\n".join([*lines, table, duplicate]))) == 0


@pytest.mark.parametrize("index", [0, 1])
def test_branch_with_a_deleted_player_does_not_remove_a_shared_war_from_that_career(
    diverge, open_laptop, index
):
    directories = diverge(lambda seat: seat.report_results(1), lambda seat: seat.report_results(2))
    with open_laptop(directories[index]) as client:
        client.delete(f"/profiles/{client.get('/profiles').json()[0]['id']}").raise_for_status()
        backup = client.get("/backup").content
    with open_laptop(directories[1 - index]) as client:
        assert restore(client, backup) == 1
        assert get_war_counts(client) == {"Ana": 2, "Ben": 3}


def test_outdated_duplicate_does_not_keep_an_undone_war_in_the_career(open_laptop, tmp_path):
    """Schema 1 could store one branch under two ids."""
    with open_laptop(tmp_path) as client:
        seat, storage = (
            TableClient.open_campaign(client).report_results(5, 6),
            client.app.state.application.storage,
        )
        duplicate = storage.tables.find_record(seat.id)._replace(id=derive_id(seat.id))
        storage.tables.save(duplicate, Listing("Ana v Ben", "", finished=False))
        storage.tables.append_log(duplicate.id, 1, storage.tables.read_log(seat.id))
    with open_laptop(tmp_path) as seat.client:
        path = f"/profiles/{get_profile_ids(seat.undo())[0]}"
        assert seat.client.get(path).json()["margin"] == 5
        assert seat.report_results(2).client.get(path).json()["margin"] == 7
        seat.client.delete(f"/tables/{seat.id}").raise_for_status()
        assert seat.client.get(path).json()["margin"] == 11


def test_restore_needs_no_threads(laptop, run_async):
    seat, application = TableClient.open_campaign(laptop).report_results(5), laptop.app.state.application
    backup = run_async(write_backup(application.storage))
    laptop.delete(f"/tables/{seat.id}")
    run_async(restore_backup(application.tables, application.branches, InlineExecutor(), backup))
    assert get_war_counts(laptop) == {"Ana": 1, "Ben": 1}


@pytest.mark.parametrize("has_alias", [True, False], ids=["merged now", "merged by schema 1"])
def test_backup_from_before_a_merge_adds_no_profile(laptop, has_alias):
    (ana, _), (anna, _) = (
        get_profile_ids(TableClient.open_campaign(laptop, (name, "Ben")).report_results(1))
        for name in ("Ana", "Anna")
    )
    backup = laptop.get("/backup").content
    laptop.post(f"/profiles/{anna}/merge", json={"into": ana}).raise_for_status()
    if not has_alias:
        laptop.app.state.application.storage.database.write("DELETE FROM profile_aliases", ())
    assert restore(laptop, backup) == 0
    assert get_war_counts(laptop) == {"Ana": 2, "Ben": 2}


def test_empty_profile_stays_merged_through_two_merges(laptop):
    first, second, third = (laptop.post("/profiles", json={"name": name}).json()["id"] for name in "ABC")
    backup = laptop.get("/backup").content
    for source, target in ((first, second), (second, third)):
        laptop.post(f"/profiles/{source}/merge", json={"into": target}).raise_for_status()
    restore(laptop, backup)
    assert get_war_counts(laptop) == {"C": 0}


def test_merged_opponents_never_share_both_seats(laptop):
    seat = TableClient.open_campaign(laptop, ("Anna", "Ana")).report_results(1)
    (anna, ana), backup = get_profile_ids(seat), laptop.get("/backup").content
    laptop.delete(f"/tables/{seat.id}")
    laptop.post(f"/profiles/{anna}/merge", json={"into": ana}).raise_for_status()
    assert [restore(laptop, backup) for _ in range(2)] == [1, 0]
    assert [(player["name"], player["profile"]) for player in seat.refresh_snapshot().view["players"]] == [
        ("Anna", None),
        ("Ana", ana),
    ]
    assert get_war_counts(laptop) == {"Ana": 1}


@pytest.mark.parametrize(
    "names", [("O’Neil", "o'neil"), ("Jean‑Luc", "Jean-Luc"), ("Ａｎａ", "Ana"), ("A\u200bna", "Ana")]
)
def test_spellings_from_different_keyboards_are_one_profile(laptop, names):
    assert len({laptop.post("/profiles", json={"name": name}).json()["id"] for name in names}) == 1


def test_spellings_that_a_backup_holds_as_opponents_stay_two_profiles(open_laptop, tmp_path):
    with open_laptop(tmp_path / "old") as client:
        TableClient.open_campaign(client, ("O’Neil", "Ben")).report_results(1)
        backup = gzip.compress(gzip.decompress(client.get("/backup").content).replace(b"Ben", b"O'Neil"))
    with open_laptop(tmp_path / "new") as client:
        assert [restore(client, backup) for _ in range(2)] == [1, 0]
        assert get_war_counts(client) == {"O’Neil": 1, "O'Neil": 1}
