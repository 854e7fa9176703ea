"""Compensation for a sudden movement of the camera."""

import cmath
import math

import numpy as np
import pytest

from attrition_tabletop.core.cards import Card
from scanner.results import Corner, Sighting
from scanner.tracking import Look
from scanner.tracking.frames.look import Occupancy, Similarity
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.camera_shift import CameraShiftEstimator
from tests.scanner.tracking.scene import LEFT, RIGHT, create_corners

CLASH = {"6H": LEFT, "QS": RIGHT}
MASK = np.tile(np.uint8([0, 255]).repeat(640), (720, 1))[..., None]
OCCUPANCY = Occupancy(MASK, np.zeros_like(MASK), Similarity(), 0, 128, 128)


def create_look(time, positions, roll=0, shift=0):
    """Only the left half of the image is bare."""

    def transform_corner(corner):
        position = corner.position * cmath.rect(1, math.radians(roll)) + shift
        return Corner(position.real, position.imag, corner.size, corner.angle + roll)

    cards = (
        Sighting(Card(code), 0.999, tuple(map(transform_corner, create_corners(centre))))
        for code, centre in positions.items()
    )
    return Look(time, tuple(cards), occupancy=OCCUPANCY)


def list_positions(look):
    return [corner.position for sighting in look.cards for corner in sighting.corners]


@pytest.fixture
def estimator():
    estimator = CameraShiftEstimator(TrackParameters())
    estimator.compensate(create_look(1, CLASH))
    estimator.compensate(create_look(1.2, {}))
    return estimator


def test_positions_are_preserved_through_successive_shifts(estimator):
    for time, roll, shift, expected_time in (
        (1.5, 3, 80 - 20j, 1),
        (1.7, 3, 80 - 20j, None),
        (2, -2, -40j, 1.7),
    ):
        look, shift_time = estimator.compensate(create_look(time, CLASH, roll, shift))
        assert list_positions(look) == pytest.approx(list_positions(create_look(1, CLASH)), abs=0.01)
        assert shift_time == expected_time


def test_a_shift_after_a_long_gap_between_frames_is_compensated():
    estimator = CameraShiftEstimator(TrackParameters())
    estimator.compensate(create_look(1, CLASH))
    estimator.compensate(create_look(30, {}))
    look, _ = estimator.compensate(create_look(30.5, CLASH, shift=80))
    assert list_positions(look) == pytest.approx(list_positions(create_look(1, CLASH)), abs=0.01)


def test_a_shift_is_compensated_although_half_of_the_corners_were_occluded():
    estimator, complete = CameraShiftEstimator(TrackParameters()), create_look(1, CLASH)
    estimator.compensate(complete)
    estimator.compensate(
        Look(1.1, tuple(Sighting(sighting.card, 0.999, sighting.corners[:1]) for sighting in complete.cards))
    )
    look, _ = estimator.compensate(create_look(1.5, CLASH, shift=80))
    assert list_positions(look) == pytest.approx(list_positions(complete), abs=0.01)


def test_occupancy_is_sampled_at_the_shifted_position(estimator):
    look, _ = estimator.compensate(create_look(1.5, CLASH, shift=80))
    assert look.is_bare(550 + 300j, 30)
    assert not look.is_bare(570 + 300j, 30)


@pytest.mark.parametrize(
    "look",
    [
        create_look(1.5, {"6H": LEFT + 80}),
        create_look(1.5, {"6H": LEFT + 80, "QS": RIGHT}),
        create_look(1.5, {"6H": LEFT - 80, "QS": RIGHT + 80}),
        create_look(1.5, CLASH, shift=500),
        create_look(4, CLASH, shift=80),
    ],
    ids=["one card", "one of two", "apart", "swept away", "long after"],
)
def test_moved_cards_are_not_a_camera_shift(estimator, look):
    assert estimator.compensate(look) == (look, None)
