"""A scripted table, observed ten times a second, with only the detection errors that a test adds."""

from functools import lru_cache

import cv2
import numpy as np

from attrition_tabletop.core.cards import Card
from attrition_tabletop.notation import write_war
from attrition_tabletop.war import War
from scanner.results import Corner, Doubt, Sighting
from scanner.tracking import Look, Tracker, TrackerOptions
from scanner.tracking.frames.look import Occupancy, Similarity

INDEX_PIXELS = 30
LEFT, RIGHT, ABOVE, BELOW, BONEYARD = 400 + 300j, 600 + 300j, -200j, 200j, 1100 + 300j
MARGIN = 200
BACKGROUND = np.zeros((720 + 2 * MARGIN, 1280 + 2 * MARGIN, 1), np.uint8)


def create_corners(position):
    return tuple(
        Corner(
            (position + sign * (-45 - 60j)).real, (position + sign * (-45 - 60j)).imag, INDEX_PIXELS, angle
        )
        for sign, angle in ((1, 0), (-1, 180))
    )


@lru_cache(64)
def _render_occupancy(positions):
    """Each object covers a disc with a radius of 100 pixels. The mask has a margin around the frame."""
    mask = np.zeros_like(BACKGROUND)
    for position in positions:
        cv2.circle(mask, (round(position.real) + MARGIN, round(position.imag) + MARGIN), 100, 255, -1)
    return Occupancy(mask, BACKGROUND, Similarity(1, complex(MARGIN, MARGIN)), 0, 128, 128)


class Scene:
    def __init__(self, war=None, see=None, initial_cards=(), options=None):
        self.tracker = Tracker(war or War(), options=options or TrackerOptions())
        self.time, self.positions, self.question_texts = 0.0, dict(initial_cards), []
        self.covered, self.single_corner_cards, self.confidences = set(), set(), {}
        self.ambiguous_cards, self.false_sightings, self.false_doubts = {}, [], []
        self.see = see or self.tracker.see
        self.wait(1)

    @property
    def record(self):
        return write_war(self.tracker.war).strip().splitlines()

    def put_card(self, code, position=None, wait=0.8):
        self.positions[code] = position or (LEFT if code[-1] in "HD" else RIGHT)
        return self.wait(wait)

    def play_cards(self, codes, row=0):
        """Put down the cards side by side, offset by `row`."""
        for code in codes.split():
            self.put_card(code, (LEFT if code[-1] in "HD" else RIGHT) + row)
        return self

    def play_turns(self, turns):
        for codes in turns:
            self.play_cards(codes).clear_table()
        return self

    def sort_cards(self, codes, on_card=lambda: None):
        """Deal the cards onto two piles where the Clashes are played, and take the piles away."""
        for code in codes.split():
            is_red = code[-1] in "HD"
            self.positions = {old: at for old, at in self.positions.items() if (old[-1] in "HD") != is_red}
            self.put_card(code, wait=0.6)
            on_card()
        return self.clear_table(wait=4)

    def spread_cards(self, codes, interval=0):
        for index, code in enumerate(codes.split()):
            self.put_card(code, 150 + 110 * index + 550j, wait=interval)
        return self.wait(3).clear_table(wait=2)

    def interrupt(self, seconds):
        self.time += seconds
        return self.wait(1.5)

    def clear_table(self, leave="", wait=1):
        self.positions = {
            code: position for code, position in self.positions.items() if code in leave.split()
        }
        return self.wait(wait)

    def cover_cards(self, codes, wait):
        self.covered = set(codes.split())
        return self.wait(wait)

    def shift_camera(self, shift):
        self.positions = {code: position + shift for code, position in self.positions.items()}
        return self.cover_cards(" ".join(self.positions), 0.4).cover_cards("", 0.5)

    def add_false_detection(self, code, confidence, corners, wait):
        """Add a false detection at these corners for `wait` seconds."""
        self.false_sightings = [Sighting(Card(code), confidence, corners)]
        self.wait(wait).false_sightings = []
        return self

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            self.see(self._create_look())
            self.question_texts += [
                question.text
                for question in self.tracker.questions
                if question.text not in self.question_texts
            ]
        return self

    def _create_look(self):
        visible = {
            code: create_corners(position)
            for code, position in self.positions.items()
            if code not in self.covered
        }
        visible |= {code: visible[code][:1] for code in self.single_corner_cards & set(visible)}
        sure = [
            Sighting(Card(code), self.confidences.get(code, 0.999), corners)
            for code, corners in visible.items()
            if code not in self.ambiguous_cards
        ]
        unsure = [
            Doubt((Card(code), Card(other)), (0.55, 0.45), visible[code])
            for code, other in self.ambiguous_cards.items()
            if code in visible
        ]
        occupancy = _render_occupancy(tuple(self.positions.values()))
        return Look(self.time, (*sure, *self.false_sightings), (*unsure, *self.false_doubts), occupancy)
