import cv2
import numpy as np
import pytest

from scanner import scan
from scanner.detection.labels import MARK_SIZE_RATIO
from scanner.detection.marks import SYMMETRIC_MARK_NUMBERS, select_dark_poses
from scanner.detection.pyramid import Pyramid
from tests.scanner.detection.test_pipeline import draw_mark
from tests.scanner.images import draw_table, paste_card


def test_only_the_symmetric_marks_equal_a_mirrored_mark():
    patterns = [draw_mark(number, side=7) for number in range(1000)]
    rotated = {np.rot90(pattern, count).tobytes() for pattern in patterns for count in range(4)}
    numbers = {number for number, pattern in enumerate(patterns) if pattern[:, ::-1].tobytes() in rotated}
    assert numbers == SYMMETRIC_MARK_NUMBERS


def test_symmetric_marks_do_not_hide_the_other_marks_of_a_mirrored_image():
    image, numbers = draw_table(colour=(245, 245, 245)), [*sorted(SYMMETRIC_MARK_NUMBERS), 7]
    for index, number in enumerate(numbers):
        paste_card(image, draw_mark(number), 200 + 280 * index, 360, 70)
    assert {mark.number for mark in scan(image[:, ::-1].copy()).marks} == set(numbers)


@pytest.mark.parametrize("exposure", [1, 0.25])
def test_every_mark_is_dark_enough_to_decode_and_a_letter_is_not(exposure):
    letter = cv2.putText(np.full((100, 100, 3), 255, np.uint8), "J", (35, 70), 0, 2, (0, 0, 0), 2)
    row = np.hstack([*map(draw_mark, range(0, 1000, 4)), letter])
    image = (np.pad(row, ((50, 50), (50, 50), (0, 0)), constant_values=255) * exposure).astype(np.uint8)
    size = 76 * MARK_SIZE_RATIO
    poses = np.array([[[size, 0, x], [0, size, 100]] for x in range(100, image.shape[1] - 50, 100)])
    assert select_dark_poses(Pyramid(image), poses).tolist() == poses[:-1].tolist()
