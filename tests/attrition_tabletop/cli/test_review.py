import json

import pytest
from click.testing import CliRunner

from attrition_tabletop import War, write_war
from attrition_tabletop.cli.review import review
from attrition_tabletop.core.rules import Rules
from tests.attrition_tabletop.analysis.brute_force import deal_snapshots

WAR = deal_snapshots(1, War(rules=Rules(lowest_rank=10)))[1]


@pytest.fixture
def record_path(tmp_path):
    (path := tmp_path / "short.war").write_text(write_war(WAR))
    return str(path)


def test_json_has_each_decision_in_the_order_of_play(record_path):
    summary = json.loads(CliRunner().invoke(review, [record_path, "--json", "--seed", "3"]).stdout)
    expected = [
        (number, turn.challenger or turn.winner.enemy, not turn.conceded)
        for number, turn in enumerate(WAR.turns, 1)
        if turn.challenger or turn.conceded
    ]
    decisions = summary["decisions"]
    assert summary["file"] == record_path
    assert [(item["turn"], item["side"], item["challenged"]) for item in decisions] == expected
    assert all(0 <= item[key] <= 1 for item in decisions for key in ("win_if_challenge", "win_if_concede"))


def test_good_file_is_reviewed_after_a_bad_one(record_path, tmp_path):
    (bad_path := tmp_path / "bad.war").write_text("KH 10S\nKH 10S\n")
    result = CliRunner().invoke(review, [str(bad_path), record_path, "--all"])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {bad_path}: line 2: 10S is already in the Boneyard")
    assert all(text in result.stdout for text in ("Turning point", "Red: accuracy", "Reinforcement"))


def test_war_without_cards_has_nothing_to_rate(tmp_path):
    (path := tmp_path / "result.war").write_text("result red 3\n")
    assert "no Challenge decision" in CliRunner().invoke(review, [str(path)]).stdout
    assert json.loads(CliRunner().invoke(review, [str(path), "--json"]).stdout)["decisions"] == []
