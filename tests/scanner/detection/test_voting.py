import numpy as np
import pytest

from attrition_tabletop.core.cards import Card
from scanner.detection.marks import convert_to_detections
from scanner.detection.poses import (
    apply_deltas,
    compose_poses,
    compute_angles,
    compute_deltas,
    compute_sizes,
    compute_skews,
)
from scanner.detection.reader import suppress_non_maxima
from scanner.detection.voting import vote_on_cards
from tests.scanner.detection.readings import BESIDE, ELSEWHERE, OPPOSITE, TOP, create_detections, run_vote


def test_a_confident_corner_outvotes_an_uncertain_one_on_the_same_card():
    assert run_vote((TOP, {"8S": 0.9999}), (OPPOSITE, {"8C": 0.9, "8S": 0.1})) == (["8S"], [])


def test_corners_of_one_card_that_disagree_make_one_doubt():
    assert run_vote((TOP, {"8S": 0.95, "8C": 0.05}), (OPPOSITE, {"8C": 0.95, "8S": 0.05})) == (
        [],
        [["8C", "8S"]],
    )


@pytest.mark.parametrize(("below", "expected_count"), [(40, 1), (70, 2)])
def test_two_indices_that_share_a_suit_symbol_are_suppressed_to_one(below, expected_count):
    centres = np.array([(100, 100), (100, 100 + below)], float)
    poses = compose_poses(centres, np.array([52, 74]), np.array([0, np.pi]), np.zeros((2, 2)))
    detections = create_detections((TOP, {"8S": 0.999}), (TOP, {"JH": 0.9}))._replace(poses=poses)
    assert len(suppress_non_maxima(detections).poses) == expected_count


def test_corners_far_apart_are_two_cards():
    assert run_vote((TOP, {"8S": 0.95, "8C": 0.05}), (ELSEWHERE, {"8C": 0.95, "8S": 0.05})) == (
        ["8S", "8C"],
        [],
    )


def test_two_agreeing_corners_are_not_merged_into_another_card_by_geometry():
    five, six = {"5H": 0.98, "6H": 0.02}, {"6H": 0.999, "5H": 0.001}
    corners = (TOP, six), ((700, 700, 0), six), (OPPOSITE, five), (ELSEWHERE, five)
    assert run_vote(*corners) == (["6H", "5H"], [])


def test_an_outvoted_confident_detection_is_reported_as_unsure():
    spade, club = {"10S": 0.9999}, {"10C": 0.98, "10S": 0.02}
    assert run_vote((TOP, spade), (ELSEWHERE, spade), (OPPOSITE, club)) == (["10S"], [["10C"]])


def test_a_weak_black_corner_opposite_a_red_one_of_the_same_rank_is_unsure():
    diamond, blob = (TOP, {"7D": 0.99999}), {"7S": 0.97, "7C": 0.03}
    assert run_vote(diamond, (OPPOSITE, blob)) == (["7D"], [["7C", "7S"]])
    assert run_vote(diamond, (ELSEWHERE, blob)) == (["7D", "7S"], [])


def test_possible_cards_resolve_an_ambiguous_detection():
    ambiguous = (TOP, {"8S": 0.6, "8C": 0.4})
    assert run_vote(ambiguous) == ([], [["8C", "8S"]])
    assert run_vote(ambiguous, possible={Card("8C")}) == (["8C"], [])


def test_possible_cards_do_not_promote_an_unlikely_label():
    assert run_vote((TOP, {"8S": 0.8, "8C": 0.1, "3S": 0.1}), possible={Card("8C")})[0] == []


def test_a_detection_with_low_presence_is_not_reported():
    assert run_vote((TOP, {"8S": 0.99}), presence=0.2) == ([], [])


@pytest.mark.parametrize(("factor", "expected"), [(2, ["8S", "QC"]), (2.5, ["8S"]), (0.4, ["8S"])])
def test_a_lone_index_of_a_very_different_size_is_not_a_sure_card(factor, expected):
    indices = create_detections(
        (TOP, {"8S": 1}), (OPPOSITE, {"8S": 1}), (ELSEWHERE, {"QC": 1}), presence=0.98
    )
    indices.poses[2, :, :2] *= factor
    cards, _ = vote_on_cards(convert_to_detections([]), indices)
    assert [sighting.card.code for sighting in cards] == expected


def test_pose_composition_round_trips():
    size, angle, skew = np.array([30, 8.0]), np.array([2.5, -1]), np.array([(0.3, -0.1), (0, 0.2)])
    poses = compose_poses(np.array([(5, 6.0), (70, 80)]), size, angle, skew)
    assert (compute_sizes(poses), compute_angles(poses), compute_skews(poses)) == tuple(
        map(pytest.approx, (size, angle, skew))
    )
    assert apply_deltas(poses, compute_deltas(poses, poses[::-1])) == pytest.approx(poses[::-1])


@pytest.mark.parametrize(("x", "expected"), [(220, ["QS"]), (260, ["QS", "JS"])])
def test_a_misread_third_corner_is_not_another_card(x, expected):
    queen, jack = {"DS": 0.99, "BS": 0.001}, {"BS": 0.98, "DS": 0.002}
    assert run_vote((TOP, queen), (OPPOSITE, queen), ((x, 100, 0), jack))[0] == expected


@pytest.mark.parametrize(
    ("position", "score", "is_sure"),
    [(OPPOSITE, 0.99, False), (OPPOSITE, 0.99999, True), (BESIDE, 0.9, False), (BESIDE, 0.98, True)],
)
def test_a_black_corner_needs_more_confidence_the_more_it_lies_like_another_cards(position, score, is_sure):
    cards, _ = run_vote((TOP, {"7D": 0.99999}), (position, {"7S": score, "7C": 1 - score}))
    assert ("7S" in cards) is is_sure
