"""A diagnostic log has no pictures, and replays to the same moves."""

import gzip
import json
from pathlib import Path

import pytest

from attrition_tabletop.errors import InputError
from attrition_tabletop.notation import load_wars, read_war
from attrition_tabletop.war import War
from scanner.tracking import TrackerOptions
from scanner.tracking.diagnostics import LOG_SUFFIX, DiagnosticLog, LoggingTracker, replay_log
from tests.scanner.tracking.scene import Scene

LOG_PATHS = sorted(Path(__file__).with_name("logs").glob(f"*{LOG_SUFFIX}"))


def replay_to_end(path):
    *_, (tracker, _) = replay_log(path)
    return tracker


def test_looks_answers_and_restarts_replay_to_the_same_moves(tmp_path, monkeypatch):
    monkeypatch.setattr("scanner.tracking.diagnostics.PENDING_ENTRY_COUNT", 100)
    log = DiagnosticLog()
    tracker = LoggingTracker(War(), TrackerOptions(), log)
    scene = Scene(see=tracker.see).play_turns(["KH 10S"])
    tracker.restart(read_war("AD 7S"))
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_cards("6H QS").wait(3)
    tracker.answer(tracker.questions[0], "Q♣")
    scene.clear_table().play_turns(["9D 5C", "8D 2S"])
    (path := tmp_path / "table.jsonl.gz").write_bytes(log.export())
    assert replay_to_end(path).war == tracker.war == read_war("AD 7S\n6H QC\n9D 5C\n8D 2S")
    entries = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    sample_counts = [len(entry[-1]) for entry in entries if "look" in entry]
    assert max(sample_counts) < 100


@pytest.mark.parametrize("path", LOG_PATHS, ids=lambda path: path.name)
def test_a_reported_log_gives_the_record_beside_it(path):
    (tracker := replay_to_end(path)).finish()
    expected = load_wars(path.with_name(path.name.replace(LOG_SUFFIX, ".war")))
    assert (*tracker.earlier_wars, tracker.war) == expected


@pytest.mark.parametrize(
    "content",
    [b"", b"KH 10S", gzip.compress(b"{}"), gzip.compress(b"[" * 10**7), DiagnosticLog().export()[:-9]],
    ids=["empty", "text", "other JSON", "huge line", "truncated"],
)
def test_an_invalid_log_is_refused(tmp_path, content):
    (path := tmp_path / "table.jsonl.gz").write_bytes(content)
    with pytest.raises(InputError, match="not a hands-free diagnostic log"):
        replay_to_end(path)
