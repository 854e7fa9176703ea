"""`attrition watch` on a 720p video, decoding included, against YOLOv8n on each frame, on one core."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from click.testing import CliRunner

from attrition_tabletop.notation import read_war, write_war
from benchmarks.synthetic import scenarios
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import simulate_play
from benchmarks.synthetic.renderer import VideoRenderer
from benchmarks.yolo import EXPORT_COMMAND, load_yolov8n
from scanner.commands.watch import watch

TURN_COUNT = 10
YOLO_FRAME_COUNT = 20
ROUND_COUNT = 7


def _time_yolo(renderer: VideoRenderer) -> float | None:
    if (detect := load_yolov8n(1)) is None:
        return None
    frames = [frame for _, frame in renderer.render_frames(1, lambda time: time <= YOLO_FRAME_COUNT)]
    detect(frames.pop())
    start_time = time.process_time()
    for frame in frames:
        detect(frame)
    return (time.process_time() - start_time) / len(frames)


def _time_watch(path: Path) -> float:
    start_time = time.process_time()
    CliRunner().invoke(watch, [str(path)], catch_exceptions=False)
    return time.process_time() - start_time


def main() -> None:
    """The video is the most expensive kind: fast play, with the Boneyard spread out in view."""
    random = Random(0)
    first_turns = write_war(scenarios.deal_war(random)).splitlines()[:TURN_COUNT]
    style = replace(PlayStyle.create_random(random), time_scale=1, seconds_apart=0, tilt=35, boneyard="row")
    scenario = simulate_play(read_war("\n".join(first_turns)), style, random)
    renderer = VideoRenderer(scenario, scenarios.select_faces(0), random)
    with tempfile.TemporaryDirectory() as directory:
        for frame_rate in (5, 10, 30):
            renderer.save(path := Path(directory) / f"{frame_rate}.mp4", frame_rate)
            rounds = [
                (_time_watch(path) / int(scenario.duration * frame_rate), _time_yolo(renderer))
                for _ in range(ROUND_COUNT)
            ]
            frame_seconds = median(seconds for seconds, _ in rounds)
            print(
                f"{frame_rate:2} frames a second: {frame_seconds * 1000:.1f} ms a frame, "
                f"{frame_seconds * frame_rate:.1%} of a core"
            )
            if ratios := sorted(seconds / yolo for seconds, yolo in rounds if yolo):
                print(f"   {median(ratios):.3f} of YOLOv8n ({ratios[0]:.3f} to {ratios[-1]:.3f})")
    if not ratios:
        print(f"To compare with YOLOv8n, export it: {EXPORT_COMMAND}")


if __name__ == "__main__":
    main()
