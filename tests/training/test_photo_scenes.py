import cv2
import pytest

from scanner.backend import run_sync
from scanner.detection.labels import SUIT_CLASS_COUNT, get_label
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import classify_proposals
from tests.scanner.images import draw_row
from training.photo_scenes import annotate_photos, generate_photo_scene
from training.sampling import set_seed


def annotate_row(directory, labels):
    cv2.imwrite(directory / "row.png", draw_row(["QS", "6H"]))
    (directory / "labels.csv").write_text(f"file,cards\nrow.png,{labels}\n", encoding="utf-8")
    return list(annotate_photos(directory))


@pytest.mark.parametrize("labels", ["QS 6H", "QS 6?"])
def test_each_index_gets_the_label_of_its_card(tmp_path, labels):
    (photo,) = annotate_row(tmp_path, labels)
    expected = [get_label(*code) for code in ("6H", "6H", "QS", "QS")]
    assert sorted(photo.labels @ (SUIT_CLASS_COUNT, 1)) == expected


@pytest.mark.parametrize("labels", ["QS", "QS 6C", "QS QC 6H"])
def test_a_photo_with_an_unlabelled_or_ambiguous_index_is_omitted(tmp_path, labels):
    assert annotate_row(tmp_path, labels) == []


def test_scene_poses_follow_the_rotated_and_scaled_photo(tmp_path):
    (photo,) = annotate_row(tmp_path, "QS 6H")
    set_seed(1)
    matches, index_count = [], 0
    for scene in (generate_photo_scene(photo) for _ in range(10)):
        proposals = Proposals.from_poses(scene.poses[is_whole := scene.visible == 1])
        detections = run_sync(classify_proposals(Pyramid(scene.decode_image()), proposals))
        is_match = detections.probabilities.argmax(1) == scene.labels[is_whole] @ (SUIT_CLASS_COUNT, 1)
        # The simulated camera makes some indices illegible.
        matches += list(is_match[detections.confidence > 0.85])
        index_count += is_whole.sum()
    assert all(matches)
    assert len(matches) > index_count / 2
