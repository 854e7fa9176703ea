import json
from pathlib import Path

import pytest

from tests.attrition_tabletop.cli.commands import run_simulate


def test_json_counts_are_consistent_and_depend_on_seed():
    result, other_result = (
        json.loads(run_simulate("--wars", 60, "--black", "random:0.2", "--seed", seed, "--json").stdout)
        for seed in "12"
    )
    assert result["wars"] == result["red_wins"] + result["black_wins"] + result["ties"] == 60
    assert sum(int(length) * count for length, count in result["turns"].items()) / 60 == result["mean_turns"]
    assert result["endings"]["tie"] == result["margins"].get("0", 0) == result["ties"]
    assert result["turns"] != other_result["turns"]


EXAMPLES = Path(__file__).parents[3] / "examples"


def test_round_robin_plays_every_pair_with_example_strategy():
    arguments = ("--entrant", EXAMPLES / "custom_strategy.py", "--wars", 10)
    assert len(run_simulate(*arguments, "--json").stdout.splitlines()) == 15
    assert "Wins against" in run_simulate(*arguments).stdout


def test_table_has_intervals_and_terminal_chart_has_bars():
    table = run_simulate("--campaigns", 10, "--chapter", 4).stdout
    assert all(text in table for text in ("Campaigns won", "95 % interval", "Total War", "Attrition"))
    assert "█" not in table
    assert "█" in run_simulate("--wars", 10, "--chart").stdout


def test_round_robin_matches_commander_names_case_insensitively():
    assert len(run_simulate("--entrant", "Marcel", "--wars", 1, "--json").stdout.splitlines()) == 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--red", "napoleon"], "is not a strategy"),
        (["--red", "random:2"], "from 0 to 1"),
        (["--red", "random:nan"], "from 0 to 1"),
        (["--red", "random:often"], "from 0 to 1"),
        (["--red", "nowhere.py"], "no such strategy file"),
        (["--wars", 5, "--total-war"], "whole Campaign"),
        (["--wars", 5, "--campaigns", 5], "not both"),
        (["--chart", "wins.jpg"], "ends in .png, .svg, .pdf"),
        (["--chart", "nowhere/wins.png"], "there is no directory nowhere"),
        (["--round-robin", "--red", "edmund"], "--entrant"),
    ],
)
def test_invalid_option_prints_one_line_error(arguments, message):
    result = run_simulate(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize(("red", "expected_count"), [("edmund", 100), ("Engine:2", 2)])
def test_default_count_is_smaller_with_the_engine(monkeypatch, red, expected_count):
    monkeypatch.setattr("attrition_tabletop.cli.simulate.DEFAULT_WAR_COUNT", 100)
    result = run_simulate("--red", red, "--rules", "lowest-rank=10", "--jobs", 1, "--json")
    assert json.loads(result.stdout)["wars"] == expected_count


def test_rules_option_changes_the_game():
    summary = json.loads(run_simulate("--wars", 200, "--rules", "lowest-rank=10", "--json").stdout)
    assert summary["rules"]["lowest_rank"] == 10
    assert max(map(int, summary["turns"])) <= 19


def test_war_count_plays_campaigns_of_that_length():
    summary = json.loads(run_simulate("--campaigns", 10, "--rules", "war-count=5", "--json").stdout)
    assert (summary["campaigns"]["count"], summary["wars"]) == (10, 50)


def test_comparison_finds_that_smaller_layers_lengthen_a_war():
    arguments = ("--wars", 400, "--compare", "layer-size=1")
    summary = json.loads(run_simulate(*arguments, "--json").stdout)
    standard, variant = summary["rule_sets"]
    assert summary["differences"].keys() == {"turns", "ties", "comebacks", "skill"}
    assert summary["differences"]["turns"]["value"] == variant["turns"]["value"] - standard["turns"]["value"]
    assert summary["differences"]["turns"]["interval"][0] > 3
    assert (
        f"{variant['turns']['value']:.1f}" in run_simulate(*arguments).stdout.split("Turns in a War")[1][:30]
    )


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("--rules layers=2", "'layers' is not a rule"),
        ("--compare layer-size=9", "from 1 to 6, not 9"),
        ("--rules reserve-count=2", "only with --limited-reserves"),
        ("--rules war-count=1 --wars 5", "give --campaigns"),
        ("--compare layer-size=2 --round-robin", "--compare has no --round-robin"),
        ("--skilled marcel", "--skilled needs --compare"),
    ],
)
def test_rules_that_would_have_no_effect_are_rejected(arguments, expected_message):
    result = run_simulate(*arguments.split())
    assert result.exit_code != 0
    assert expected_message in result.stderr
