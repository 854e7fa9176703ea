"""`attrition watch`."""

import json
import os
import subprocess
import sys
from random import Random

import cv2
import pytest
from click.testing import CliRunner

from attrition_tabletop.cli import main
from attrition_tabletop.notation import read_war, read_wars
from benchmarks.synthetic import decks
from benchmarks.synthetic.evaluation import is_same_record
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import PlayerSimulator
from benchmarks.synthetic.renderer import VideoRenderer
from scanner.tracking.transcript import Transcript
from tests.scanner.tracking.scene import Scene
from tests.scanner.videos import SHORT_WAR, create_video

SMALL_DECK_RECORDS = "10H AS\nJH KS QH\n10D QS JD\nKH AC QD\nKD KC", "KH 10S\nAH JC QC\nJD AS\nQD 10C JS"


def run_command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def save_video(path, record, frame_rate, codec="mp4v"):
    create_video(record)[1].save(path, frame_rate, codec)
    return path


def test_a_video_of_five_frames_a_second_becomes_a_replayable_record(tmp_path):
    output = run_command("watch", save_video(tmp_path / "Ana's 100% war.mp4", SHORT_WAR, 5)).stdout
    assert "#" not in output
    assert is_same_record(read_war(output), read_war(SHORT_WAR))
    (tmp_path / "war.txt").write_text(output)
    assert json.loads(run_command("replay", "--json", tmp_path / "war.txt").stdout)["margin"] == 24


def test_a_rule_violation_becomes_a_comment_with_its_timestamp(tmp_path):
    output = run_command(
        "watch", save_video(tmp_path / "war.avi", "6H QS KD", 30, "MJPG"), "--reserves", 0, 5
    ).stdout
    assert "# 0:03 The King of Diamonds looks like a Challenge, but Red cannot challenge" in output
    assert output.endswith(
        "# The War is not over: Red holds 25 and Black 26. If it was, a card was missed.\n"
    )
    assert read_war(output).reserves == (0, 5)


def test_a_video_without_cards_is_reported(tmp_path):
    assert (
        run_command("watch", save_video(tmp_path / "table.mp4", "", 10)).stdout
        == "# No card was seen being played.\n"
    )


def test_a_question_is_written_with_its_default_answer():
    scene = Scene()
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_cards("6H QS").clear_table()
    assert list(Transcript(scene.tracker).take_final_lines())[:2] == [
        "6H QS",
        "# 0:01 Which card was that? Written as: Q♠. Otherwise: Q♣, not played.",
    ]


def test_cards_played_after_the_end_are_reported():
    scene = (
        Scene(read_war("resync red 1 black 9"))
        .play_cards("5H QS")
        .clear_table()
        .wait(9)
        .play_cards("KH 3S")
        .clear_table()
    )
    assert (
        list(Transcript(scene.tracker).take_final_lines())[-1]
        == "# More cards were played after this War ended: KH 3S"
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing.mp4", "No such file"), ("notes.mp4", "not a video"), ("photo.jpg", "attrition scan")],
)
def test_an_invalid_video_gives_one_error_line_with_the_cause(tmp_path, name, cause):
    (tmp_path / "notes.mp4").write_text("KH 10S\n")
    cv2.imwrite(str(tmp_path / "photo.jpg"), next(create_video("")[1].render_frames(1))[1])
    result = run_command("watch", tmp_path / name)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    assert name in line
    assert cause in line


@pytest.mark.parametrize(("name", "codec"), [("war.avi", "MJPG"), ("war.mkv", "mp4v")])
def test_a_truncated_video_prints_what_was_read_and_then_fails(tmp_path, name, codec):
    path = save_video(tmp_path / name, "KH 10S\nAH 3C\nJD 4C\n9H 2S", 5, codec)
    assert run_command("watch", path).exit_code == 0
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = run_command("watch", path)
    assert result.exit_code == 1
    assert set(result.stdout.split()[:2]) == {"KH", "10S"}
    assert f"{name}: the file is truncated" in result.stderr


def test_a_video_trimmed_by_an_edit_list_is_not_truncated(tmp_path):
    path = save_video(tmp_path / "war.mp4", "KH 10S", 10)
    data = bytearray(path.read_bytes())
    # The edit list's one entry now starts 0.9 s into the media, whose time scale is 10,240 a second.
    entry = data.rindex(b"elst") + 12
    data[entry + 4 : entry + 8] = (9 * 1024).to_bytes(4)
    path.write_bytes(data)
    assert run_command("watch", path).exit_code == 0


def test_a_video_is_read_by_a_backend_other_than_ffmpeg(tmp_path):
    path = save_video(tmp_path / "war.avi", "KH 10S", 5, "MJPG")
    command = [sys.executable, "-m", "attrition_tabletop", "watch", path]
    environment = os.environ | {"OPENCV_VIDEOIO_PRIORITY_FFMPEG": "0"}
    output = subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout
    assert set(output.split()[:2]) == {"KH", "10S"}


@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_a_webcam_error_names_the_camera_permission_only_on_macos(monkeypatch, platform):
    closed_capture = cv2.VideoCapture()
    monkeypatch.setattr("cv2.VideoCapture", lambda index: closed_capture)
    monkeypatch.setattr("sys.platform", platform)
    result = run_command("watch", 0)
    assert result.exit_code == 1
    assert "there is none, or another program has it" in result.stderr
    assert ("Privacy & Security > Camera" in result.stderr) == (platform == "darwin")


def test_two_wars_with_sorting_between_them_replay_and_so_does_the_log(tmp_path):
    wars = [read_war(f"rules lowest-rank=10\n{record}") for record in SMALL_DECK_RECORDS]
    scenario = PlayerSimulator(PlayStyle(), Random(4), (800, 450)).play_wars(wars)
    VideoRenderer(scenario, decks.render_printed_deck(), Random(1)).save(video := tmp_path / "evening.mp4", 5)
    log = tmp_path / "evening.jsonl.gz"
    output = run_command("watch", video, "--rules", "lowest-rank=10", "--log", log).stdout
    assert all(map(is_same_record, read_wars(output), wars, strict=True))
    assert run_command("watch", log).stdout == output
    (tmp_path / "wars.txt").write_text(output)
    assert len(run_command("replay", "--json", tmp_path / "wars.txt").stdout.splitlines()) == 2


def test_a_fault_in_the_view_is_reported(tmp_path):
    create_video("KH 10S", (480, 270))[1].save(tmp_path / "far.mp4", 5)
    assert run_command("watch", tmp_path / "far.mp4").stdout.endswith("Move the camera closer.\n")
