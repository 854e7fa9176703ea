import numpy as np
import pytest

from scanner.backend import run_sync
from scanner.detection.finder import reinterpret_marks
from scanner.detection.labels import get_label
from scanner.detection.poses import compose_poses
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import classify_proposals
from tests.scanner.images import draw_card


def create_mark_on_rank(angle):
    poses = compose_poses(np.array([(46.0, 62.0)]), np.array([88.0]), np.array([angle]), np.zeros((1, 2)))
    return Proposals(poses, np.array([0.5]), np.array([True]))


@pytest.mark.parametrize("angle", [0, np.pi])
def test_a_rank_that_is_proposed_as_a_mark_is_read_as_an_index(angle):
    proposals = reinterpret_marks(create_mark_on_rank(angle))
    indices = run_sync(classify_proposals(Pyramid(draw_card("8S")), proposals))
    assert indices.probabilities[indices.confidence > 0.9].argmax(1).tolist() == [get_label("8", "S")]
