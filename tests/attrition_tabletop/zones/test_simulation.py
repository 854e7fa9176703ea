import json
import os
import subprocess
import sys

from click.testing import CliRunner

from attrition_tabletop.cli import main
from attrition_tabletop.zones.bots import random_bot, sensible_bot
from attrition_tabletop.zones.sheet import parse_sheet, starter_set
from attrition_tabletop.zones.simulation import simulate
from tests.attrition_tabletop.zones.builders import build_csv, read_starter_rows


def test_sensible_bot_wins_80_percent_against_random_bot():
    tally = simulate(starter_set().decks, games=100, bots=(sensible_bot, random_bot))
    assert tally.bots.interval(0)[0] >= 0.8


def test_starter_decks_are_balanced_and_last_6_to_15_turns():
    tally = simulate(starter_set().decks, games=300)
    assert 0.4 < tally.seats.get_win_rate(0) < 0.6
    assert 0.4 < tally.decks.get_win_rate("Affineurs") < 0.6
    assert sum(tally.turns[turns] for turns in range(6, 16)) > 200


def test_partial_cycle_gives_each_deck_equal_games():
    affineurs = starter_set().decks[0]
    tally = simulate([affineurs._replace(name=name) for name in "ABCDEF"], games=6)
    assert tally.decks.games == dict.fromkeys("ABCDEF", 2)


def test_unbounded_turn_is_ended():
    header, *rows = read_starter_rows()
    rows = [[*row[:2], "item", "0", "", "", "Exhaust: draw 0 cards", *row[7:]] for row in rows]
    rows[0][2:7] = (
        "unit",
        "0",
        "1",
        "9",
        "On Play: ready it. On Capture: ready it and it gets +1 attack permanently",
    )
    assert simulate(parse_sheet(build_csv([header, *rows])).card_set().decks, games=2).games == 2


def run_simulation(*arguments):
    result = CliRunner().invoke(main, ["zones", "simulate", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_simulate_reports_counts_and_win_rates():
    report = json.loads(run_simulation("--games", 20, "--json"))
    assert (
        report["games"]
        == sum(report["turns"].values())
        == sum(deck["wins"] for deck in report["decks"].values())
        == 20
    )
    assert isinstance(report["first_player_wins"], int)
    assert report["mean_turns"] == sum(int(turns) * games for turns, games in report["turns"].items()) / 20
    assert [card["id"] for card in report["cards"]] == [card.id for card in starter_set().cards]
    assert all(card["win_rate"] == card["wins"] / card["games"] for card in report["cards"])
    assert "Cuckoo Clock" in run_simulation("--games", 2)


SPAWN_SCRIPT = """
import multiprocessing
from attrition_tabletop.cli import main

multiprocessing.set_start_method("spawn")
main()
"""


def test_seeded_result_is_independent_of_jobs_row_order_and_platform(tmp_path):
    header, *rows = read_starter_rows()
    rows[0][1] = "Мышь"
    (tmp_path / "cards.csv").write_bytes(build_csv([header, *rows]))
    (tmp_path / "мои карты.csv").write_bytes(build_csv([header, *reversed(rows)]))
    options = ["--games", "52", "--seed", "3"]
    strict_encoding_flags = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    process = subprocess.run(
        [
            sys.executable,
            *strict_encoding_flags,
            "-c",
            SPAWN_SCRIPT,
            "zones",
            "simulate",
            "мои карты.csv",
            *options,
            "--jobs=2",
        ],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    expected = run_simulation(tmp_path / "cards.csv", *options, "--jobs", 1)
    assert "Мышь" in expected
    assert process.stdout == expected


def test_stronger_deck_has_a_higher_win_rate(tmp_path):
    header, *rows = read_starter_rows()
    for row in rows[:8]:
        row[4:6] = "9", "9"
    (tmp_path / "cards.csv").write_bytes(build_csv([header, *rows]))
    report = json.loads(run_simulation(tmp_path / "cards.csv", "--games", 30, "--points-to-win", 2, "--json"))
    assert report["decks"]["Affineurs"]["win_rate"] > 0.85
    assert report["mean_turns"] < 7
