"""Short videos and single frames of the printed deck."""

from functools import cache
from random import Random

import cv2

from attrition_tabletop.notation import read_war
from benchmarks.synthetic import decks
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import simulate_play
from benchmarks.synthetic.renderer import VideoRenderer

SMALL_SIZE = 960, 540
# A Concede, a Rescue, a Battle with its casualties, and a Battle in which Red runs out of cards.
SHORT_WAR = """
    KH 10S
    6H QS KD
    9D 9C 4H JS 7D 2H
    3H 3S 5H 5S 8H 8S AH AS QH QC JH JC 10H 10C KH KS
"""


def create_video(record, size=SMALL_SIZE, **style):
    scenario = simulate_play(read_war(record), PlayStyle(**style), Random(1), size)
    return scenario, VideoRenderer(scenario, decks.render_printed_deck(), Random(1))


def encode_jpeg(frame):
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


@cache
def render_clash_frames(size=(1280, 720), **style):
    """Return a frame of the empty table, and one with two cards."""
    scenario, renderer = create_video("KH 10S\n6H QS", size, **style)
    landed_time = scenario.plays[1][2] + 0.55
    return [
        next(renderer.render_frames(10, lambda time, start_time=start_time: time >= start_time))[1]
        for start_time in (0, landed_time)
    ]
