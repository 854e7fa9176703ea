"""A recorded game replays without its video."""

from pathlib import Path

import numpy as np

from attrition_tabletop.core.cards import Card
from attrition_tabletop.notation import read_war
from benchmarks.hands_free_films import observe_video
from benchmarks.synthetic.evaluation import is_same_record
from scanner import Doubt
from scanner.tracking import Look, Tracker
from scanner.tracking.decoding.moves import TurnEnd
from scanner.tracking.frames.recording import load_looks, save_looks
from tests.scanner.tracking.scene import LEFT, create_corners
from tests.scanner.videos import SHORT_WAR, create_video

# Simulated detections of SHORT_WAR, with hands, nudges, a camera shift and a face-up Boneyard.
RECORDING = Path(__file__).with_name("short_war.npz")


def replay_looks(looks):
    tracker = Tracker()
    for look in looks:
        tracker.see(look)
    tracker.finish()
    return tracker


def test_a_recorded_game_replays_without_a_vision_backend(monkeypatch):
    monkeypatch.setattr("scanner.backend._backend", object())
    tracker = replay_looks(load_looks(RECORDING))
    assert is_same_record(tracker.war, read_war(SHORT_WAR))
    assert tracker.questions == []
    assert (tracker.war_moves[2], tracker.moves[2]) == (TurnEnd.CONCEDE, "concede")


def test_the_looks_of_a_video_round_trip(tmp_path):
    looks = list(observe_video(create_video("KH 10S\n6H QS KD")[1], 5))
    looks.append(Look(looks[-1].time, (), (Doubt((Card("2H"),), (0.5,), create_corners(LEFT)),)))
    save_looks(tmp_path / "looks.npz", looks)
    loaded = list(load_looks(tmp_path / "looks.npz"))
    np.testing.assert_equal(loaded, looks)
    assert is_same_record(replay_looks(loaded).war, read_war("KH 10S\n6H QS KD"))
