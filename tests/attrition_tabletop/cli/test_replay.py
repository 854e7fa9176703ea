import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from attrition_tabletop import War, read_war
from attrition_tabletop.cli import main
from attrition_tabletop.notation import MAX_RECORD_LENGTH


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_replay_reads_powershell_encodings(tmp_path, encoding):
    """`>` in Windows PowerShell writes UTF-16, and `Out-File -Encoding utf8` adds a byte-order mark."""
    (file := tmp_path / "watched.war").write_bytes("KH 10S\r\n6♥ Q♠ K♦\r\n".encode(encoding))
    result = CliRunner().invoke(main, ["replay", "--json", str(file)])
    assert json.loads(result.stdout)["boneyard"] == ["10S", "QS"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_worst_case_records_stay_within_memory_and_cpu_limits(tmp_path):
    patterns = {
        "accents": "\u0301\u0316",  # normalising a run of them takes quadratic time
        "lines of accents": "\u0301\u0316" * 500 + "\n",
        "ligatures": "\ufdfa",  # each is normalised into 18 letters
        "keywords": "boneyard\n",
    }
    for name, pattern in patterns.items():
        (tmp_path / name).write_bytes(pattern.encode() * (MAX_RECORD_LENGTH // len(pattern.encode())))
    program = (
        "from resource import *; setrlimit(RLIMIT_AS, (200 << 20,) * 2); setrlimit(RLIMIT_CPU, (10, 10)); "
        "from attrition_tabletop.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "replay", "--json", *(tmp_path / name for name in patterns)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert json.loads(result.stdout)["turns"] == 0
    assert [": line 1: " in line for line in result.stderr.splitlines()] == [True] * 3


OPEN_RECORD = "KH 10S\n6H QS KD\n9D 9C 4H JS 7D ?\n4D JC ...\n"


def run_replay(tmp_path, *options, **records):
    for name, text in records.items():
        (tmp_path / name).write_text(text, "utf-8")
    return CliRunner().invoke(main, ["replay", *options, *(str(tmp_path / name) for name in records)])


def test_replay_prints_state_as_json(tmp_path):
    assert json.loads(run_replay(tmp_path, "--json", open=OPEN_RECORD).stdout) == {
        "file": str(tmp_path / "open"),
        "finished": False,
        "winner": None,
        "margin": 0,
        "ending": None,
        "turns": 3,
        "decks": {"red": 21, "black": 23},
        "boneyard": ["10S", "QS", "9D", "4H", "7D", "?"],
    }


def test_replay_prints_chronicle_with_combat_math(tmp_path):
    output = run_replay(tmp_path, "--math", open=OPEN_RECORD).stdout
    assert "Red challenges: K♦ beats Q♠ and rescues 6♥." in output
    assert "King 13 against Ten: a difference of 3" in output
    assert "The War is not over. Red may challenge" in output


@pytest.mark.parametrize("record", ["", "\ufeff\n \n", "# Friday\n"])
def test_replay_reports_empty_record(tmp_path, record):
    assert read_war(record) == War()
    assert "The record is empty" in run_replay(tmp_path, blank=record).stdout


def test_replay_continues_after_invalid_file(tmp_path):
    result = run_replay(tmp_path, "--json", "missing.war", bad="KH 10S\n10S 4D", good="result black 4")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["winner"] == "black"
    missing, bad = result.stderr.splitlines()
    assert "missing.war" in missing
    assert "bad: line 2: 10S is already in the Boneyard" in bad


def test_replay_prints_each_war_of_a_file(tmp_path):
    (file := tmp_path / "evening.war").write_text("rules layer-size=2\nKH 4S\nnext war\nresult black 3")
    lines = CliRunner().invoke(main, ["replay", "--json", str(file)]).stdout.splitlines()
    assert [json.loads(line)["winner"] for line in lines] == [None, "black"]
    assert "War 1\nHouse rules: layers of 2." in CliRunner().invoke(main, ["replay", str(file)]).stdout
